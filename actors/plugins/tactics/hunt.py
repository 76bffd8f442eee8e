"""Searches the map for the last structures: bases first, then the places longest unseen."""

from collections.abc import Sequence

import numpy as np

from actors.plugins.walking_map import UNREACHABLE, WalkingMap
from protocol.clock import loops
from protocol.game import Map
from protocol.geometry import Point
from protocol.snapshot import Unit

SPACING = 10
SEEN_WITHIN = 5
GIVE_UP_AFTER = loops(45)
HEAD_START = loops(60)  # A base counts as this much longer unseen than open ground.
LOOPS_A_CELL = 10  # How a longer walk weighs against a longer time unseen.
SKY_MARGIN = 3  # How far the playable area reaches beyond the last ground.
ASSIGNED_A_TURN = 12


class Hunt:
    def __init__(self, game_map: Map, ground: WalkingMap) -> None:
        rows, columns = np.nonzero(ground.pathable)
        grid = [
            Point(x, y)
            for x in _across(int(columns.min()), int(columns.max()))
            for y in _across(int(rows.min()), int(rows.max()))
        ]
        self._places = [*game_map.bases, *grid]
        self._points = np.array([complex(*place) for place in self._places])
        self._on_foot = np.array([ground.walk_home(place) < UNREACHABLE for place in self._places])
        self._bonus = np.array([HEAD_START] * len(game_map.bases) + [0] * len(grid))
        self._seen = np.zeros(len(self._places))
        self._assignments: dict[int, tuple[int, int]] = {}  # The place, and when to give up on it.

    def spread(self, units: Sequence[Unit], loop: int) -> dict[int, Point]:
        """A place of its own for each unit to look at."""
        previous, self._assignments = self._assignments, {}
        free = []
        for unit in units:
            place, deadline = previous.get(unit.tag, (0, 0))
            if loop < deadline and unit.pos.distance(self._places[place]) > SEEN_WITHIN:
                self._assignments[unit.tag] = place, deadline
            else:
                free.append(unit)
        for unit in free[:ASSIGNED_A_TURN]:
            self._assignments[unit.tag] = self._next_place(unit, loop), loop + GIVE_UP_AFTER
        return {tag: self._places[place] for tag, (place, _) in self._assignments.items()}

    def _next_place(self, unit: Unit, loop: int) -> int:
        """A flyer takes first the places that nothing else can reach."""
        walk = np.abs(self._points - complex(*unit.pos))
        cost = self._seen - self._bonus + LOOPS_A_CELL * walk
        if unit.type.flying:
            cost[self._on_foot & (self._bonus == 0)] += loop
        else:
            cost[~self._on_foot] = np.inf
        place = int(cost.argmin())
        self._seen[place] = loop
        return place


def _across(low: int, high: int) -> list[float]:
    first, last = max(0, low - SKY_MARGIN), high + SKY_MARGIN
    gaps = (last - first) // SPACING + 1
    return [first + (last - first) * step / gaps for step in range(gaps + 1)]
