"""Pathfinding for ground units, by the cheapest method that works.

A straight line is tried first, then a short A* search. Only a long or winding way needs a field
of distances over the whole map, and one field serves everyone bound for the same neighbourhood.
"""

from dataclasses import dataclass
from heapq import heappop, heappush
from math import hypot, inf, sqrt

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from protocol.clock import loops
from protocol.copying import shared
from protocol.geometry import Point
from sc2sim.engine.ground import CLIFF, Ground

NEAR = 20
SEARCH_BUDGET = 200
LEG = 16  # Cells of a field that are followed before looking again.
NEIGHBOURHOOD = 25
FIELDS_KEPT = 40
FIELD_LIFE = loops(60)  # After which it may be missing a way that has opened.
# Obstacles cost much but not infinitely, so that the way to a walled base leads up to the wall.
WALL_COST = 400
STEPS = tuple(
    (dx, dy, sqrt(dx * dx + dy * dy)) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy
)


@dataclass(slots=True)
class Route:
    goal: Point
    points: list[Point]  # The next is last.
    complete: bool  # Whether they end as near to the goal as can be got.
    version: int
    planned: int


@shared
@dataclass(slots=True, eq=False)
class DistanceField:
    source: int
    distances: "memoryview[float]"
    onward: "memoryview[int]"
    blocked: bytes
    version: int
    made: int


class Paths:
    def __init__(self, ground: Ground) -> None:
        self._ground = ground
        self._fields: list[DistanceField] = []
        self._moves = [
            (dy * ground.width + dx, dx, dy * ground.width, cost) for dx, dy, cost in STEPS
        ]
        self._graph = self._graph_of_terrain()
        self._lengths = self._graph.data.copy()
        self._weighed_at = -1

    def plan(self, start: Point, goal: Point, within: float, loop: int) -> Route:
        points, complete = self._find(start, goal, within, loop)
        return Route(goal, points, complete, self._ground.version, loop)

    def length(self, start: Point, goal: Point, loop: int) -> float:
        """How far it is to walk, or infinity. An end inside a structure counts from its edge."""
        ground = self._ground
        if CLIFF in (ground.blocked[ground.cell(*start)], ground.blocked[ground.cell(*goal)]):
            return inf
        here, there = ground.nearest_open(*start), ground.nearest_open(*goal)
        if ground.clear(*here, *there):
            return start.distance(goal)
        source = ground.cell(*here)
        cell = ground.cell(*there)
        if ground.regions[source] != ground.regions[cell]:
            return inf
        fresh = (f for f in self._fields if f.source == source and f.version == ground.version)
        field = next((f for f in fresh if f.distances[cell] < inf), None) or self._survey(
            source, loop
        )
        distance = field.distances[cell]
        while distance >= WALL_COST and cell != source:
            if ground.blocked[cell]:
                return inf
            cell = field.onward[cell]
        return start.distance(here) + distance + there.distance(goal)

    def _find(
        self, start: Point, goal: Point, within: float, loop: int
    ) -> tuple[list[Point], bool]:
        ground = self._ground
        here = ground.cell(*start)
        if ground.blocked[here]:
            return [ground.nearest_open(*start)], False
        stop = goal.towards(start, within)
        if ground.clear(*start, *stop):
            return [stop], True
        side = goal.towards(start, min(within, 3) or 0.5)
        end = goal
        if (
            ground.blocked[ground.cell(*goal)]
            or ground.regions[ground.cell(*goal)] != ground.regions[here]
        ):
            end = ground.nearest_open(*side, region=ground.regions[here])
        there = ground.cell(*end)
        if there == here:
            return [end], True
        if start.distance(end) < NEAR and (cells := self._search(here, there)):
            return self._straighten(start, cells, end), True
        return self._follow(start, here, end, loop)

    def _search(self, start: int, goal: int) -> list[int]:
        blocked, width = self._ground.blocked, self._ground.width
        goal_y, goal_x = divmod(goal, width)
        frontier, costs = [(0.0, start)], {start: 0.0}
        came_from: dict[int, int] = {}
        for _ in range(SEARCH_BUDGET):
            if not frontier:
                break
            _, cell = heappop(frontier)
            if cell == goal:
                cells = []
                while cell != start:
                    cells.append(cell)
                    cell = came_from[cell]
                return cells[::-1]
            for move, across, along, length in self._moves:
                step = cell + move
                if blocked[step] or blocked[cell + across] or blocked[cell + along]:
                    continue
                cost = costs[cell] + length
                if cost < costs.get(step, inf):
                    costs[step], came_from[step] = cost, cell
                    # An eager estimate looks at far fewer cells, for a way that is barely longer.
                    estimate = 1.4 * hypot(step % width - goal_x, step // width - goal_y)
                    heappush(frontier, (cost + estimate, step))
        return []

    def _follow(self, start: Point, here: int, end: Point, loop: int) -> tuple[list[Point], bool]:
        ground = self._ground
        there = ground.cell(*end)
        field = self._field_for(here, there, loop)
        cells: list[int] = []
        cell = field.onward[here]
        while cell >= 0 and len(cells) < LEG and not ground.blocked[cell]:
            cells.append(cell)
            cell = field.onward[cell]
        walled = cell >= 0 and ground.blocked[cell] != 0
        if walled and not field.blocked[cell]:
            self._fields.remove(field)
            return self._follow(start, here, end, loop)
        if not cells:
            return [], True
        arrives = cells[-1] == there
        return self._straighten(start, cells, end if arrives else None), arrives

    def _field_for(self, here: int, there: int, loop: int) -> DistanceField:
        """From far off, a field that leads to somewhere near the goal will do."""
        best, least = None, inf
        for field in self._fields:
            offset, distance = field.distances[there], field.distances[here]
            near_enough = offset < min(distance / 3, NEIGHBOURHOOD) or offset == 0
            if (
                near_enough
                and offset < least
                and distance < inf
                and not self._outdated(field, distance, loop)
            ):
                best, least = field, offset
        if best is not None:
            self._fields.remove(best)
            self._fields.append(best)
            return best
        crow_flies = self._ground.centre(here).distance(self._ground.centre(there))
        if crow_flies < NEAR:
            local = self._survey(there, loop, limit=2 * NEAR)
            if local.distances[here] < inf:
                return local
        return self._survey(there, loop)

    def _outdated(self, field: DistanceField, distance: float, loop: int) -> bool:
        life = FIELD_LIFE if distance < WALL_COST else loops(2)
        return self._ground.opened_at > field.version and loop - field.made > life

    def _survey(self, source: int, loop: int, limit: float = inf) -> DistanceField:
        ground = self._ground
        if self._weighed_at != ground.version:
            blocked = np.frombuffer(ground.blocked, np.uint8)
            crossing = (
                blocked[self._graph.indices] | blocked[self._sides[0]] | blocked[self._sides[1]]
            )
            self._graph.data[:] = self._lengths + WALL_COST * crossing.astype(bool)
            self._weighed_at = ground.version
        distances, onward = dijkstra(
            self._graph, indices=source, return_predecessors=True, limit=limit
        )
        field = DistanceField(
            source, distances.data, onward.data, bytes(ground.blocked), ground.version, loop
        )
        self._fields = [*self._fields[-FIELDS_KEPT:], field]
        return field

    def _straighten(self, start: Point, cells: list[int], end: Point | None) -> list[Point]:
        """The corners of a way, last first."""
        points = [self._ground.centre(cell) for cell in cells]
        points[-1] = end or points[-1]
        corners = []
        while points:
            furthest = len(points) - 1
            while furthest and not self._ground.clear(*start, *points[furthest]):
                furthest = furthest * 2 // 3
            start, points = points[furthest], points[furthest + 1 :]
            corners.append(start)
        return corners[::-1]

    def _graph_of_terrain(self) -> csr_array:
        land = np.frombuffer(self._ground.blocked, np.uint8) != CLIFF
        moves, across, along, lengths = map(np.array, zip(*self._moves, strict=True))
        cells = np.flatnonzero(land)[:, None]
        possible = land[cells + moves] & land[cells + across] & land[cells + along]
        counts = np.zeros(len(land) + 1, np.int32)
        counts[cells[:, 0] + 1] = possible.sum(axis=1)
        # The two cells that each step squeezes between: no corner may be cut.
        self._sides = ((cells + across)[possible], (cells + along)[possible])
        return csr_array(
            (
                np.broadcast_to(lengths, possible.shape)[possible],
                (cells + moves)[possible].astype(np.int32),
                counts.cumsum(dtype=np.int32),
            ),
            shape=(len(land), len(land)),
        )
