"""What a player has started so far, in totals that losses do not lower."""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property

from protocol.catalogue import UNITS, Category
from protocol.coaching import CHRONO, INJECT
from protocol.geometry import Point, centre
from protocol.snapshot import Snapshot, Unit

NOT_IN_THE_FIELD = ("QUEEN",)


def field_army(snapshot: Snapshot) -> list[Unit]:
    return [u for u in snapshot.ours(Category.ARMY) if u.type.base not in NOT_IN_THE_FIELD]


class Progress:
    """One moment of a game, as predicates see it. `made` is all that has ever been on the map."""

    def __init__(self, snapshot: Snapshot, made: Mapping[str, int]) -> None:
        self.snapshot = snapshot
        self.loop = snapshot.loop
        self._made = made

    @cached_property
    def starts(self) -> Counter[str]:
        starts = Counter(self._made)
        starts.update(self.snapshot.ordered)
        starts.update(self.snapshot.upgrades)
        return starts

    @cached_property
    def army_centre(self) -> Point | None:
        army = field_army(self.snapshot)
        return centre(unit.pos for unit in army) if army else None

    @cached_property
    def halls(self) -> list[Point]:
        return [hall.pos for hall in self.snapshot.ours(Category.TOWNHALL) if not hall.type.flying]


class Tracker:
    def __init__(self) -> None:
        self._forms: dict[int, str] = {}
        self._ever: set[tuple[int, str]] = set()
        self._made: Counter[str] = Counter()
        self._under_spell: set[tuple[int, str]] = set()

    def see(self, snapshot: Snapshot) -> Progress:
        """A unit is counted once by its tag, so one that dies or boards a transport stays so."""
        forms = self._forms
        changed = {u.tag: u.kind for u in snapshot.real if forms.get(u.tag) != u.kind}
        forms.update(changed)
        new = {(tag, UNITS[kind].base) for tag, kind in changed.items()} - self._ever
        self._ever |= new
        buffed = [unit for unit in snapshot.own if unit.buffs]
        spells = {(u.tag, buff) for u in buffed for buff in u.buffs if buff in (INJECT, CHRONO)}
        for _, name in (*new, *(spells - self._under_spell)):
            self._made[name] += 1
        self._under_spell = spells
        return Progress(snapshot, dict(self._made))
