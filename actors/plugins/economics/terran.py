"""The economic jobs that only Terran has."""

from actors.analysis.measures import near_to, threatens_cloak
from actors.plugins.behaviour import Behaviour
from actors.plugins.economics.economy import Economy
from protocol.catalogue import UNITS, Category, Race
from protocol.clock import loops
from protocol.geometry import is_near
from protocol.snapshot import Unit

ENERGY = 50  # For a MULE, or a scan.
NEAR = 9
DREGS = 20  # With no more minerals than this, a repair would stop at once.
REACH = 22  # In an attack, an SCV from further off may have the wall in its way.
BURNING = 0.4  # Below a third of its health, a structure burns down.
MENDERS = {"BUNKER": 4, "PLANETARYFORTRESS": 6, "SUPPLYDEPOT": 3, "MISSILETURRET": 2}  # In a fight.
LIFTS_AT = 0.55
LIFTERS = ("COMMANDCENTER", "ORBITALCOMMAND", "BARRACKS", "FACTORY", "STARPORT")


class Mules(Behaviour[Economy]):
    """They go to the richest field. Once cloak is feared, one scan is kept back."""

    race = Race.TERRAN
    every = loops(2)

    def act(self, economy: Economy) -> None:
        if orbitals := economy.charged("ORBITALCOMMAND", ENERGY):
            kept = any(map(threatens_cloak, economy.turn.intel.first_seen))
            halls = [hall for hall in economy.halls if not economy.is_dangerous(hall.pos)]
            fields = [r for hall in halls for r in economy.resources_at(hall) if not r.geyser]
            if fields and sum(each.energy // ENERGY for each in orbitals) > kept:
                richest = max(fields, key=lambda field: field.remaining or 0)
                economy.dispatch.insist(orbitals[0], "CALLDOWNMULE_CALLDOWNMULE", richest.tag)


class Depots(Behaviour[Economy]):
    """They lie lowered, but for those of the wall while an enemy is at it."""

    race = Race.TERRAN

    def act(self, economy: Economy) -> None:
        wall = self.wall.pieces
        enemy = economy.snapshot.enemy if economy.turn.intel.intruders else ()
        shut = any(is_near(foe.pos, wall, NEAR) for foe in enemy if not foe.type.flying)
        for depot in economy.working("SUPPLYDEPOT"):
            if not (shut and depot.pos in wall):
                economy.dispatch.order(depot, "MORPH_SUPPLYDEPOT_LOWER")
        for depot in economy.every("SUPPLYDEPOTLOWERED") if shut else ():
            if depot.pos in wall:
                economy.dispatch.order(depot, "MORPH_SUPPLYDEPOT_RAISE")


class Repair(Behaviour[Economy]):
    """SCVs mend what burns or holds the line, and finish what has lost its builder."""

    race = Race.TERRAN
    every = loops(1)

    def act(self, economy: Economy) -> None:
        jobs = [scv.orders[0].target for scv in economy.busy_workers]
        for unit in economy.structures:
            whole = UNITS[unit.kind].health
            if unit.progress < 1:
                abandoned = unit.type.category is not Category.ADDON and unit.pos not in jobs
                wanted, ability = int(abandoned and not economy.is_dangerous(unit.pos)), "SMART"
            elif unit.health < whole and not unit.type.flying and economy.snapshot.minerals > DREGS:
                burning = unit.health < BURNING * whole and not economy.is_dangerous(unit.pos)
                wanted, ability = MENDERS.get(unit.kind, burning), "EFFECT_REPAIR"
            else:
                continue
            economy.budget.minerals -= DREGS * (wanted and ability != "SMART")
            for _ in range(wanted - jobs.count(unit.tag)):
                scv = economy.nearest_miner(unit.pos)
                if scv and (not economy.turn.intel.intruders or scv.pos.distance(unit.pos) < REACH):
                    economy.dispatch.insist(economy.workers.pop(scv.tag), ability, unit.tag)


class Lifting(Behaviour[Economy]):
    """A structure that is falling to what cannot shoot up lifts off, and lands when it can."""

    race = Race.TERRAN
    every = loops(1)

    def act(self, economy: Economy) -> None:
        for name in LIFTERS:
            for unit in economy.every(f"{name}FLYING"):
                if not economy.is_dangerous(unit.pos):
                    economy.dispatch.order(unit, f"LAND_{name}", unit.pos)
            for unit in economy.working(name):
                if unit.health < LIFTS_AT * unit.type.health and _safer_in_the_air(unit, economy):
                    making = unit.orders and unit.orders[0].product
                    economy.dispatch.order(unit, "CANCEL_LAST" if making else f"LIFT_{name}")
                    economy.claimed.add(unit.tag)


def _safer_in_the_air(unit: Unit, economy: Economy) -> bool:
    foes = near_to([unit], economy.snapshot.enemy, NEAR)
    return economy.is_dangerous(unit.pos) and not any(foe.type.hits_air for foe in foes)
