"""The map's cells, and what stands on them. A cell is numbered `y * width + x`."""

from collections.abc import Iterable
from functools import cache
from math import inf

from protocol.geometry import Point
from sc2sim.engine.terrain import OBSTACLE, OPEN, terrain_of
from sc2sim.maps.layout import Cell, Layout

SEARCH_RADIUS = 40


@cache
def outward(radius: int) -> list[Cell]:
    """The offsets within a square, nearest first."""
    span = range(-radius, radius + 1)
    return sorted(((dx, dy) for dx in span for dy in span), key=lambda d: d[0] ** 2 + d[1] ** 2)


class Ground:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.height, self.width = map(int, layout.walkable.shape)
        self.terrain = terrain = terrain_of(layout)
        self.levels = terrain.levels
        self.blocked = bytearray(terrain.blocked)
        self.unbuildable = bytearray((~layout.buildable).tobytes())
        self.version = 0  # Of `blocked`.
        self.opened_at = 0  # The last version that took an obstacle away.

    @property
    def regions(self) -> memoryview:
        """The land mass that each cell is on."""
        return self.terrain.regions

    def cell(self, x: float, y: float) -> int:
        return int(y) * self.width + int(x)

    def centre(self, cell: int) -> Point:
        y, x = divmod(cell, self.width)
        return Point(x + 0.5, y + 0.5)

    def clamp(self, x: float, y: float, margin: float = 0.1) -> Point:
        left, bottom, right, top = self.layout.playable
        return Point(
            min(max(x, left + margin), right - margin), min(max(y, bottom + margin), top - margin)
        )

    def number(self, cells: Iterable[Cell]) -> tuple[int, ...]:
        return tuple(y * self.width + x for x, y in cells)

    def occupy(self, cells: tuple[int, ...], *, solid: bool) -> None:
        for cell in cells:
            self.unbuildable[cell] += 1
            if solid and self.blocked[cell] == OPEN:
                self.blocked[cell] = OBSTACLE
        self.version += 1

    def vacate(self, cells: tuple[int, ...]) -> None:
        for cell in cells:
            self.unbuildable[cell] -= 1
            if self.blocked[cell] == OBSTACLE:
                self.blocked[cell] = OPEN
                self.opened_at = self.version + 1
        self.version += 1

    def is_bare(self, cell: int) -> bool:
        """Whether it can be walked on and nothing stands there, even if it cannot be built on."""
        rough = not self.layout.buildable.flat[cell]
        return not self.blocked[cell] and self.unbuildable[cell] == rough

    def nearest_open(self, x: float, y: float, region: int = 0) -> Point:
        """The place itself if it can be stood on. A region keeps the search to one land mass."""
        column, row, width = int(x), int(y), self.width
        for dx, dy in outward(SEARCH_RADIUS):
            if 0 <= column + dx < width and 0 <= row + dy < self.height:
                cell = (row + dy) * width + column + dx
                if not self.blocked[cell] and region in (0, self.regions[cell]):
                    return self.centre(cell) if dx or dy else Point(x, y)
        return Point(x, y)

    def clear(self, x: float, y: float, to_x: float, to_y: float) -> bool:
        """Whether every cell that the straight line enters is open."""
        blocked, width = self.blocked, self.width
        column, row, dx, dy = int(x), int(y), to_x - x, to_y - y
        columns, rows = abs(int(to_x) - column), abs(int(to_y) - row)
        per_column, per_row = 1 / abs(dx) if columns else inf, 1 / abs(dy) if rows else inf
        next_column = (column + 1 - x if dx > 0 else x - column) * per_column if columns else inf
        next_row = (row + 1 - y if dy > 0 else y - row) * per_row if rows else inf
        across, along = 1 if dx > 0 else -1, width if dy > 0 else -width
        cell = row * width + column
        for _ in range(columns + rows):
            if next_column < next_row:
                cell += across
                next_column += per_column
            else:
                cell += along
                next_row += per_row
            if blocked[cell]:
                return False
        return True
