"""Walking distances from both start locations to every place on the map."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from protocol.copying import shared
from protocol.game import Map
from protocol.geometry import Point
from protocol.terrain import Grid

OPEN_FIELD = (176, 176)  # Stands in for a map that came without terrain.
UNREACHABLE = 9999
HALL_REACH = 4  # A town hall blocks the cells under it, so walks start and end beside it.
FRONT_STEPS = 7
WAY_OUT = 50  # The steps that lead from home past the ramp and the natural.
GUARDED = 2  # Of the expansions. An army before a further one would leave these open.
LEVEL = 8  # A rise in the height map of more than this is a cliff.

Distances = NDArray[np.int16]


@shared
class WalkingMap:
    """It holds nothing of a game's state: get one from `walking_map`."""

    def __init__(self, game_map: Map) -> None:
        terrain = game_map.terrain
        self.home = game_map.start
        self.pathable = terrain.pathable() if terrain else np.ones(OPEN_FIELD, np.bool_)
        self.buildable = terrain.buildable() if terrain else self.pathable
        self.elevation = terrain.elevation() if terrain else np.zeros(OPEN_FIELD, np.uint8)
        self.from_home = _walk(self.pathable, [game_map.start])
        self._from_enemy = _walk(self.pathable, game_map.enemy_starts)
        self._beside_from_home = _least_around(self.from_home)
        self._beside_from_enemy = _least_around(self._from_enemy)
        self._rows, self._columns = self.pathable.shape
        self._fronts: dict[Point, Point] = {}
        self.naturals = {start: self._natural(start, game_map) for start in game_map.enemy_starts}

    def _natural(self, start: Point, game_map: Map) -> Point:
        """The base that is the shortest walk away. A nearer one is often below a cliff."""
        walks = _least_around(_walk(self.pathable, [start]))
        others = (base for base in game_map.bases if base.distance(start) > 2 * HALL_REACH)
        return min(others, key=lambda b: (walks[self.cell(b)], start.distance(b)), default=start)

    def cell(self, pos: Point) -> tuple[int, int]:
        """The row and column of a point, or the nearest that are on the map."""
        row, column = int(pos.y), int(pos.x)
        if 0 <= row < self._rows and 0 <= column < self._columns:
            return row, column
        return min(max(row, 0), self._rows - 1), min(max(column, 0), self._columns - 1)

    def walkable(self, pos: Point) -> bool:
        return self.from_home.item(self.cell(pos)) < UNREACHABLE

    def height(self, pos: Point) -> int:
        return self.elevation.item(self.cell(pos))

    def walk_home(self, pos: Point) -> int:
        return self._beside_from_home.item(self.cell(pos))

    def rally(self, bases: Iterable[Point]) -> Point:
        """Where an army guards these bases: before an exposed one that is near all the others."""
        outer = sorted((base for base in bases if base != self.home), key=self.walk_home)
        outer = outer[:GUARDED] or [self.home]
        base = min(outer, key=lambda base: max(map(base.distance, outer)) - self.exposure(base) / 2)
        if base not in self._fronts:
            self._fronts[base] = self.way_to_enemy(base, FRONT_STEPS)[-1]
        return self._fronts[base]

    def exposure(self, base: Point) -> int:
        """Higher for a base that is a shorter walk from the enemy."""
        return -self._beside_from_enemy.item(self.cell(base))

    def way_to_enemy(self, pos: Point, steps: int) -> list[Point]:
        """Cell by cell, after a first step that clears a town hall."""
        way = [pos]
        for reach in (HALL_REACH, *[1] * (steps - HALL_REACH)):
            rows, columns = _around(pos, reach)
            window = self._from_enemy[rows, columns]
            if window.min(initial=UNREACHABLE) == UNREACHABLE:
                break
            ys, xs = np.nonzero(window == window.min())
            middle = len(ys) // 2
            pos = Point(columns.start + int(xs[middle]) + 0.5, rows.start + int(ys[middle]) + 0.5)
            way.append(pos)
        return way


@lru_cache(maxsize=8)  # Plugins share it, and so do a league's games on one map.
def walking_map(game_map: Map) -> WalkingMap:
    return WalkingMap(game_map)


def _around(pos: Point, reach: int) -> tuple[slice, slice]:
    x, y = int(pos.x), int(pos.y)
    return slice(max(0, y - reach), y + reach + 1), slice(max(0, x - reach), x + reach + 1)


def _least_around(distances: Distances) -> Distances:
    """For each cell, the least distance that is within a town hall's reach of it."""
    least = np.pad(distances, HALL_REACH, constant_values=UNREACHABLE)
    for axis in (0, 1):
        least = sliding_window_view(least, 2 * HALL_REACH + 1, axis).min(-1)
    return least


def _walk(pathable: Grid, sources: Iterable[Point]) -> Distances:
    """A flood fill that takes diagonals every other step, which comes close to true distance."""
    seeds = np.zeros_like(pathable)
    for source in sources:
        seeds[_around(source, HALL_REACH - 1)] = True
    unvisited = np.pad(pathable, 1).ravel()
    width = pathable.shape[1] + 2
    straight = np.array([-1, 1, -width, width])
    moves = (straight, np.array([*straight, -width - 1, -width + 1, width - 1, width + 1]))
    distances = np.full(unvisited.shape, UNREACHABLE, np.int16)
    frontier = np.flatnonzero(np.pad(seeds, 1))
    steps = 0
    while frontier.size:
        unvisited[frontier] = False
        distances[frontier] = steps
        reached = (frontier[:, None] + moves[steps % 2]).ravel()
        frontier = np.unique(reached[unvisited[reached]])
        steps += 1
    return distances.reshape(-1, width)[1:-1, 1:-1]
