"""Pathfinding for ground units, by the cheapest method that works.

A straight line is tried first, then a short A* search. Only a long or winding way needs a field
of distances over the whole map, and one field serves everyone bound for the same neighbourhood.
"""

from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import pairwise
from math import hypot, inf

from protocol.catalogue import UnitType
from protocol.clock import loops
from protocol.copying import shared
from protocol.geometry import Point
from sc2sim.engine.gaits import GAITS, GaitGround
from sc2sim.engine.ground import Ground
from sc2sim.engine.terrain import CLIFF, WALL_COST, Graph

NEAR = 28
SEARCH_BUDGET = 200
LEG = 16  # Cells of a field that are followed before looking again.
NEIGHBOURHOOD = 25
FIELDS_KEPT = 60
TRAILS_KEPT = 50
FIELD_LIFE = loops(120)  # After which it may be missing a way that has opened.


@dataclass(slots=True)
class Route:
    goal: Point
    points: list[Point]  # The next is last.
    complete: bool  # Whether they end as near to the goal as can be got.
    version: int
    planned: int
    nearest: float = inf  # That its unit has come to the goal,
    gained_at: int = 0  # and when.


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
        self.ground = ground
        self._fields: list[DistanceField] = []
        self._moves = ground.terrain.moves
        self._graph: Graph | None = None
        self._weighed_at = self._trails_at = -1
        self._trails: dict[int, dict[int, int]] = {}  # By goal, the next cell from each.
        self._by_gait: dict[type, tuple[GaitGround, Paths]] = {}

    def of(self, kind: UnitType) -> "Paths":
        """These, unless that kind of unit crosses cliffs or needs wider gaps."""
        if (gait := GAITS.get(kind.base)) is None:
            return self
        if gait not in self._by_gait:
            view = gait(self.ground)
            self._by_gait[gait] = view, Paths(view)
        ground, paths = self._by_gait[gait]
        ground.refresh()
        return paths

    def plan(self, start: Point, goal: Point, within: float, loop: int) -> Route:
        points, complete = self._find(start, goal, within, loop)
        return Route(goal, points, complete, self.ground.version, loop)

    def still_open(self, route: Route, start: Point) -> bool:
        legs = pairwise((start, *reversed(route.points)))
        if is_open := all(self.ground.clear(*here, *there) for here, there in legs):
            route.version = self.ground.version
        return is_open

    def length(self, start: Point, goal: Point, loop: int) -> float:
        """How far it is to walk, or infinity. An end inside a structure counts from its edge."""
        ground = self.ground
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
            onward = field.onward[cell]
            # By its cost, since a step that cuts a structure's corner lands on an open cell.
            if ground.blocked[cell] or field.distances[cell] - field.distances[onward] >= WALL_COST:
                return inf
            cell = onward
        return start.distance(here) + distance + there.distance(goal)

    def _find(
        self, start: Point, goal: Point, within: float, loop: int
    ) -> tuple[list[Point], bool]:
        ground = self.ground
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
        """A group shares its way: each search ends where it meets that of an earlier one."""
        blocked, width = self.ground.blocked, self.ground.width
        if self._trails_at != self.ground.version or len(self._trails) > TRAILS_KEPT:
            self._trails, self._trails_at = {}, self.ground.version
        onward = self._trails.setdefault(goal, {goal: goal})
        goal_y, goal_x = divmod(goal, width)
        frontier, costs = [(0.0, start)], {start: 0.0}
        came_from: dict[int, int] = {}
        for _ in range(SEARCH_BUDGET):
            if not frontier:
                break
            _, cell = heappop(frontier)
            if cell in onward:
                return _joined(onward, came_from, cell, goal)
            here = costs[cell]
            for move, across, along, length in self._moves:
                step, cost = cell + move, here + length
                if cost >= costs.get(step, inf):
                    continue
                if not (blocked[step] or blocked[cell + across] or blocked[cell + along]):
                    costs[step], came_from[step] = cost, cell
                    # An eager estimate looks at far fewer cells, for a way that is barely longer.
                    estimate = 1.4 * hypot(step % width - goal_x, step // width - goal_y)
                    heappush(frontier, (cost + estimate, step))
        return []

    def _follow(self, start: Point, here: int, end: Point, loop: int) -> tuple[list[Point], bool]:
        ground = self.ground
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
            near_enough = offset < min(distance / 2, NEIGHBOURHOOD) or offset == 0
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
        crow_flies = self.ground.centre(here).distance(self.ground.centre(there))
        if crow_flies < NEAR:
            local = self._survey(there, loop, limit=2 * NEAR)
            if local.distances[here] < inf:
                return local
        return self._survey(there, loop)

    def _outdated(self, field: DistanceField, distance: float, loop: int) -> bool:
        life = FIELD_LIFE if distance < WALL_COST else loops(2)
        return self.ground.opened_at > field.version and loop - field.made > life

    def _survey(self, source: int, loop: int, limit: float = inf) -> DistanceField:
        ground = self.ground
        if self._graph is None or self._weighed_at != ground.version:
            self._graph, self._weighed_at = ground.terrain.graph(ground.blocked), ground.version
        distances, onward = self._graph.distances(source, limit)
        field = DistanceField(
            source, distances, onward, bytes(ground.blocked), ground.version, loop
        )
        self._fields = [*self._fields[-FIELDS_KEPT:], field]
        return field

    def _straighten(self, start: Point, cells: list[int], end: Point | None) -> list[Point]:
        """The corners of a way, last first."""
        points = [self.ground.centre(cell) for cell in cells]
        points[-1] = end or points[-1]
        corners = []
        while points:
            furthest = len(points) - 1
            while furthest and not self.ground.clear(*start, *points[furthest]):
                furthest = furthest * 2 // 3
            start, points = points[furthest], points[furthest + 1 :]
            corners.append(start)
        return corners[::-1]


def _joined(onward: dict[int, int], came_from: dict[int, int], cell: int, goal: int) -> list[int]:
    """Add a search's way to the trail that it met at `cell`, and follow that from its start."""
    while cell in came_from:
        onward[came_from[cell]], cell = cell, came_from[cell]
    cells = []
    while cell != goal:
        cells.append(cell := onward[cell])
    return cells
