"""A wall of two depots and a Barracks, then stimmed Marines and Siege Tanks."""

from basics import Basics
from sc2.data import Race
from sc2.ids.ability_id import AbilityId
from sc2.ids.unit_typeid import UnitTypeId as Kind
from sc2.ids.upgrade_id import UpgradeId


class RampWall(Basics):
    plays = Race.Terran

    async def on_step(self, iteration: int) -> None:
        await self.wall_off()
        if not self.count(Kind.BARRACKS):
            return
        await self.run_economy(workers=22, gases=1)
        await self.have(Kind.FACTORY)
        if self.count(Kind.FACTORY):
            await self.have(Kind.BARRACKS, 3)
        for host in self.structures({Kind.BARRACKS, Kind.FACTORY}).ready.idle:
            lab = Kind.FACTORYTECHLAB if host.type_id is Kind.FACTORY else Kind.BARRACKSTECHLAB
            if not self.count(lab) and self.can_afford(lab):
                host.build(lab)
        if not self.already_pending(UpgradeId.STIMPACK):
            self.research(UpgradeId.STIMPACK)
        self.make(Kind.SIEGETANK)
        self.make(Kind.MARINE)
        self.push(self.units({Kind.MARINE, Kind.SIEGETANK}), at=30)
        await self.fight()

    async def wall_off(self) -> None:
        ramp = self.main_base_ramp
        depots = self.structures({Kind.SUPPLYDEPOT, Kind.SUPPLYDEPOTLOWERED})
        gaps = [each for each in ramp.corner_depots if not depots.closer_than(1, each)]
        if depots.ready and not self.count(Kind.BARRACKS):
            await self.build(Kind.BARRACKS, ramp.barracks_correct_placement, max_distance=0)
        elif gaps and not self.already_pending(Kind.SUPPLYDEPOT):
            await self.build(Kind.SUPPLYDEPOT, gaps[0], max_distance=0)
        for depot in depots.ready:
            threatened = bool(self.enemy_units.not_flying.closer_than(10, depot))
            if threatened and depot.type_id is Kind.SUPPLYDEPOTLOWERED:
                depot(AbilityId.MORPH_SUPPLYDEPOT_RAISE)
            elif not threatened and depot.type_id is Kind.SUPPLYDEPOT:
                depot(AbilityId.MORPH_SUPPLYDEPOT_LOWER)

    async def fight(self) -> None:
        for tank in self.units({Kind.SIEGETANK, Kind.SIEGETANKSIEGED}):
            in_reach = bool(self.all_enemy_units.visible.not_flying.closer_than(12, tank))
            if in_reach and tank.type_id is Kind.SIEGETANK:
                tank(AbilityId.SIEGEMODE_SIEGEMODE)
            elif not in_reach and tank.type_id is Kind.SIEGETANKSIEGED:
                tank(AbilityId.UNSIEGE_UNSIEGE)
        if UpgradeId.STIMPACK in self.state.upgrades:
            for marine in self.units(Kind.MARINE):
                fresh = marine.health_percentage == 1
                if fresh and self.enemy_units.in_attack_range_of(marine):
                    marine(AbilityId.EFFECT_STIM)


if __name__ == "__main__":
    RampWall.main()
