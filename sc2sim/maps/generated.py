"""Ladder-style maps: a high main, a natural below it, and open bases on the low ground.

One player's half is drawn, and turned about the centre for the other's.
"""

from collections.abc import Iterator
from functools import cache
from itertools import takewhile
from random import Random
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from protocol.geometry import Point
from protocol.terrain import Grid
from sc2sim.maps.layout import Area, Cell, Fixture, Layout, resource

LOW, MIDDLE, HIGH = 191, 207, 223
MARGIN = 8
RAMP_ROWS = 8
LONGEST_CHASM = 18

# From the town hall, for a base whose resources lie to its right and above it.
NEAR_FIELDS = ((6.5, 0), (6.5, 2), (2.5, 6), (-0.5, 6))
FAR_FIELDS = ((7.5, 1), (6.5, 4), (5.5, 5), (0.5, 7))
GEYSERS = ((7, -3), (-4, 7))


class Design(NamedTuple):
    size: int
    chasms: int


class Base(NamedTuple):
    pos: Point
    facing: Cell  # The diagonal on which its resources lie.


DESIGNS = {"Highlands": Design(152, 4), "Crossing": Design(160, 8), "Lowlands": Design(144, 1)}


class Canvas:
    def __init__(self, size: int) -> None:
        self.y, self.x = np.mgrid[:size, :size]
        self.heights = np.full((size, size), LOW, np.uint8)
        middle = (size - 1) / 2
        self.walkable = self.octagon(middle, middle, middle - MARGIN, 2 * (middle - MARGIN) - 6)
        self.sloped = np.zeros_like(self.walkable)

    def octagon(self, x: float, y: float, reach: float, diagonal: float) -> Grid:
        across, up = abs(self.x - x), abs(self.y - y)
        shape: Grid = (np.maximum(across, up) <= reach) & (across + up <= diagonal)
        return shape

    def raise_plateau(self, shape: Grid, height: int) -> None:
        cliff = ndimage.binary_dilation(shape, np.ones((3, 3)), iterations=2)
        self.walkable[cliff], self.heights[cliff] = False, height
        self.walkable[shape] = True

    def cut_ramp(self, top: Cell, half_width: int, height: int) -> None:
        """One level down to the upper right. A half-width of 1 is the ladder's main ramp."""
        down = self.x + self.y - sum(top)
        aside = abs(self.x - self.y - (top[0] - top[1] + 1))
        foot = (down > RAMP_ROWS) & (down <= RAMP_ROWS + 4) & (aside <= half_width + 4)
        band = (down >= 1) & (down <= RAMP_ROWS) & (aside <= half_width + 4)
        slope = (down >= 0) & (down <= RAMP_ROWS) & (aside <= half_width + (down == 1))
        self.walkable[band] = False
        self.walkable[slope | foot] = True
        self.heights[band | slope] = (height - 2 * np.maximum(down - 1, 0))[band | slope]
        self.heights[foot] = height - (HIGH - MIDDLE)
        self.sloped |= slope

    def fill_crevices(self) -> None:
        low = self.walkable & (self.heights == LOW)
        self.walkable &= ~low | ndimage.binary_opening(self.walkable, np.ones((4, 4)))

    def mirror(self) -> None:
        other_half = self.x + self.y >= len(self.x)
        for grid in (self.heights, self.walkable, self.sloped):
            grid[other_half] = grid[::-1, ::-1][other_half]
        self.walkable &= self.walkable[::-1, ::-1]


@cache
def generate(name: str) -> Layout:
    size, chasms = DESIGNS[name]
    canvas, bases = Canvas(size), _bases(size)
    canvas.raise_plateau(canvas.octagon(34, 62, 14, 22) | canvas.octagon(49, 51, 9, 14), MIDDLE)
    canvas.raise_plateau(canvas.octagon(29, 29, 18, 28), HIGH)
    canvas.cut_ramp((43, 43), 1, HIGH)
    canvas.cut_ramp((45, 73), 5, MIDDLE)
    bases += [Base(Point(size - x, size - y), (-dx, -dy)) for (x, y), (dx, dy) in bases]
    _dig_chasms(canvas, chasms, [base.pos for base in bases], Random(name))
    canvas.fill_crevices()
    canvas.mirror()
    regions, _ = ndimage.label(canvas.walkable)
    start, other_start = bases[0].pos, bases[len(bases) // 2].pos
    walkable = regions == regions[int(start.y), int(start.x)]
    return Layout(
        name=name,
        walkable=walkable,
        buildable=walkable & ~canvas.sloped,
        heights=canvas.heights,
        playable=Area(MARGIN, MARGIN, size - MARGIN, size - MARGIN),
        starts=(start, other_start),
        bases=tuple(sorted(base.pos for base in bases)),
        fixtures=tuple(fixture for base in bases for fixture in resources_of(base)),
    )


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
