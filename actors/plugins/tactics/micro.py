"""Each unit's own fight: whom to shoot, and when to step or blink away."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from actors.plugins.dispatch import Dispatch
from actors.plugins.tactics.battlefield import CHASERS, Battlefield, Matrix, distances
from protocol.catalogue import UNITS, Category
from protocol.clock import TICK_LOOPS, loops
from protocol.geometry import Point
from protocol.odds import MELEE_RANGE, hit
from protocol.snapshot import Unit

OUT_OF_REACH = -99.0
OUTRANGES_BY = 1.5
KITE_MARGIN = 2.0
KITE_STEP = 3
BLINK_STEP = 7
BLINK_SHIELDS = 12
BLINK_COOLDOWN = loops(7.5)
LOYALTY = 1.3  # A new target must be this much better than the present one.
# How much it is worth to kill something, for its price. Structures are left to attack-move.
URGENCY = {Category.ARMY: 1.0, Category.DEFENCE: 0.8, Category.SUPPORT: 0.4, Category.WORKER: 0.3}


class Micro:
    def __init__(self, dispatch: Dispatch) -> None:
        self._dispatch = dispatch
        self._blink_at: dict[int, int] = {}

    def fight(self, units: Sequence[Unit], field: Battlefield) -> set[int]:
        """Give orders to the ranged units that have something to do. Returns their tags."""
        shooters = [unit for unit in units if _is_ranged(unit.kind)]
        foes = [unit for unit in field.foes if unit.type.category in URGENCY and not unit.hidden]
        if not (shooters and foes):
            return set()
        apart = distances(shooters, foes)
        reach = _table(_reach, shooters, foes)
        their_reach = _table(_reach, foes, shooters).T
        damage = _table(hit, shooters, foes)
        life = np.array([max(1, foe.health + foe.shields) for foe in foes], float)
        value = np.array([URGENCY[foe.type.category] * foe.type.value + 1 for foe in foes])
        appeal = (apart <= reach) * value * np.minimum(1, damage / life)
        safety = apart - their_reach
        columns = {foe.tag: column for column, foe in enumerate(foes)}
        busy = set()
        for row in np.flatnonzero(appeal.any(1) | (safety.min(1) < KITE_MARGIN)).tolist():
            unit, worst = shooters[row], int(safety[row].argmin())
            outranges = reach[row, worst] >= their_reach[row, worst] + OUTRANGES_BY
            if self._evade(unit, foes[worst], safety[row, worst], outranges, field):
                busy.add(unit.tag)
            elif (column := _best(unit, appeal[row], life, columns)) is not None:
                if unit.cooldown <= TICK_LOOPS:
                    life[column] -= damage[row, column]
                self._dispatch.order(unit, "ATTACK", foes[column].tag)
                busy.add(unit.tag)
        return busy

    def _evade(
        self, unit: Unit, foe: Unit, safety: float, outranges: bool, field: Battlefield
    ) -> bool:
        if safety >= KITE_MARGIN:
            return False
        if self._should_blink(unit, field) and (spot := _away(unit, foe, BLINK_STEP, field)):
            self._blink_at[unit.tag] = field.loop + BLINK_COOLDOWN
            self._dispatch.insist(unit, "EFFECT_BLINK_STALKER", spot)
            return True
        # A step is free only while the weapon could not fire anyway.
        if (
            outranges
            and foe.type.base not in CHASERS
            and unit.cooldown > TICK_LOOPS
            and (spot := _away(unit, foe, KITE_STEP, field))
        ):
            self._dispatch.order(unit, "MOVE", spot)
            return True
        return False

    def _should_blink(self, unit: Unit, field: Battlefield) -> bool:
        return (
            unit.kind == "STALKER"
            and unit.shields < BLINK_SHIELDS
            and "BLINKTECH" in field.snapshot.upgrades
            and field.loop >= self._blink_at.get(unit.tag, 0)
        )


def _best(unit: Unit, appeal: Matrix, life: Matrix, columns: dict[int, int]) -> int | None:
    """The most appealing target that the shots already on their way will not kill."""
    scores = np.where(life > 0, appeal, appeal / 100)
    present = unit.orders[0].target if unit.orders else None
    if isinstance(present, int) and present in columns:
        scores[columns[present]] *= LOYALTY
    best = int(scores.argmax())
    return best if scores[best] > 0 else None


def _away(unit: Unit, foe: Unit, step: float, field: Battlefield) -> Point | None:
    spots = (unit.pos.towards(foe.pos, -step), unit.pos.towards(field.rally, step))
    gap = unit.pos.distance(foe.pos)
    return next((s for s in spots if field.ground.walkable(s) and s.distance(foe.pos) > gap), None)


def _table(of: Callable[[str, str], float], rows: list[Unit], columns: list[Unit]) -> Matrix:
    """A figure for each pair of units, worked out once for each pair of kinds."""
    down: dict[str, int] = {}
    across: dict[str, int] = {}
    row_kinds = [down.setdefault(unit.kind, len(down)) for unit in rows]
    column_kinds = [across.setdefault(unit.kind, len(across)) for unit in columns]
    return np.array([[of(a, b) for b in across] for a in down], float)[row_kinds][:, column_kinds]


@cache
def _reach(attacker: str, target: str) -> float:
    """The distance between centres at which one can hit the other."""
    weapon = UNITS[attacker].weapon_against(UNITS[target])
    return weapon.range + UNITS[attacker].radius + UNITS[target].radius if weapon else OUT_OF_REACH


@cache
def _is_ranged(kind: str) -> bool:
    return any(weapon.range > MELEE_RANGE for weapon in UNITS[kind].weapons)
