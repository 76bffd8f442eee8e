"""Three Barracks in the middle of the map, and waves of Marines from them."""

from basics import Basics
from sc2.data import Race
from sc2.ids.unit_typeid import UnitTypeId as Kind


class ProxyBarracks(Basics):
    plays = Race.Terran

    async def on_step(self, iteration: int) -> None:
        await self.run_economy(workers=18)
        proxy = self.game_info.map_center.towards(self.enemy_start_locations[0], 15)
        await self.have(Kind.BARRACKS, 3, near=proxy)
        self.make(Kind.MARINE)
        self.push(self.units(Kind.MARINE).idle, at=12)


if __name__ == "__main__":
    ProxyBarracks.main()
