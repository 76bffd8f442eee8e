"""Who is where this turn, worked out once for all of tactics."""

from collections.abc import Sequence
from math import dist

import numpy as np
from numpy.typing import NDArray

from actors.analysis.kinds import TRANSIENT_KINDS
from actors.plugins.walking_map import WalkingMap
from protocol.catalogue import UNITS, Category
from protocol.clock import TICK_LOOPS
from protocol.geometry import Point
from protocol.snapshot import Unit
from protocol.tick import Turn

Matrix = NDArray[np.float64]

HUDDLE = 10
LEADS_FOR = 3 * TICK_LOOPS
CHASERS = ("ZERGLING", "MUTALISK", "HELLION", "PHOENIX")  # Too quick to walk away from.


class Leader:
    """The unit with the most army around it. Its place, unlike a mean, is never inside a cliff."""

    def __init__(self) -> None:
        self._tag: int | None = None
        self._chosen_at = 0

    def among(self, army: list[Unit], loop: int) -> Unit:
        """Choosing weighs every pair of units, so a choice stands for a few turns."""
        if 0 < loop - self._chosen_at < LEADS_FOR:
            for unit in army:
                if unit.tag == self._tag:
                    return unit
        supply = np.array([UNITS[unit.kind].supply for unit in army])
        closeness = np.maximum(0, HUDDLE - distances(army, army))
        leader = army[int((closeness @ supply).argmax())]
        self._tag, self._chosen_at = leader.tag, loop
        return leader


class Battlefield:
    def __init__(self, turn: Turn, ground: WalkingMap, leader: Leader) -> None:
        self.turn = turn
        self.snapshot = snapshot = turn.snapshot
        self.loop = snapshot.loop
        self.ground = ground
        self.army = [unit for unit in snapshot.ours(Category.ARMY) if unit.ready]
        self.halls = snapshot.ours(Category.TOWNHALL)
        self.defences = [u for u in snapshot.ours(Category.DEFENCE) if u.ready and u.powered]
        self.foes = [
            unit
            for unit in snapshot.enemy
            if not (unit.fogged or unit.hallucination or unit.kind in TRANSIENT_KINDS)
        ]
        intruding = set(turn.intel.intruders)
        self.intruders = [unit for unit in self.foes if unit.tag in intruding]
        self.rally = ground.rally(hall.pos for hall in self.halls)
        self.core = leader.among(self.army, self.loop).pos if self.army else self.rally


def distances(ours: Sequence[Unit], theirs: Sequence[Unit]) -> Matrix:
    """Between centres: a row for each of the first, and a column for each of the second."""
    x, y = _coordinates(ours)
    their_x, their_y = (x, y) if theirs is ours else _coordinates(theirs)
    across, along = x[:, None] - their_x, y[:, None] - their_y
    apart: Matrix = np.sqrt(across * across + along * along)  # `hypot` is several times slower.
    return apart


def within(radius: float, place: Point, units: Sequence[Unit]) -> list[Unit]:
    return [unit for unit in units if dist(place, unit.pos) < radius]


def nearest(place: Point, units: Sequence[Unit]) -> Unit:
    return min(units, key=lambda unit: dist(place, unit.pos))


def can_hit(unit: Unit, target: Unit) -> bool:
    return not target.hidden and unit.type.weapon_against(target.type) is not None


def _coordinates(units: Sequence[Unit]) -> tuple[Matrix, Matrix]:
    return np.array([u.pos.x for u in units], float), np.array([u.pos.y for u in units], float)
