"""The economic job that only Protoss has."""

from actors.plugins.behaviour import Behaviour
from actors.plugins.economics.economy import Economy
from protocol.catalogue import Race
from protocol.clock import loops
from protocol.snapshot import Unit

ENERGY = 50
WORTHWHILE = loops(8)  # Work that is left, below which a boost is wasted.
GREEDY = ("ROBOTICSFACILITY", "STARGATE", "TWILIGHTCOUNCIL", "FORGE", "NEXUS", "CYBERNETICSCORE")
PRESSED = ("ROBOTICSFACILITY", "STARGATE", "GATEWAY", "CYBERNETICSCORE", "TWILIGHTCOUNCIL", "FORGE")


class ChronoBoost(Behaviour[Economy]):
    """Spends the Nexuses' energy on whatever gains most from being faster."""

    race = Race.PROTOSS
    every = loops(1.5)

    def act(self, economy: Economy) -> None:
        if "PYLON" in economy.tech and (nexus := economy.charged("NEXUS", ENERGY)):
            kinds = PRESSED if economy.plan.army_first else GREEDY
            busy = (u for kind in kinds for u in economy.working(kind) if _gains(u, economy))
            if target := next(busy, None):
                economy.dispatch.insist(nexus[0], "EFFECT_CHRONOBOOSTENERGYCOST", target.tag)


def _gains(unit: Unit, economy: Economy) -> bool:
    return economy.busy_for(unit) >= WORTHWHILE and "CHRONOBOOSTENERGYCOST" not in unit.buffs
