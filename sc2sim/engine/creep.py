"""Creep, which grows out from Zerg structures and Overlords, and recedes when they are gone."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from protocol.catalogue import Category
from sc2sim.engine.discs import Disc, Painter
from sc2sim.engine.entities import SimUnit
from sc2sim.engine.ground import Ground
from sc2sim.engine.terrain import CLIFF, BareTerrain

RADIUS = {"HATCHERY": 12, "LAIR": 12, "HIVE": 12, "CREEPTUMORBURROWED": 10, "NYDUSCANAL": 6}
OVERLORD_RADIUS = 4
FIRST_RADIUS = 3
LOOPS_PER_CELL = 56
LOOPS_PER_CELL_LOST = 112


class Creep:
    def __init__(self, ground: Ground) -> None:
        self._ground = ground
        self._discs: set[Disc] = set()
        self._fed_at: dict[Disc, int] = {}  # When each last had its source.
        self._painter = Painter(ground.width, ground.height)
        self._levels = np.frombuffer(ground.levels, np.uint8)
        self._land = np.frombuffer(ground.blocked, np.uint8) != CLIFF
        self.cells = bytes(len(ground.levels))

    def cover(self) -> None:
        """All the land, until a source of creep next changes."""
        self.cells = self._land.tobytes()

    def grow(self, units: Iterable[SimUnit], loop: int) -> None:
        ground = self._ground
        for unit in units:
            if (unit.kind.name in RADIUS and unit.ready) or (unit.buffs and _drips(unit)):
                radius = min(
                    RADIUS.get(unit.kind.name, OVERLORD_RADIUS),
                    FIRST_RADIUS + (loop - unit.born) // LOOPS_PER_CELL,
                )
                x, y, level = int(unit.x), int(unit.y), ground.levels[ground.cell(unit.x, unit.y)]
                self._fed_at.pop((x, y, radius - 1, level), None)
                self._fed_at[x, y, radius, level] = loop
        discs = set()
        for (x, y, radius, level), fed_at in list(self._fed_at.items()):
            if (left := radius - (loop - fed_at) // LOOPS_PER_CELL_LOST) > 0:
                discs.add((x, y, left, level))
            else:
                del self._fed_at[x, y, radius, level]
        if discs != self._discs:
            self._discs = discs
            reach = np.frombuffer(self._painter.paint(discs), np.uint8)
            covered = (reach >= self._levels) & self._land
            for disc in discs:
                covered[_uphill(ground.terrain, ground.width, disc)] = True
            self.cells = covered.tobytes()


@lru_cache(maxsize=1024)
def _uphill(terrain: BareTerrain, width: int, disc: Disc) -> NDArray[np.intp]:
    """The higher cells that a source reaches by a ramp. Creep climbs no cliff."""
    x, y, radius, level = disc
    blocked, levels = (
        np.frombuffer(grid, np.uint8).reshape(-1, width)
        for grid in (terrain.blocked, terrain.levels)
    )
    bottom, left = max(0, y - radius), max(0, x - radius)
    window = np.s_[bottom : y + radius + 1, left : x + radius + 1]
    rows, columns = np.indices(blocked[window].shape)
    within = (rows + bottom - y) ** 2 + (columns + left - x) ** 2 <= radius * (radius + 1)
    land = within & (blocked[window] != CLIFF)
    parts = ndimage.label(land)[0]
    reached = land & (parts == parts[y - bottom, x - left]) & (levels[window] > level)
    return np.extract(reached, (rows + bottom) * width + columns + left)


def _drips(overlord: SimUnit) -> bool:
    """It must be told to, and be still."""
    able = "CREEPING" in overlord.buffs and overlord.kind.category is Category.SUPPLY
    return able and not any(order.target for order in overlord.orders)
