"""All that is known of one player's build: when each unit and structure was first there."""

from bisect import bisect_left, bisect_right, insort
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec import Struct

from protocol.catalogue import PRODUCTS, UNITS, Category, Race, UnitType, staple
from protocol.clock import loops
from protocol.geometry import Point
from protocol.moments import Phase
from protocol.pace import Pace

PHASE_LOOPS = loops(6 * 60)
PHASES = tuple(Phase)
MAIN_RADIUS = 2
PROXY = "proxy "
PROXY_SHARE = 0.45  # Of the distance between the two starts: farther than any third base.
ARMY_VALUES = {name: unit.value for name, unit in UNITS.items() if unit.category is Category.ARMY}


class Clue(Struct, frozen=True, order=True, gc=False):
    loop: int
    kind: str
    tag: int = 0


class PhaseWindow(NamedTuple):
    """The stretch of a game that a read is about: its phase so far, or the last six minutes."""

    phase: Phase
    start: int
    end: int

    @classmethod
    def ending(cls, loop: int) -> "PhaseWindow":
        index = min(max(0, loop - 1) // PHASE_LOOPS, len(PHASES) - 1)
        return cls(PHASES[index], max(index * PHASE_LOOPS, loop - PHASE_LOOPS), loop)


class ObservedBuild:
    """Nothing is struck out when it dies: a build is what was made, not what is left."""

    def __init__(self, race: Race, clues: Iterable[Clue] = ()) -> None:
        self.race = race
        self.loops = {staple(race, Category.TOWNHALL).name: [0]}  # The main needs no scout.
        for clue in clues:
            self.add(clue.kind, clue.loop)

    def add(self, kind: str, loop: int) -> None:
        insort(self.loops.setdefault(kind, []), loop)

    def paced(self, pace: Pace) -> "ObservedBuild":
        """The same build on the 12-worker clock, which is the playbook's."""
        if pace.is_usual:
            return self
        build = ObservedBuild(self.race)
        build.loops = {kind: list(map(pace.usual, known)) for kind, known in self.loops.items()}
        return build

    def merged(self, kinds: Iterable[str]) -> list[Clue]:
        """All of these kinds, oldest first."""
        return sorted(Clue(loop, kind) for kind in kinds for loop in self.loops.get(kind, ()))

    def count(self, kind: str, start: int, end: int) -> int:
        known = self.loops.get(kind)
        return bisect_right(known, end) - bisect_left(known, start) if known else 0

    def army(self, window: PhaseWindow) -> dict[str, int]:
        """The value of each kind of fighting unit that is new in the window."""
        return {
            kind: ARMY_VALUES[kind] * number
            for kind in self.loops
            if kind in ARMY_VALUES and (number := self.count(kind, window.start, window.end))
        }

    def telling(self, window: PhaseWindow) -> int:
        """How much is new in the window, beyond the main, workers and supply that everyone has."""
        return sum(
            self.count(kind, window.start + 1, window.end)
            for kind in self.loops
            if kind in UNITS and UNITS[kind].category not in (Category.WORKER, Category.SUPPLY)
        )


def title_of(kind: str) -> str:
    name = kind.removeprefix(PROXY)
    return kind.removesuffix(name) + PRODUCTS[name].title


def kinds_of(unit: UnitType, pos: Point, home: Point, target: Point) -> Iterator[str]:
    """What the sight of a unit proves, if its owner started at `home` and plays against `target`.

    A Lair proves a Hatchery, and a structure far from home is also a proxy.
    """
    if unit.category is Category.TRANSIENT:
        return
    main = staple(unit.race, Category.TOWNHALL).name if pos.distance(home) < MAIN_RADIUS else None
    yield from (kind for kind in (unit.base, *unit.counts_as) if kind != main)
    far = pos.distance(home) > PROXY_SHARE * home.distance(target)
    if far and unit.is_structure and not unit.flying:
        yield PROXY + unit.base
