"""Circles on a grid, for sight and for creep."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

PADDING = 24  # The largest radius, and a little: with it a disc never crosses the grid's edge.


@cache
def _disc(radius: int, value: int) -> NDArray[np.uint8]:
    y, x = np.mgrid[-radius : radius + 1, -radius : radius + 1]
    return np.where(x * x + y * y <= radius * (radius + 1), value, 0).astype(np.uint8)


def paint(width: int, height: int, discs: set[tuple[int, int, int, int]]) -> NDArray[np.uint8]:
    """Each cell's greatest value among the discs, `(x, y, radius, value)`, that cover it."""
    grid = np.zeros((height + 2 * PADDING, width + 2 * PADDING), np.uint8)
    for x, y, radius, value in discs:
        left, bottom, size = x + PADDING - radius, y + PADDING - radius, 2 * radius + 1
        window = grid[bottom : bottom + size, left : left + size]
        np.maximum(window, _disc(radius, value), out=window)
    return grid[PADDING:-PADDING, PADDING:-PADDING]
