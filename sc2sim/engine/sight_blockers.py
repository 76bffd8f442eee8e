"""Smoke and tall grass, which eyes on the same level can see neither into nor through."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from protocol.copying import shared
from protocol.terrain import Grid
from sc2sim.maps.layout import Layout, rectangle

FEWEST_CELLS = 3  # Smaller specks are the flat corners of ramps.
HALF_DIAGONAL = 0.71  # Of a cell, so that no ray slips between two that meet at a corner.


def find_sight_blockers(layout: Layout) -> Grid:
    """Flat ground that can be walked but not built on, as burnysc2 has it.

    A broad patch is left out, since that is a bridge or a paved square.
    """
    heights, around = layout.heights, np.ones((3, 3))
    flat = ndimage.maximum_filter(heights, 3) == ndimage.minimum_filter(heights, 3)
    cells = layout.walkable & ~layout.buildable & flat
    for fixture in layout.fixtures:
        size = fixture.kind.footprint
        for x, y in fixture.cells or rectangle(fixture.pos, size, size):
            cells[y : y + 1, x : x + 1] = False
    groups, _ = ndimage.label(cells & ~ndimage.binary_opening(cells, np.ones((4, 4))), around)
    found: Grid = (groups > 0) & (np.bincount(groups.ravel())[groups] >= FEWEST_CELLS)
    return found


@shared
class SightBlockers:
    def __init__(self, layout: Layout, levels: bytes) -> None:
        cells = find_sight_blockers(layout)
        self.width = cells.shape[1]
        self._y, self._x = np.nonzero(cells)
        self._levels = np.frombuffer(levels, np.uint8)[cells.ravel()]
        distances = ndimage.distance_transform_edt(~cells) if cells.any() else ~cells * 255
        # From each cell to the nearest.
        self.clearance: bytes = distances.clip(max=255).astype(np.uint8).tobytes()

    @lru_cache(maxsize=4096)  # noqa: B019 (a map's terrain is kept anyway)
    def unhidden(self, x: int, y: int, radius: int, level: int) -> NDArray[np.bool_]:
        """For the square about an eye. It sees what it touches, and out of where it stands."""
        dx, dy = self._x - x, self._y - y
        squares = dx * dx + dy * dy
        nearest = 0 if self.clearance[y * self.width + x] else 2
        between = (squares > nearest) & (squares <= (radius + 1) ** 2) & (self._levels >= level)
        dx, dy = dx[between, None, None], dy[between, None, None]
        to_x = np.arange(-radius, radius + 1)
        to_y = to_x[:, None]
        lengths, along = to_x * to_x + to_y * to_y, dx * to_x + dy * to_y
        on_ray = (dx * to_y - dy * to_x) ** 2 <= HALF_DIAGONAL**2 * lengths
        hidden = (on_ray & (along > 0) & (dx * dx + dy * dy <= lengths)).any(axis=0)
        unhidden: NDArray[np.bool_] = ~hidden | (lengths <= 2)
        return unhidden
