"""What is worked out from a map's bare ground, once for all the games on it."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import sqrt

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from protocol.copying import shared
from sc2sim.engine.sight_blockers import SightBlockers
from sc2sim.maps.layout import Layout

OPEN, OBSTACLE, CLIFF = 0, 1, 2
# Obstacles cost much but not infinitely, so that the way to a walled base leads up to the wall.
WALL_COST = 400
STEPS = tuple(
    (dx, dy, sqrt(dx * dx + dy * dy)) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy
)


@shared
@dataclass(frozen=True)
class Graph:
    """Every step between two cells, with what it costs."""

    steps: csr_array

    def distances(self, source: int, limit: float) -> "tuple[memoryview[float], memoryview[int]]":
        """From each cell to the source, and the next cell on the way."""
        distances, onward = dijkstra(
            self.steps, indices=source, return_predecessors=True, limit=limit
        )
        return distances.data, onward.data


@shared
class BareTerrain:
    def __init__(self, layout: Layout) -> None:
        width = layout.walkable.shape[1]
        walkable = np.pad(layout.walkable[1:-1, 1:-1], 1)
        self.blocked = np.where(walkable, OPEN, CLIFF).astype(np.uint8).tobytes()
        # Cliffs are 16 apart in height. From 1, so that 0 can mean "nobody is looking".
        self.levels: bytes = ((layout.heights.astype(int) + 8) // 16 + 1).astype(np.uint8).tobytes()
        self.sight_blockers = SightBlockers(layout, self.levels)
        self.regions: memoryview = ndimage.label(walkable)[0].ravel().data
        self.moves = [(dy * width + dx, dx, dy * width, cost) for dx, dy, cost in STEPS]

    def graph(self, blocked: bytearray) -> Graph:
        bare, sides = self._bare
        cells = np.frombuffer(blocked, np.uint8)
        crossing = (cells.take(bare.indices) | cells.take(sides[0]) | cells.take(sides[1])) > 0
        costs = bare.data + WALL_COST * crossing
        return Graph(csr_array((costs, bare.indices, bare.indptr), shape=bare.shape))

    @cached_property
    def _bare(self) -> tuple[csr_array, tuple[NDArray[np.intp], ...]]:
        """With the two cells that each step squeezes between: no corner may be cut."""
        land = np.frombuffer(self.blocked, np.uint8) != CLIFF
        moves, across, along, lengths = map(np.array, zip(*self.moves, strict=True))
        cells = np.flatnonzero(land)[:, None]
        possible = land[cells + moves] & land[cells + across] & land[cells + along]
        counts = np.zeros(len(land) + 1, np.int32)
        counts[cells[:, 0] + 1] = possible.sum(axis=1)
        steps = (
            np.broadcast_to(lengths, possible.shape)[possible],
            (cells + moves)[possible].astype(np.int32),
            counts.cumsum(dtype=np.int32),
        )
        sides = ((cells + across)[possible], (cells + along)[possible])
        return csr_array(steps, shape=(len(land), len(land))), sides


@lru_cache(maxsize=8)
def terrain_of(layout: Layout) -> BareTerrain:
    return BareTerrain(layout)
