"""What the example bots share. It is plain burnysc2: nothing here knows of the simulator."""

from itertools import cycle

from sc2 import maps
from sc2.bot_ai import BotAI
from sc2.data import Difficulty, Race, race_gas, race_worker
from sc2.ids.ability_id import AbilityId
from sc2.ids.unit_typeid import UnitTypeId as Kind
from sc2.main import run_game
from sc2.player import Bot, Computer
from sc2.position import Point2
from sc2.units import Units

SUPPLY = {Race.Protoss: Kind.PYLON, Race.Terran: Kind.SUPPLYDEPOT, Race.Zerg: Kind.OVERLORD}
WITH_ADDONS = (Kind.BARRACKS, Kind.FACTORY, Kind.STARPORT)
MAX_SUPPLY = 200


class Basics(BotAI):
    plays: Race

    @classmethod
    def main(cls) -> None:
        players = [Bot(cls.plays, cls()), Computer(Race.Random, Difficulty.Easy)]
        run_game(maps.get("AcropolisLE"), players, realtime=False)

    async def on_start(self) -> None:
        self.client.game_step = 8
        theirs = self.enemy_start_locations[0]
        self.hideouts = cycle(sorted(self.expansion_locations_list, key=theirs.distance_to))
        self.hideout = next(self.hideouts)

    @property
    def yard(self) -> Point2:
        return self.start_location.towards(self.game_info.map_center, 8)

    @property
    def target(self) -> Point2:
        """The nearest enemy structure known, or else the next base to search for one."""
        if grounded := self.enemy_structures.not_flying:
            return grounded.closest_to(self.start_location).position
        if self.is_visible(self.hideout):
            self.hideout = next(self.hideouts)
        return self.hideout

    def count(self, kind: Kind) -> float:
        """Finished or on the way."""
        return self.all_own_units(kind).ready.amount + self.already_pending(kind)

    async def run_economy(self, *, workers: int, gases: int = 0) -> None:
        await self.distribute_workers()
        self.fill_gas()
        await self.keep_supplied()
        worker, gas = race_worker[self.race], race_gas[self.race]
        if self.supply_workers + self.already_pending(worker) < workers:
            self.train(worker)
        if self.count(gas) < gases and self.can_afford(gas):
            for hall in self.townhalls.ready:
                for geyser in self.vespene_geyser.closer_than(10, hall):
                    taken = (self.gas_buildings + self.placeholders).closer_than(1, geyser)
                    if not taken and await self.build(gas, geyser):
                        return

    def fill_gas(self) -> None:
        fields = self.mineral_field.tags
        miners = self.workers.gathering.filter(lambda each: each.order_target in fields)
        for building in self.gas_buildings.ready:
            if building.surplus_harvesters < 0 and miners.amount > 2:
                miners.closest_to(building).gather(building)

    async def keep_supplied(self) -> None:
        kind = SUPPLY[self.race]
        coming = self.supply_left + 8 * self.already_pending(kind)
        if self.supply_cap < MAX_SUPPLY and coming < 1 + self.supply_used // 8:
            if self.race is Race.Zerg:
                self.train(kind)
            else:
                await self.build(kind, self.yard, placement_step=5)

    async def have(self, kind: Kind, amount: int = 1, near: Point2 | None = None) -> None:
        """Start one more of a structure if there are too few."""
        ready = self.can_afford(kind) and self.tech_requirement_progress(kind) == 1
        if ready and self.count(kind) < amount and self.workers:
            wide = kind in WITH_ADDONS
            place = await self.find_placement(
                kind, near or self.yard, placement_step=6 if wide else 2, addon_place=wide
            )
            if place and (builder := self.select_build_worker(place)):
                builder.build(kind, place)

    def make(self, kind: Kind) -> None:
        if self.tech_requirement_progress(kind) == 1:
            self.train(kind, amount=10)

    def push(self, army: Units, *, at: int) -> None:
        """Attack once there are enough, and defend until then."""
        raiders = self.enemy_units.closer_than(25, self.start_location)
        goal = self.target if army.amount >= at else raiders and raiders.center
        for unit in army.idle if goal else ():
            unit.attack(goal)

    def chrono_boost(self, structures: Units) -> None:
        busy = structures.filter(lambda each: each.orders and not each.buffs)
        for nexus, structure in zip(self.townhalls.ready, busy, strict=False):
            if nexus.energy >= 50:
                nexus(AbilityId.EFFECT_CHRONOBOOSTENERGYCOST, structure)

    def inject(self) -> None:
        if self.count(Kind.QUEEN) < self.townhalls.amount:
            self.make(Kind.QUEEN)
        halls = self.townhalls.ready.filter(lambda hall: not hall.buffs)
        for queen in self.units(Kind.QUEEN).idle:
            if queen.energy >= 25 and halls:
                queen(AbilityId.EFFECT_INJECTLARVA, halls.closest_to(queen))

    def morph(self, sources: Units, kind: Kind) -> None:
        if sources and self.can_afford(kind) and self.tech_requirement_progress(kind) == 1:
            sources.first.build(kind)
