"""Where structures must stand to close the top of a main base's ramp."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from protocol.catalogue import UNITS, Category, Race, UnitType
from protocol.geometry import Point, centre
from protocol.terrain import Grid
from sc2sim.engine.addons import addon_place
from sc2sim.maps.layout import Cell, Layout, rectangle

LINES, LONGEST = 3, 10  # How many lines of cells are tried, each further from the ramp.
LEAST_CLIMB = 8  # In height, for ground that cannot be built on to be a ramp.
BEHIND = 4.5

Piece = tuple[UnitType, Point]


class WallPlan(NamedTuple):
    pieces: tuple[Piece, ...]
    door: Point | None  # A gap of one cell, for a race that cannot lower its wall.
    inside: Point  # Where its defenders stand.


def takes_addon(kind: UnitType) -> bool:
    return kind.race is Race.TERRAN and kind.category is Category.PRODUCTION


def fills(kind: UnitType, piece: UnitType) -> bool:
    """Whether it can stand in a piece's place. Any large Protoss structure does for another."""
    large = kind.footprint == piece.footprint and kind.needs_power
    return large or kind.base == piece.name


@lru_cache(maxsize=32)
def plan_wall(layout: Layout, start: Point, choices: tuple[str, ...]) -> WallPlan | None:
    """With the first of the choices of structures that fits.

    None if the main base has no ramp, or several, or one that is too wide.
    """
    if not choices:
        return None
    main, rims = _main_and_rims(layout, start)
    for names, rim in product(choices, rims):
        kinds = [UNITS[name] for name in names.split()]
        doors: list[Cell | None] = [None] if kinds[0].race is Race.TERRAN else [*rim]
        for door in doors:
            for pieces in _covers([cell for cell in rim if cell != door], kinds, main - {door}):
                taken = {cell for piece in pieces for cell in _cells_of(*piece)}
                if door is None or _leads_in(door, main - taken):
                    middle = centre(site for _, site in pieces)
                    gap = Point(door[0] + 0.5, door[1] + 0.5) if door else None
                    return WallPlan(pieces, gap, middle.towards(start, BEHIND))
    return None


def _main_and_rims(layout: Layout, start: Point) -> tuple[set[Cell], list[list[Cell]]]:
    """The main base's buildable cells, and the lines of them that cut off its ramp."""
    x, y = int(start.x), int(start.y)
    plateaus = ndimage.label(layout.buildable)[0]
    main = plateaus == plateaus[y, x]
    slopes = ndimage.label(layout.walkable & ~layout.buildable)[0]
    ramps = [
        number
        for number in np.unique(slopes[ndimage.binary_dilation(main)])
        if number and np.ptp(layout.heights[slopes == number]) >= LEAST_CLIMB
    ]
    outside, rims = np.isin(slopes, ramps), []
    for _ in range(LINES):
        rim = main & ~outside & ndimage.binary_dilation(outside)
        rims.append(_cells_in(rim))
        outside |= rim
    blocked = {cell for fixture in layout.fixtures for cell in fixture.cells}
    return set(_cells_in(main)) - blocked, [rim for rim in rims if 0 < len(rim) <= LONGEST]


def _cells_in(grid: Grid) -> list[Cell]:
    return [(x, y) for y, x in np.argwhere(grid).tolist()]


def _covers(rim: list[Cell], kinds: list[UnitType], free: set[Cell]) -> Iterator[tuple[Piece, ...]]:
    """Each way to cover the rim with all of these."""
    if not (rim and kinds):
        if not (rim or kinds):
            yield ()
        return
    for kind in {kind.name: kind for kind in kinds}.values():
        rest = list(kinds)
        rest.remove(kind)
        size = kind.footprint
        for dx, dy in product(range(size), repeat=2):
            site = Point(rim[0][0] - dx + size / 2, rim[0][1] - dy + size / 2)
            if (cells := _cells_of(kind, site)) <= free:
                body = rectangle(site, size, size)
                left = [cell for cell in rim if cell not in body]
                for others in _covers(left, rest, free - cells):
                    yield (kind, site), *others


def _cells_of(kind: UnitType, site: Point) -> set[Cell]:
    addon = rectangle(addon_place(site), 2, 2) if takes_addon(kind) else ()
    return {*rectangle(site, kind.footprint, kind.footprint), *addon}


def _leads_in(door: Cell, free: set[Cell]) -> bool:
    """Whether the door opens on the base, and not on a pocket behind the wall."""
    reached = [door]
    for x, y in reached:
        beside = ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1))
        reached += [cell for cell in beside if cell in free and cell not in reached]
        if len(reached) > 60:
            return True
    return False
