"""A Roach bot in plain burnysc2 that takes Warroom's advice.

warroom sim run examples/advised_zerg.py
"""

from sc2 import maps
from sc2.bot_ai import BotAI
from sc2.data import Difficulty, Race, Result
from sc2.ids.ability_id import AbilityId
from sc2.ids.unit_typeid import UnitTypeId as Kind
from sc2.main import run_game
from sc2.player import Bot, Computer

from actors.embedding import Advisors
from protocol.advice import Directive, Expansion, Stance


class AdvisedZerg(BotAI):
    def __init__(self, advisors: Advisors) -> None:
        self.advisors = advisors
        self.stance = Stance.HOLD
        self.bases = 1
        self.drones = 40

    async def on_start(self) -> None:
        self.client.game_step = 12

    async def on_step(self, iteration: int) -> None:
        for offer in await self.advisors.offers(self):
            if self.follow(offer.directive):
                offer.applied()
            else:
                offer.rejected("this bot makes only Roaches")
        if self.townhalls:
            await self.build_up()
            self.make_units()
        self.lead_army()

    async def on_end(self, game_result: Result) -> None:
        self.advisors.end(game_result)

    def follow(self, directive: Directive) -> bool:
        self.stance = directive.stance or self.stance
        self.drones = directive.workers or self.drones
        if directive.expand:
            self.bases = self.townhalls.amount + (directive.expand is Expansion.NOW)
        return bool(directive.stance or directive.workers or directive.expand)

    async def build_up(self) -> None:
        await self.distribute_workers()
        home = self.townhalls.first
        if self.townhalls.amount + self.worker_en_route_to_build(Kind.HATCHERY) < self.bases:
            await self.expand_now()
        for kind in (Kind.SPAWNINGPOOL, Kind.ROACHWARREN):
            if self.lacks(kind) and self.tech_requirement_progress(kind) == 1:
                await self.build(kind, home.position.towards(self.game_info.map_center, 6))
        if self.lacks(Kind.EXTRACTOR) and self.structures(Kind.SPAWNINGPOOL):
            await self.build(Kind.EXTRACTOR, self.vespene_geyser.closest_to(home))
        for queen in self.units(Kind.QUEEN).idle.filter(lambda queen: queen.energy >= 25):
            queen(AbilityId.EFFECT_INJECTLARVA, self.townhalls.closest_to(queen))

    def make_units(self) -> None:
        wanted = {
            Kind.OVERLORD: self.supply_left + 8 * self.already_pending(Kind.OVERLORD) < 5,
            Kind.QUEEN: self.lacks(Kind.QUEEN),
            Kind.ROACH: self.supply_cap > 20,
            Kind.DRONE: self.supply_workers < min(self.drones, 19 * self.townhalls.amount),
        }
        for kind, needed in wanted.items():
            if needed and self.tech_requirement_progress(kind) == 1:
                self.train(kind)

    def lead_army(self) -> None:
        roaches, goal = self.units(Kind.ROACH), self.start_location
        if self.stance is Stance.ATTACK or roaches.amount >= 25:
            goal = self.enemy_structures.random_or(self.enemy_start_locations[0]).position
        elif raiders := self.enemy_units.not_flying.in_distance_of_group(self.structures, 15):
            goal = raiders.center
        for roach in roaches.further_than(6, goal):
            if roach.is_idle or self.stance is Stance.DEFEND:
                roach.attack(goal)

    def lacks(self, kind: Kind) -> bool:
        return not self.all_own_units(kind) and not self.already_pending(kind)


if __name__ == "__main__":
    players = [Bot(Race.Zerg, AdvisedZerg(Advisors())), Computer(Race.Terran, Difficulty.Easy)]
    run_game(maps.get("AcropolisLE"), players, realtime=False)
