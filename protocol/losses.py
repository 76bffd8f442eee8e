"""Units as they arrive and are lost, the facts that count them, and fights."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from protocol.catalogue import UnitType
from protocol.clock import loops
from protocol.facts import Kinds, Lost, Side
from protocol.geometry import Point, centre, is_near

FIGHT_LULL = loops(12)
FIGHT_REACH = 28
MAIN_RADIUS = 24
EXPANSION_RADIUS = 18


class Loss(NamedTuple):
    loop: int
    pos: Point
    type: UnitType
    side: Side
    by: str | None  # The kind of enemy that killed it.
    tag: int


class Arrival(NamedTuple):
    loop: int
    type: UnitType


@dataclass(eq=False)
class Fight:
    """Losses of both sides that are close in time and place, earliest first."""

    losses: list[Loss] = field(default_factory=list)

    @property
    def loop(self) -> int:
        return self.losses[0].loop

    @property
    def end(self) -> int:
        return self.losses[-1].loop

    @property
    def spot(self) -> Point:
        return centre(loss.pos for loss in self.losses)

    def is_over(self, loop: int) -> bool:
        return loop - self.end > FIGHT_LULL

    def is_beside(self, loss: Loss) -> bool:
        return is_near(loss.pos, [each.pos for each in self.losses[-8:]], FIGHT_REACH)


def add_to_fights(fights: list[Fight], loss: Loss) -> None:
    """Puts the latest loss into the fight that it belongs to, or starts one with it."""
    lull = loss.loop - FIGHT_LULL
    for fight in fights:
        if fight.losses[-1].loop >= lull and fight.is_beside(loss):  # Most are long over.
            fight.losses.append(loss)
            return
    fights.append(Fight([loss]))


class Territory(NamedTuple):
    home: Point
    bases: Sequence[Point]  # Where its town halls and gas buildings were built.


def place_of(spot: Point, ours: Territory, theirs: Territory) -> str:
    """As a `Trade` gives it."""
    sides = (("your", ours), ("their", theirs))
    for whose, territory in sides:
        if spot.distance(territory.home) < MAIN_RADIUS:
            return f"in {whose} main"
    for whose, territory in sides:
        if is_near(spot, territory.bases, EXPANSION_RADIUS):
            return f"at {whose} expansion"
    nearer_us = spot.distance(ours.home) < spot.distance(theirs.home)
    return f"on {'your' if nearer_us else 'their'} side of the map"


def lost_fact(
    side: Side, of: Kinds, loop: int, end: int, found: Sequence[Loss], tags: tuple[int, ...] | None
) -> Lost:
    killers: Counter[str] = Counter()
    for each in found:
        if each.by:
            killers[each.by] += each.type.value
    kinds = [each.type for each in found]
    return Lost(
        side, loop, of, by_kind(kinds), value_of(kinds), end, dict(killers.most_common()), tags
    )


def by_kind(kinds: Iterable[UnitType]) -> dict[str, int]:
    return dict(Counter(kind.base for kind in kinds))


def value_of(kinds: Iterable[UnitType]) -> int:
    return sum(kind.value for kind in kinds)
