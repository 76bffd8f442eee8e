"""Each unit's own fight: whom to shoot, and when to step or blink away."""

from collections.abc import Sequence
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
LONGEST_RANGE = max(weapon.range for kind in UNITS.values() for weapon in kind.weapons)
OUT_OF_TOUCH = LONGEST_RANGE + 2 * max(kind.radius for kind in UNITS.values()) + KITE_MARGIN
BLINK_STEP = 7
BLINK_SHIELDS = 12
BLINK_COOLDOWN = loops(7.5)
LOYALTY = 1.3  # A new target must be this much better than the present one.
# How much it is worth to kill something, for its price. Structures are left to attack-move.
URGENCY = {Category.ARMY: 1.0, Category.DEFENCE: 0.8, Category.SUPPORT: 0.4, Category.WORKER: 0.3}
WORTH = {
    name: URGENCY[kind.category] * kind.value + 1
    for name, kind in UNITS.items()
    if kind.category in URGENCY
}
OVERKILL = 100  # How much less a doomed target appeals.


class Micro:
    def __init__(self, dispatch: Dispatch) -> None:
        self._dispatch = dispatch
        self._blink_at: dict[int, int] = {}

    def fight(self, units: Sequence[Unit], field: Battlefield) -> set[int]:
        """Give orders to the ranged units that have something to do. Returns their tags."""
        shooters = [unit for unit in units if _is_ranged(unit.kind)]
        foes = [unit for unit in field.foes if unit.kind in WORTH and not unit.hidden]
        if not (shooters and foes):
            return set()
        apart = distances(shooters, foes)
        if apart.min() > OUT_OF_TOUCH:
            return set()
        reach, their_reach, damage = _matchups(shooters, foes)
        life = [max(1.0, foe.health + foe.shields) for foe in foes]
        worth = np.array([WORTH[foe.kind] for foe in foes])
        appeal = (apart <= reach) * worth * np.minimum(1, damage / life)
        safety = apart - their_reach
        columns = {foe.tag: column for column, foe in enumerate(foes)}
        busy = set()
        rows = zip(shooters, appeal.any(1).tolist(), safety.argmin(1).tolist(), strict=True)
        for row, (unit, can_shoot, worst) in enumerate(rows):
            if safety.item(row, worst) < KITE_MARGIN:
                outranges = reach.item(row, worst) >= their_reach.item(row, worst) + OUTRANGES_BY
                if self._evade(unit, foes[worst], outranges, field):
                    busy.add(unit.tag)
                    continue
            if can_shoot:
                column = _best(unit, appeal[row], columns)
                if unit.cooldown <= TICK_LOOPS and life[column] > 0:
                    life[column] -= damage.item(row, column)
                    if life[column] <= 0:  # The shots already on their way will kill it.
                        appeal[:, column] /= OVERKILL
                self._dispatch.order(unit, "ATTACK", foes[column].tag)
                busy.add(unit.tag)
        return busy

    def _evade(self, unit: Unit, foe: Unit, outranges: bool, field: Battlefield) -> bool:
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


def _best(unit: Unit, appeal: Matrix, columns: dict[int, int]) -> int:
    """The column of the most appealing target."""
    present = unit.orders[0].target if unit.orders else None
    if isinstance(present, int) and present in columns:
        appeal[columns[present]] *= LOYALTY
    return int(appeal.argmax())


def _away(unit: Unit, foe: Unit, step: float, field: Battlefield) -> Point | None:
    spots = (unit.pos.towards(foe.pos, -step), unit.pos.towards(field.rally, step))
    gap = unit.pos.distance(foe.pos)
    return next((s for s in spots if field.ground.walkable(s) and s.distance(foe.pos) > gap), None)


def _matchups(ours: list[Unit], theirs: list[Unit]) -> Matrix:
    """Three tables with a figure for each pair of units: our reach, their reach and our damage."""
    down: dict[str, int] = {}
    across: dict[str, int] = {}
    rows = [down.setdefault(unit.kind, len(down)) for unit in ours]
    columns = [across.setdefault(unit.kind, len(across)) for unit in theirs]
    by_kind = np.array([[(_reach(a, b), _reach(b, a), hit(a, b)) for b in across] for a in down])
    tables: Matrix = by_kind.transpose(2, 0, 1).take(rows, 1).take(columns, 2)
    return tables


@cache
def _reach(attacker: str, target: str) -> float:
    """The distance between centres at which one can hit the other."""
    weapon = UNITS[attacker].weapon_against(UNITS[target])
    return weapon.range + UNITS[attacker].radius + UNITS[target].radius if weapon else OUT_OF_REACH


@cache
def _is_ranged(kind: str) -> bool:
    return any(weapon.range > MELEE_RANGE for weapon in UNITS[kind].weapons)
