"""Each ranged unit's own fight: whom to shoot, and when to step back between shots."""

import numpy as np

from actors.plugins.behaviour import Behaviour
from actors.plugins.tactics.battlefield import CHASERS, Battlefield, Matrix
from protocol.catalogue import UNITS, Category
from protocol.clock import TICK_LOOPS
from protocol.geometry import Point
from protocol.odds import MELEE_RANGE
from protocol.snapshot import Unit

OUTRANGES_BY = 1.5
KITE_MARGIN = 2.0
KITE_STEP = 3
LOYALTY = 1.3  # A new target must be this much better than the present one.
# How much it is worth to kill something, for its price. Structures are left to attack-move.
URGENCY = {Category.ARMY: 1.0, Category.DEFENCE: 0.8, Category.SUPPORT: 0.4, Category.WORKER: 0.3}
WORTH = {
    name: URGENCY[kind.category] * kind.value + 1
    for name, kind in UNITS.items()
    if kind.category in URGENCY
}
OVERKILL = 100  # How much less a doomed target appeals.
RANGED = frozenset(n for n, u in UNITS.items() if any(w.range > MELEE_RANGE for w in u.weapons))


class Kiting(Behaviour[Battlefield]):
    """A unit steps back from a shorter weapon, but only while its own could not fire anyway."""

    def act(self, field: Battlefield) -> None:
        ours, theirs, apart, _ = field.contact
        if not ours:
            return
        reach, their_reach, _ = field.matchups
        safety = apart - their_reach
        for row, worst in enumerate(safety.argmin(1).tolist()):
            unit, foe = ours[row], theirs[worst]
            if (
                unit.cooldown > TICK_LOOPS
                and unit.tag in field.free
                and safety.item(row, worst) < KITE_MARGIN
                and reach.item(row, worst) >= their_reach.item(row, worst) + OUTRANGES_BY
                and foe.type.base not in CHASERS
                and (spot := away(unit, foe, KITE_STEP, field))
            ):
                field.order(unit, "MOVE", spot)


class FocusFire(Behaviour[Battlefield]):
    """Each shot goes where it takes the most of a price, and none to what is already doomed."""

    def act(self, field: Battlefield) -> None:
        ours, foes, apart, _ = field.contact
        if not ours:
            return
        reach, _, damage = field.matchups
        life = [max(1.0, foe.health + foe.shields) for foe in foes]
        worth = np.array([WORTH[foe.kind] for foe in foes])
        appeal = (apart <= reach) * worth * np.minimum(1, damage / life)
        columns = {foe.tag: column for column, foe in enumerate(foes)}
        for row in np.flatnonzero(appeal.any(1)).tolist():
            if (unit := ours[row]).kind in RANGED and unit.tag in field.free:
                column = _best(unit, appeal[row], columns)
                if unit.cooldown <= TICK_LOOPS and life[column] > 0:
                    life[column] -= damage.item(row, column)
                    if life[column] <= 0:  # The shots already on their way will kill it.
                        appeal[:, column] /= OVERKILL
                field.order(unit, "ATTACK", foes[column].tag)


def away(unit: Unit, foe: Unit, step: float, field: Battlefield) -> Point | None:
    spots = (unit.pos.towards(foe.pos, -step), unit.pos.towards(field.rally, step))
    gap, anywhere = unit.pos.distance(foe.pos), unit.type.flying
    further = (spot for spot in spots if spot.distance(foe.pos) > gap)
    return next((spot for spot in further if anywhere or field.ground.walkable(spot)), None)


def _best(unit: Unit, appeal: Matrix, columns: dict[int, int]) -> int:
    """The column of the most appealing target."""
    present = unit.orders[0].target if unit.orders else None
    if isinstance(present, int) and present in columns:
        appeal[columns[present]] *= LOYALTY
    return int(appeal.argmax())
