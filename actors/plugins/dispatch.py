"""Gives orders without repeating any that a unit has, or is about to have."""

from math import dist

from msgspec import Struct

from protocol.geometry import Point
from protocol.snapshot import Unit
from protocol.tick import Command

ORDER_LAG = 16  # In real time, an order can take this many loops to show.
SAME_PLACE = 1.5
SAME_HEADING = 0.15  # The further off a place is, the less a small change matters.

Target = Point | int | None


class Given(Struct, frozen=True, gc=False):
    ability: str
    target: Target
    loop: int


class Dispatch:
    def __init__(self) -> None:
        self._loop = 0
        self._recent: dict[int, Given] = {}
        self._commands: dict[int, Command] = {}

    def begin(self, loop: int) -> None:
        self._loop = loop
        self._recent = {t: g for t, g in self._recent.items() if loop - g.loop < ORDER_LAG}
        self._commands = {}

    def order(self, unit: Unit, ability: str, target: Target = None) -> None:
        """Have the unit do this, unless it is already."""
        doing = self._recent.get(unit.tag) or (unit.orders[0] if unit.orders else None)
        if not (doing and doing.ability == ability and _same(doing.target, target, unit.pos)):
            self.insist(unit, ability, target)

    def insist(self, unit: Unit, ability: str, target: Target = None) -> None:
        """For orders that add up, such as training. A unit gets at most one order a turn."""
        self._recent[unit.tag] = Given(ability, target, self._loop)
        self._commands[unit.tag] = Command(unit.tag, ability, target)

    def just_ordered(self, unit: Unit) -> bool:
        """Whether the unit has an order that the snapshot may not show yet."""
        return unit.tag in self._recent

    def commands(self) -> tuple[Command, ...]:
        return tuple(self._commands.values())


def _same(a: Target, b: Target, seen_from: Point) -> bool:
    if a != b and isinstance(a, Point) and isinstance(b, Point):
        return dist(a, b) < SAME_PLACE + SAME_HEADING * dist(seen_from, b)
    return a == b
