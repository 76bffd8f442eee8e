"""Circles on a grid, for sight and for creep."""

from collections.abc import Collection
from functools import cache

import numpy as np
from numpy.typing import NDArray

from sc2sim.engine.sight_blockers import SightBlockers

Disc = tuple[int, int, int, int]  # x, y, radius and value.
PADDING = 24  # The largest radius, and a little: with it a disc never crosses the grid's edge.


@cache
def _disc(radius: int, value: int) -> NDArray[np.uint8]:
    y, x = np.mgrid[-radius : radius + 1, -radius : radius + 1]
    return np.where(x * x + y * y <= radius * (radius + 1), value, 0).astype(np.uint8)


class Painter:
    """Each cell gets the greatest value among the discs that cover it."""

    def __init__(self, width: int, height: int, blockers: SightBlockers | None = None) -> None:
        self._blockers = blockers
        self._fixed: set[Disc] = set()
        self._moving: Collection[Disc] = ()
        self._backdrop = np.zeros((height + 2 * PADDING, width + 2 * PADDING), np.uint8)
        self._picture = bytes(width * height)

    def paint(self, fixed: set[Disc], moving: Collection[Disc] = ()) -> bytes:
        """Row by row. `fixed` seldom changes, so it is painted only when it does."""
        if fixed != self._fixed:
            if not self._fixed <= fixed:
                self._fixed = set()
                self._backdrop[:] = 0
            self._stamp(self._backdrop, fixed - self._fixed)
            self._fixed = fixed
        elif moving == self._moving:
            return self._picture
        grid = self._backdrop.copy()
        self._stamp(grid, moving)
        self._moving, self._picture = moving, grid[PADDING:-PADDING, PADDING:-PADDING].tobytes()
        return self._picture

    def _stamp(self, grid: NDArray[np.uint8], discs: Collection[Disc]) -> None:
        blockers = self._blockers
        for x, y, radius, value in discs:
            left, bottom, size = x + PADDING - radius, y + PADDING - radius, 2 * radius + 1
            window, shape = grid[bottom : bottom + size, left : left + size], _disc(radius, value)
            if blockers and blockers.clearance[y * blockers.width + x] <= radius:
                shape = shape * blockers.unhidden(x, y, radius, value)
            np.maximum(window, shape, out=window)
