"""Each race's routine tasks: Chrono Boost, MULEs, depots, repairs, injects and creep."""

from random import Random

from protocol.catalogue import UNITS, Category, Race
from protocol.clock import loops
from protocol.geometry import Point
from sc2sim.engine.entities import SimUnit
from sc2sim.engine.larvae import INJECT
from sc2sim.engine.placement import can_place, snap
from sc2sim.engine.upkeep import CHRONO
from sc2sim.opponents.side import Side
from sc2sim.opponents.skill import Skill

TUMOUR = UNITS["CREEPTUMOR"]
MOST_TUMOURS = 10
GROWING = 36  # With fewer workers, Chrono Boost goes to them before research.
REPAIRERS = 2
DOOMED = 0.2  # Of the life that an unfinished structure should have.
A_GANG = 3  # Of workers. Fewer are no reason to stay away from a structure.


class Chores:
    def __init__(self, side: Side, random: Random, skill: Skill) -> None:
        self._side, self._random, self._skill = side, random, skill
        self.keep_a_scan = False
        self.wall: list[SimUnit] = []  # Its depots are not for these chores to lower.

    def do(self) -> None:
        race = self._side.player.race
        if race is Race.TERRAN:
            self._tend_structures()
        if not self._skill.boosts:
            return
        self._cancel_the_doomed()
        if race is Race.PROTOSS:
            self._chrono_boost()
        elif race is Race.TERRAN:
            self._call_mules()
        else:
            self._inject()
            self._spread_creep()

    def _cancel_the_doomed(self) -> None:
        side = self._side
        for unit in side.structures if side.player.in_sight else ():
            if unit.progress < 1 and unit.hurt_at > side.world.loop - loops(1):
                whole = (unit.stats.health + unit.kind.shields) * unit.progress
                if unit.health + unit.shields < DOOMED * whole:
                    side.order(unit, "CANCEL_BUILDINPROGRESS")

    def _chrono_boost(self) -> None:
        side = self._side
        nexus = next((hall for hall in side.player.halls if hall.energy >= 50), None)
        if nexus is None or not side.player.tech["PYLON"]:
            return
        working = [
            unit
            for unit in side.structures
            if unit.orders
            and unit.orders[0].begun
            and unit.orders[0].progress < 0.6
            and not unit.orders[0].ability.becomes
            and CHRONO not in unit.buffs
        ]
        ranks = {Category.TECH: 0, Category.TOWNHALL: 1 if len(side.workers) < 44 else 3}
        if self._skill.adapts and len(side.player.halls) > 1 and len(side.workers) < GROWING:
            ranks[Category.TOWNHALL] = -1
        if side.shut_in:
            ranks[Category.PRODUCTION] = -2
        if target := min(working, key=lambda u: ranks.get(u.kind.category, 2), default=None):
            side.order(nexus, "EFFECT_CHRONOBOOSTENERGYCOST", target)

    def _call_mules(self) -> None:
        side = self._side
        for number, orbital in enumerate(side.units["ORBITALCOMMAND"]):
            if orbital.energy >= (100 if self.keep_a_scan and not number else 50):
                fields = [f for hall in side.player.halls for f in side.world.fields_near(hall)]
                if richest := max(fields, key=lambda field: field.contents, default=None):
                    side.order(orbital, "CALLDOWNMULE_CALLDOWNMULE", richest)

    def _tend_structures(self) -> None:
        side = self._side
        for unit in side.structures:
            if unit.ready:
                if unit.kind.name == "SUPPLYDEPOT" and not unit.orders and unit not in self.wall:
                    side.order(unit, "MORPH_SUPPLYDEPOT_LOWER")
                if unit.health < unit.stats.health:
                    self._repair(unit)
            elif unit.kind.category is not Category.ADDON and unit.worked_at < side.world.loop:
                self._send_scvs(unit, 1)

    def _repair(self, structure: SimUnit) -> None:
        """What holds the line is repaired under fire."""
        if structure in self.wall or structure.passengers:
            self._send_scvs(structure, 2 * REPAIRERS, under_fire=True)
        elif structure.health < 0.6 * structure.stats.health:
            self._send_scvs(structure, REPAIRERS)

    def _send_scvs(self, structure: SimUnit, size: int, *, under_fire: bool = False) -> None:
        """To repair it, or to finish it."""
        side = self._side
        repairers = sum(
            structure in (worker.orders[0].site, worker.orders[0].target)
            for worker in side.workers
            if worker.orders and not worker.orders[0].ability.harvests
        )
        foes = [f for f in side.player.in_sight if f.stats.ground and f.distance(structure) <= 9]
        safe = len(foes) < A_GANG and not any(foe.stats.fights_unbidden for foe in foes)
        if repairers < size and (safe or under_fire) and (miners := side.miners()):
            side.order(min(miners, key=structure.distance), "SMART", structure)

    def _inject(self) -> None:
        side = self._side
        queens = [q for q in side.units["QUEEN"] if q.energy >= 25 and not q.engaged]
        for hall in side.player.halls if queens else ():
            queen = min(queens, key=hall.distance)
            if INJECT not in hall.buffs and not queen.orders and queen.distance(hall) < 30:
                side.order(queen, "EFFECT_INJECTLARVA", hall)
        if len(side.units["CREEPTUMOR"]) < 3:
            for queen in queens:
                if queen.energy >= 50 and not queen.orders:
                    self._plant(queen, "BUILD_CREEPTUMOR_QUEEN", 7)

    def _spread_creep(self) -> None:
        side = self._side
        tumours = side.units["CREEPTUMOR"]
        for tumour in tumours if len(tumours) < MOST_TUMOURS else ():
            if tumour.burrowed and tumour.cooldowns["BUILD_CREEPTUMOR_TUMOR"] <= side.world.loop:
                self._plant(tumour, "BUILD_CREEPTUMOR_TUMOR", 8)

    def _plant(self, planter: SimUnit, ability: str, distance: float) -> None:
        side, world = self._side, self._side.world
        ahead = planter.pos.towards(side.enemy_start, distance)
        site = snap(TUMOUR, Point(*(at + self._random.uniform(-4, 4) for at in ahead)))
        clear = all(site.distance(base) > 5 for base in world.layout.bases)
        if clear and can_place(world, side.player, TUMOUR, site):
            side.order(planter, ability, site)
