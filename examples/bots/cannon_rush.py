"""A Forge at home, Photon Cannons that creep up on the enemy's base, and Zealots to finish."""

from basics import Basics
from sc2.data import Race
from sc2.ids.unit_typeid import UnitTypeId as Kind


class CannonRush(Basics):
    plays = Race.Protoss

    async def on_step(self, iteration: int) -> None:
        await self.run_economy(workers=18)
        self.chrono_boost(self.townhalls)
        await self.have(Kind.FORGE)
        if not self.count(Kind.FORGE):
            return
        theirs = self.enemy_start_locations[0]
        outposts = self.structures(Kind.PYLON).closer_than(40, theirs)
        cannons = self.structures(Kind.PHOTONCANNON).closer_than(40, theirs)
        if cannons.ready.amount >= 6 or self.time > 300:
            await self.have(Kind.GATEWAY, 4)
            self.make(Kind.ZEALOT)
            self.push(self.units(Kind.ZEALOT), at=12)
            return
        if self.worker_en_route_to_build(Kind.PYLON):
            return
        if outposts.amount < 1 + cannons.ready.amount // 2:
            near = theirs.towards(self.game_info.map_center, max(5, 28 - 5 * outposts.amount))
            await self.build(Kind.PYLON, near)
        elif outposts.ready and self.worker_en_route_to_build(Kind.PHOTONCANNON) < 2:
            pylon = outposts.ready.closest_to(theirs)
            if self.structures(Kind.FORGE).ready:
                await self.build(Kind.PHOTONCANNON, pylon.position.towards(theirs, 4))


if __name__ == "__main__":
    CannonRush.main()
