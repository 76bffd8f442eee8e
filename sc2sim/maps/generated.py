"""Ladder-style maps: a high main, a natural below it, and open bases on the low ground.

One player's half is drawn, and turned about the centre for the other's.
"""

from collections.abc import Iterator
from functools import cache
from itertools import takewhile
from random import Random
from typing import NamedTuple

import numpy as np

from protocol.geometry import Point
from sc2sim.maps.canvas import HIGH, LOW, MARGIN, MIDDLE, Canvas, on_both_halves
from sc2sim.maps.fixtures import resource, rocks, tower
from sc2sim.maps.layout import Area, Cell, Fixture, Layout

LONGEST_CHASM = 18

# From the town hall, for a base whose resources lie to its right and above it.
NEAR_FIELDS = ((6.5, 0), (6.5, 2), (2.5, 6), (-0.5, 6))
FAR_FIELDS = ((7.5, 1), (6.5, 4), (5.5, 5), (0.5, 7))
GEYSERS = ((7, -3), (-4, 7))

PILLARS = ((33, 79), (52, 65), (64, 38), (84, 34), (36, 92))  # The first two overlook the natural.
# Boxes are left, bottom, width and height.
RIDGE, ROCKS = (108, MARGIN, 4, 26), (110, 22)
HEDGES = ((110, 34, 1, 7), (14, 108, 12, 1))
LEDGE = (49, 28)


class Design(NamedTuple):
    size: int
    chasms: int
    lookout: Cell  # Where a tower stands.


class Base(NamedTuple):
    pos: Point
    facing: Cell  # The diagonal on which its resources lie.


DESIGNS = {
    "Highlands": Design(152, 4, (60, 96)),
    "Crossing": Design(160, 8, (52, 98)),
    "Lowlands": Design(144, 1, (52, 94)),
}


@cache
def generate(name: str) -> Layout:
    size, chasms, lookout = DESIGNS[name]
    canvas, bases = Canvas(size), _bases(size)
    canvas.raise_plateau(canvas.octagon(34, 62, 14, 22) | canvas.octagon(49, 51, 9, 14), MIDDLE)
    canvas.raise_plateau(canvas.octagon(29, 29, 18, 28), HIGH)
    canvas.cut_ramp((43, 43), 1, HIGH)
    canvas.cut_ramp((45, 73), 5, MIDDLE)
    bases += [Base(Point(size - x, size - y), (-dx, -dy)) for (x, y), (dx, dy) in bases]
    _dig_chasms(canvas, chasms, [base.pos for base in bases], Random(name))
    canvas.fill_crevices()
    canvas.mirror()
    landmarks = _add_landmarks(canvas, lookout)
    start, other_start = bases[0].pos, bases[len(bases) // 2].pos
    canvas.keep_land_at(*start)
    canvas.cut_ledges(*LEDGE)
    return Layout(
        name=name,
        walkable=canvas.walkable,
        buildable=canvas.walkable & ~canvas.unbuildable,
        heights=canvas.heights,
        playable=Area(MARGIN, MARGIN, size - MARGIN, size - MARGIN),
        starts=(start, other_start),
        bases=tuple(sorted(base.pos for base in bases)),
        fixtures=(*(fixture for base in bases for fixture in resources_of(base)), *landmarks),
    )


def _add_landmarks(canvas: Canvas, lookout: Cell) -> list[Fixture]:
    """Pillars, a ridge with rocks in its gap, and a tower between sight blockers."""
    size, (x, y) = len(canvas.x), lookout
    pillars = [canvas.octagon(*pillar, 2, 3) for pillar in PILLARS]
    ridge = canvas.box(*RIDGE) & ~canvas.box(ROCKS[0] - 3, ROCKS[1] - 3, 6, 6)
    canvas.raise_pillar(on_both_halves(np.any([*pillars, ridge], axis=0)))
    hedges = [canvas.box(x - 4, y + 4, 8, 1), canvas.box(x - 4, y - 5, 8, 1)]
    hedges += [canvas.box(*hedge) for hedge in HEDGES]
    canvas.plant_sight_blockers(on_both_halves(np.any(hedges, axis=0)))
    places = [(tower, Point(*map(float, lookout))), (rocks, Point(*map(float, ROCKS)))]
    return [make(pos) for make, at in places for pos in (at, Point(size - at.x, size - at.y))]


def _bases(size: int) -> list[Base]:
    return [
        Base(Point(31.5, 31.5), (-1, -1)),
        Base(Point(35.5, 62.5), (-1, -1)),
        Base(Point(21.5, 94.5), (-1, -1)),
        Base(Point(68.5, 22.5), (-1, -1)),
        Base(Point(78.5, 48.5), (-1, -1)),
        Base(Point(94.5, 20.5), (1, -1)),
        Base(Point(21.5, size - 21.5), (-1, 1)),
    ]


def _dig_chasms(canvas: Canvas, count: int, bases: list[Point], random: Random) -> None:
    """Each is a line of pits, which stops where it would crowd a base or a ramp."""
    size = len(canvas.x)
    keep_clear = [*bases, Point(52, 80), Point(size - 52, size - 80), Point(56, 56)]
    while count:
        start, end = (Point(random.randrange(size), random.randrange(size)) for _ in range(2))
        line = (start.towards(end, step) for step in range(LONGEST_CHASM))
        pits = list(takewhile(lambda pit: min(map(pit.distance, keep_clear)) > 16, line))
        if sum(start) < size and len(pits) >= LONGEST_CHASM / 2:
            shape = np.any([canvas.octagon(*pit, 3, 4.5) for pit in pits], axis=0)
            shape &= canvas.heights == LOW
            canvas.walkable[shape], canvas.heights[shape] = False, 0
            count -= 1


def resources_of(base: Base) -> Iterator[Fixture]:
    (x, y), (flip_x, flip_y) = base
    kinds = {"MineralField": NEAR_FIELDS, "MineralField750": FAR_FIELDS, "VespeneGeyser": GEYSERS}
    for kind, offsets in kinds.items():
        for dx, dy in offsets:
            yield resource(kind, Point(x + flip_x * dx, y + flip_y * dy))
