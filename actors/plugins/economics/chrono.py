"""Spends the Nexuses' energy on whatever gains most from being faster."""

from actors.plugins.dispatch import Dispatch
from actors.plugins.economics.own_units import OwnUnits
from protocol.clock import loops
from protocol.snapshot import Unit

ABILITY = "EFFECT_CHRONOBOOSTENERGYCOST"
BUFF = "CHRONOBOOSTENERGYCOST"
ENERGY = 50
RETRY_AFTER = loops(5)
WORTHWHILE = loops(8)  # Work that is left, below which a boost is wasted.
GREEDY = ("ROBOTICSFACILITY", "STARGATE", "TWILIGHTCOUNCIL", "FORGE", "NEXUS", "CYBERNETICSCORE")
PRESSED = ("ROBOTICSFACILITY", "STARGATE", "GATEWAY", "CYBERNETICSCORE", "TWILIGHTCOUNCIL", "FORGE")


class Chrono:
    def __init__(self, dispatch: Dispatch) -> None:
        self._dispatch = dispatch
        self._next = 0

    def boost(self, own_units: OwnUnits) -> None:
        charged = [
            hall
            for hall in own_units.halls
            if hall.energy >= ENERGY and not self._dispatch.just_ordered(hall)
        ]
        if not charged or own_units.loop < self._next or "PYLON" not in own_units.tech:
            return
        kinds = PRESSED if own_units.turn.plan.army_first else GREEDY
        busy = (
            u for kind in kinds for u in own_units.working(kind) if _worth_boosting(u, own_units)
        )
        if target := next(busy, None):
            self._dispatch.insist(charged[0], ABILITY, target.tag)
            self._next = own_units.loop + RETRY_AFTER


def _worth_boosting(unit: Unit, own_units: OwnUnits) -> bool:
    return sum(map(own_units.loops_left, unit.orders)) >= WORTHWHILE and BUFF not in unit.buffs
