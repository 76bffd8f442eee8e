"""Three Factories of Cyclones, which lock on to whatever they meet."""

from basics import Basics
from sc2.data import Race
from sc2.ids.ability_id import AbilityId
from sc2.ids.unit_typeid import UnitTypeId as Kind


class Cyclones(Basics):
    plays = Race.Terran

    async def on_step(self, iteration: int) -> None:
        await self.run_economy(workers=22, gases=2 if self.count(Kind.BARRACKS) else 0)
        await self.have(Kind.BARRACKS)
        await self.have(Kind.FACTORY, 3)
        for factory in self.structures(Kind.FACTORY).ready.idle:
            if not factory.has_add_on and self.can_afford(Kind.FACTORYTECHLAB):
                factory.build(Kind.FACTORYTECHLAB)
        self.make(Kind.CYCLONE)
        cyclones = self.units(Kind.CYCLONE)
        self.push(cyclones, at=6)
        for cyclone in cyclones:
            for enemy in self.enemy_units.closer_than(7, cyclone)[:1]:
                if await self.can_cast(cyclone, AbilityId.LOCKON_LOCKON, enemy):
                    cyclone(AbilityId.LOCKON_LOCKON, enemy)


if __name__ == "__main__":
    Cyclones.main()
