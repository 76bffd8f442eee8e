"""The ground as it is to units that cross cliffs, and to those too bulky for a one-cell gap."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sc2sim.engine.ground import Ground
from sc2sim.engine.terrain import CLIFF, OBSTACLE, OPEN
from sc2sim.maps.layout import Layout

CLIMBERS = ("REAPER", "COLOSSUS")
BULKY = ("SIEGETANK", "THOR", "ULTRALISK")
WIDEST_CLIFF = 2  # In cells. One that is wider has scenery on it, or a chasm.
ONE_LEVEL = (13, 19)  # The least and the most that the height differs across a single cliff.

Cells = NDArray[np.uint8]


class GaitGround(Ground):
    """A view of the real ground, which is worked out again when that has changed."""

    def __init__(self, real: Ground, layout: Layout) -> None:
        super().__init__(layout)
        self._real = real
        self.version = -1

    def refresh(self) -> None:
        real = self._real
        if self.version != real.version:
            self.blocked[:] = self._adapt(np.frombuffer(real.blocked, np.uint8)).tobytes()
            self.version, self.opened_at = real.version, real.opened_at

    def _adapt(self, blocked: Cells) -> Cells:
        raise NotImplementedError


class ClimbersGround(GaitGround):
    def __init__(self, real: Ground) -> None:
        super().__init__(real, _with_cliffs_open(real.layout))

    def _adapt(self, blocked: Cells) -> Cells:
        return np.where(blocked == CLIFF, np.frombuffer(self.terrain.blocked, np.uint8), blocked)


class BulkyGround(GaitGround):
    """Only gaps between structures or resources close: cliffs are known too roughly for it."""

    def __init__(self, real: Ground) -> None:
        super().__init__(real, real.layout)

    def _adapt(self, blocked: Cells) -> Cells:
        solid = blocked == OBSTACLE
        pinched = np.zeros_like(solid)
        for across, along in ((1, self.width), (self.width, 1)):
            beside = solid | np.roll(solid, along) | np.roll(solid, -along)
            for side in (across, -across):
                pinched |= np.roll(solid, side) & np.roll(beside, -side)
        return np.where(pinched & (blocked == OPEN), np.uint8(OBSTACLE), blocked)


GAITS: dict[str, type[ClimbersGround | BulkyGround]] = {
    **dict.fromkeys(CLIMBERS, ClimbersGround),
    **dict.fromkeys(BULKY, BulkyGround),
}


@lru_cache(maxsize=8)
def _with_cliffs_open(layout: Layout) -> Layout:
    """Wherever a short straight line crosses a cliff from one level to the next."""
    land, heights = layout.walkable, layout.heights.astype(int)
    crossings = np.zeros_like(land)
    for way in map(np.array, ((0, 1), (1, 0), (1, 1), (1, -1))):
        starts = land
        for width in range(1, WIDEST_CLIFF + 1):
            starts = starts & ~_moved(land, -width * way)
            drop = abs(heights - _moved(heights, -(width + 1) * way))
            leaps = starts & _moved(land, -(width + 1) * way) & (drop.clip(*ONE_LEVEL) == drop)
            for step in range(width + 1):  # With the corners that a diagonal passes between.
                for side in (way * (0, 1), way * (1, 0)):
                    crossings |= _moved(leaps, step * way + side)
                crossings |= _moved(leaps, step * way)
    return replace(layout, walkable=land | crossings) if crossings.any() else layout


def _moved(grid: NDArray[Any], by: NDArray[np.int_]) -> NDArray[Any]:
    return np.roll(grid, by.tolist(), axis=(0, 1))
