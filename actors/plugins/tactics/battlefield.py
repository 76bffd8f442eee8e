"""Who is where this turn, worked out once for all of tactics."""

from collections.abc import Sequence
from functools import cache, cached_property
from itertools import chain
from math import dist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from actors.analysis.kinds import ARMY_KINDS, TRANSIENT_KINDS, kinds_in
from actors.analysis.measures import value
from actors.plugins.dispatch import Dispatch, Target
from actors.plugins.strength import STAYS_HOME
from actors.plugins.walking_map import WalkingMap
from protocol.advice import Stance
from protocol.catalogue import UNITS, Category
from protocol.clock import TICK_LOOPS
from protocol.geometry import Point, is_near
from protocol.odds import hit
from protocol.snapshot import Unit
from protocol.tick import Turn

Matrix = NDArray[np.float64]

HUDDLE = 10
OUT_OF_REACH = -99.0
LEADS_FOR = 3 * TICK_LOOPS
CHASERS = ("ZERGLING", "MUTALISK", "HELLION", "PHOENIX")  # Too quick to walk away from.
IN_TOUCH, NEARBY = 16, 17
CLOSE_QUARTERS, ENGAGED_SHARE = 7, 0.3
TRIFLE = 0.1  # So little of an enemy, beside our army's value, is no battle.
MOST_CANDIDATES = 24
LIVING = kinds_in(Category.ARMY, Category.DEFENCE, Category.SUPPORT, Category.WORKER)
SHARED = kinds_in(Category.WORKER) | {STAYS_HOME}


class Contact(NamedTuple):
    ours: list[Unit]
    theirs: list[Unit]
    apart: Matrix
    gaps: dict[int, float]  # From each of ours to the nearest of theirs.


class Leader:
    """The unit with the most army around it. Its place, unlike a mean, is never inside a cliff."""

    def __init__(self) -> None:
        self._tag: int | None = None
        self._chosen_at = 0

    def among(self, army: list[Unit], loop: int) -> Unit:
        """Choosing weighs many pairs of units, so a choice stands for a few turns."""
        if 0 < loop - self._chosen_at < LEADS_FOR:
            for unit in army:
                if unit.tag == self._tag:
                    return unit
        supply = np.array([UNITS[unit.kind].supply for unit in army]) ** 1.5  # Small is quick.
        candidates = army[:: 1 + len(army) // MOST_CANDIDATES]
        closeness = np.maximum(0, HUDDLE - distances(candidates, army))
        leader = candidates[int((closeness @ supply).argmax())]
        self._tag, self._chosen_at = leader.tag, loop
        return leader


class Battlefield:
    """What the tactical behaviours act on. Each commands some of the units still `free`."""

    def __init__(self, turn: Turn, ground: WalkingMap, leader: Leader, dispatch: Dispatch) -> None:
        self.turn, self.ground, self.dispatch = turn, ground, dispatch
        self.snapshot = snapshot = turn.snapshot
        self.loop, self.stance = snapshot.loop, turn.plan.stance
        self.fighters = [unit for unit in snapshot.ours(Category.ARMY) if unit.progress >= 1]
        self.army = [unit for unit in self.fighters if unit.kind != STAYS_HOME]
        self.free = {unit.tag: unit for unit in self.fighters}
        self.claimed: set[int] = set()  # The workers and Queens that economics must leave alone.
        self.halls = snapshot.ours(Category.TOWNHALL)
        self.defences = [u for u in snapshot.ours(Category.DEFENCE) if u.ready and u.powered]
        self.foes = [
            unit
            for unit in snapshot.enemy
            if not (unit.fogged or unit.hallucination or unit.kind in TRANSIENT_KINDS)
        ]
        intruding = set(turn.intel.intruders)
        self.intruders = [unit for unit in self.foes if unit.tag in intruding]
        self.rally = ground.rally(h.pos for h in self.halls if h.ready or len(self.halls) < 3)
        self.core = leader.among(self.army, self.loop).pos if self.army else self.rally
        # Behaviours may change these, for those that come after.
        self.post = self.rally  # Where the army waits.
        self.falling_back = self.hunting = False

    def order(self, unit: Unit, ability: str, target: Target = None) -> None:
        """Later behaviours leave the unit alone."""
        self.dispatch.order(unit, ability, target)
        self.free.pop(unit.tag, None)
        if unit.kind in SHARED:
            self.claimed.add(unit.tag)

    def free_army(self) -> list[Unit]:
        return [unit for unit in self.free.values() if unit.kind != STAYS_HOME]

    @cached_property
    def threats(self) -> list[Unit]:
        """The intruders, and while we are at home, their army near ours."""
        if self.stance is Stance.ATTACK:
            return self.intruders
        home = [self.rally, *[self.core] * is_near(self.core, [h.pos for h in self.halls], NEARBY)]
        intruding = set(self.turn.intel.intruders)
        return [
            foe
            for foe in self.foes
            if foe.tag in intruding or (foe.kind in ARMY_KINDS and is_near(foe.pos, home, NEARBY))
        ]

    @cached_property
    def engaged(self) -> bool:
        """Whether so much of the army is at close quarters that it could not leave unharmed."""
        close = [gap for gap in self.contact.gaps.values() if gap < CLOSE_QUARTERS]
        in_reach = len(close) > ENGAGED_SHARE * len(self.fighters)
        return in_reach and value(self.contact.theirs) > TRIFLE * value(self.fighters)

    @cached_property
    def matchups(self) -> Matrix:
        return matchups(self.contact.ours, self.contact.theirs)

    @cached_property
    def contact(self) -> Contact:
        """Our fighters that are near a foe worth shooting, and the reverse."""
        foes = [unit for unit in self.foes if unit.kind in LIVING and not unit.hidden]
        if not (foes and self.fighters):
            return Contact([], [], np.zeros((0, 0)), {})
        apart = distances(self.fighters, foes)
        near = apart < IN_TOUCH
        rows, columns = np.flatnonzero(near.any(1)), np.flatnonzero(near.any(0))
        apart = apart[rows][:, columns]
        ours = [self.fighters[row] for row in rows.tolist()]
        gaps = apart.min(1, initial=IN_TOUCH).tolist()
        by_tag = {unit.tag: gap for unit, gap in zip(ours, gaps, strict=True)}
        return Contact(ours, [foes[column] for column in columns.tolist()], apart, by_tag)


def distances(ours: Sequence[Unit], theirs: Sequence[Unit]) -> Matrix:
    """Between centres: a row for each of the first, and a column for each of the second."""
    x, y = _coordinates(ours)
    their_x, their_y = _coordinates(theirs)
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
    flat = np.fromiter(chain.from_iterable([u.pos for u in units]), float, 2 * len(units))
    return flat[::2], flat[1::2]


def matchups(ours: Sequence[Unit], theirs: Sequence[Unit]) -> Matrix:
    """Three tables with a figure for each pair of units: our reach, their reach and our damage."""
    down: dict[str, int] = {}
    across: dict[str, int] = {}
    rows = [down.setdefault(unit.kind, len(down)) for unit in ours]
    columns = [across.setdefault(unit.kind, len(across)) for unit in theirs]
    by_kind = np.array([[(reach(a, b), reach(b, a), hit(a, b)) for b in across] for a in down])
    tables: Matrix = by_kind.transpose(2, 0, 1).take(rows, 1).take(columns, 2)
    return tables


@cache
def reach(attacker: str, target: str) -> float:
    """The distance between centres at which one can hit the other."""
    weapon = UNITS[attacker].weapon_against(UNITS[target])
    return weapon.range + UNITS[attacker].radius + UNITS[target].radius if weapon else OUT_OF_REACH
