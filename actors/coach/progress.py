"""What a player has started so far, in totals that losses do not lower."""

from collections import Counter
from functools import cached_property

from protocol.catalogue import UNITS, Category
from protocol.coaching import CHRONO, INJECT
from protocol.geometry import Point, centre
from protocol.snapshot import Snapshot, Unit

NOT_IN_THE_FIELD = ("QUEEN",)


def field_army(snapshot: Snapshot) -> list[Unit]:
    return [u for u in snapshot.ours(Category.ARMY) if u.type.base not in NOT_IN_THE_FIELD]


class Progress:
    """One moment of a game, as predicates see it."""

    def __init__(self, snapshot: Snapshot, starts: Counter[str]) -> None:
        self.snapshot = snapshot
        self.loop = snapshot.loop
        self.starts = starts

    @cached_property
    def army_centre(self) -> Point | None:
        army = field_army(self.snapshot)
        return centre(unit.pos for unit in army) if army else None

    @cached_property
    def halls(self) -> list[Point]:
        return [hall.pos for hall in self.snapshot.ours(Category.TOWNHALL) if not hall.type.flying]


class Tracker:
    def __init__(self) -> None:
        self._ever: set[tuple[int, str]] = set()
        self._made: Counter[str] = Counter()
        self._under_spell: set[tuple[int, str]] = set()

    def see(self, snapshot: Snapshot) -> Progress:
        """A unit is counted once by its tag, so one that dies or boards a transport stays so."""
        present = {(unit.tag, unit.type.base) for unit in snapshot.own if not unit.hallucination}
        self._made.update(name for _, name in present - self._ever)
        self._ever |= present
        spells = {(u.tag, b) for u in snapshot.own for b in u.buffs if b in (INJECT, CHRONO)}
        self._made.update(name for _, name in spells - self._under_spell)
        self._under_spell = spells
        return Progress(snapshot, self._made + ordered(snapshot) + Counter(snapshot.upgrades))


def ordered(snapshot: Snapshot) -> Counter[str]:
    """What has been ordered, but is not yet on the map or researched."""
    counts = snapshot.started()
    counts.subtract(snapshot.upgrades)
    for kind, number in Counter(u.type.name for u in snapshot.own if not u.hallucination).items():
        counts.subtract(dict.fromkeys((UNITS[kind].base, *UNITS[kind].counts_as), number))
    return +counts
