"""Drawing terrain: plateaus, ramps and the like, as the API's grids show them on ladder maps."""

import numpy as np
from scipy import ndimage

from protocol.terrain import Grid
from sc2sim.maps.layout import Cell

LOW, MIDDLE, HIGH = 191, 207, 223
MARGIN = 8
RAMP_ROWS = 8
LEDGE_LENGTH = 4


def on_both_halves(shape: Grid) -> Grid:
    return shape | shape[::-1, ::-1]


class Canvas:
    def __init__(self, size: int) -> None:
        self.y, self.x = np.mgrid[:size, :size]
        self.heights = np.full((size, size), LOW, np.uint8)
        middle = (size - 1) / 2
        self.walkable = self.octagon(middle, middle, middle - MARGIN, 2 * (middle - MARGIN) - 6)
        self.unbuildable = np.zeros_like(self.walkable)

    def octagon(self, x: float, y: float, reach: float, diagonal: float) -> Grid:
        across, up = abs(self.x - x), abs(self.y - y)
        shape: Grid = (np.maximum(across, up) <= reach) & (across + up <= diagonal)
        return shape

    def box(self, left: int, bottom: int, width: int, height: int) -> Grid:
        shape = np.zeros_like(self.walkable)
        shape[bottom : bottom + height, left : left + width] = True
        return shape

    def raise_plateau(self, shape: Grid, height: int) -> None:
        cliff = ndimage.binary_dilation(shape, np.ones((3, 3)), iterations=2)
        self.walkable[cliff], self.heights[cliff] = False, height
        self.walkable[shape] = True

    def raise_pillar(self, shape: Grid) -> None:
        """Bots know a pillar by its flat top, a level or more above all that it touches."""
        self.walkable[shape], self.heights[shape] = False, HIGH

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
        self.unbuildable |= slope

    def cut_ledges(self, left: int, bottom: int) -> None:
        """A step between each main and the low ground, which a Reaper takes in two jumps.

        Bots look for a cliff one cell wide. A cell's height is that of its left edge.
        """
        cliff = on_both_halves(self.box(left - 1, bottom - 1, 3, LEDGE_LENGTH + 2))
        ledge = on_both_halves(self.box(left, bottom, 1, LEDGE_LENGTH))
        self.walkable[cliff] = ledge[cliff]
        self.heights[cliff] = MIDDLE
        before = np.roll(ledge, -1, axis=1)
        self.heights[before] = np.roll(self.heights, 1, axis=1)[before]

    def plant_sight_blockers(self, shape: Grid) -> None:
        """The API shows them only as flat ground that cannot be built on."""
        self.unbuildable |= shape

    def fill_crevices(self) -> None:
        low = self.walkable & (self.heights == LOW)
        self.walkable &= ~low | ndimage.binary_opening(self.walkable, np.ones((4, 4)))

    def mirror(self) -> None:
        other_half = self.x + self.y >= len(self.x)
        for grid in (self.heights, self.walkable, self.unbuildable):
            grid[other_half] = grid[::-1, ::-1][other_half]
        self.walkable &= self.walkable[::-1, ::-1]

    def keep_land_at(self, x: float, y: float) -> None:
        regions, _ = ndimage.label(self.walkable)
        self.walkable = regions == regions[int(y), int(x)]
