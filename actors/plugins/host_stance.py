"""The strategy stage inside another bot: it plans nothing, and infers the army's stance."""

from collections.abc import Mapping

from actors.analysis.measures import value
from protocol.advice import Stance
from protocol.catalogue import Category
from protocol.game import GameStarted
from protocol.geometry import Point
from protocol.plan import Plan
from protocol.snapshot import Unit
from protocol.tick import Turn


class HostStance:
    """Most of the army, by value, decides. It attacks when it is bound for the enemy's half.

    It defends when it is on its way back from there, or there are enemies in our bases.
    """

    def __init__(self, start: GameStarted) -> None:
        self._map = start.map

    def play(self, turn: Turn) -> Plan:
        snapshot, army = turn.snapshot, turn.snapshot.ours(Category.ARMY)
        ours = [self._map.start, *(hall.pos for hall in snapshot.ours(Category.TOWNHALL))]
        theirs = [*self._map.enemy_starts, *(e.pos for e in turn.intel.theirs(Category.TOWNHALL))]
        enemies = {unit.tag: unit.pos for unit in snapshot.enemy}

        def is_theirs(place: Point) -> bool:
            return min([*ours, *theirs], key=place.distance) not in ours

        going = [unit for unit in army if is_theirs(_destination(unit, enemies))]
        if 2 * value(going) > value(army):
            return Plan(stance=Stance.ATTACK)
        retreating = 2 * value(unit for unit in army if is_theirs(unit.pos)) > value(army)
        defending = retreating or (army and turn.intel.intruders)
        return Plan(stance=Stance.DEFEND if defending else Stance.HOLD)


def _destination(unit: Unit, enemies: Mapping[int, Point]) -> Point:
    target = unit.orders[-1].target if unit.orders else None
    return enemies.get(target, unit.pos) if isinstance(target, int) else target or unit.pos
