"""A line abreast. Only the front of an army fights, so the wider one wins."""

from collections.abc import Sequence
from math import dist

from actors.plugins.tactics.battlefield import Battlefield
from protocol.catalogue import UNITS
from protocol.geometry import Point
from protocol.snapshot import Unit

WIDTH_A_UNIT = 0.65
WIDEST_WING = 9
IN_PLACE = 1.5
RANKS = ((3, 1.5), (6, 0), (99, -2.5))  # Up to this range, a unit stands this far ahead.
AHEAD = {
    name: next(
        ahead for most, ahead in RANKS if max([w.range for w in kind.weapons] or [9]) <= most
    )
    for name, kind in UNITS.items()
}


def line_up(units: Sequence[Unit], middle: Point, facing: Point, field: Battlefield) -> None:
    for _, ahead in RANKS:
        if rank := [unit for unit in units if AHEAD[unit.kind] == ahead]:
            _form_rank(rank, middle, facing, ahead, field)


def _form_rank(
    units: list[Unit], middle: Point, facing: Point, ahead: float, field: Battlefield
) -> None:
    """Each keeps its place from left to right, and the wings end where the ground does."""
    x, y = middle
    length = dist(middle, facing) or 1
    dx, dy = (facing.x - x) / length, (facing.y - y) / length

    def wing(side: int) -> int:
        longest = min(WIDEST_WING, round(WIDTH_A_UNIT * len(units) / 2))
        cells = (Point(x - dy * side * n, y + dx * side * n) for n in range(1, longest + 1))
        return next((n for n, cell in enumerate(cells) if not field.ground.walkable(cell)), longest)

    left = wing(-1)
    step = (left + wing(1)) / max(1, len(units) - 1)
    for number, unit in enumerate(sorted(units, key=lambda u: u.pos.y * dx - u.pos.x * dy)):
        across = number * step - left
        place = Point(x - dy * across + dx * ahead, y + dx * across + dy * ahead)
        if dist(unit.pos, place) > IN_PLACE:
            field.order(unit, "ATTACK", place)
