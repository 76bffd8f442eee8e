"""Two bases, a Lair, and Hydralisks with their range upgrade."""

from basics import Basics
from sc2.data import Race
from sc2.ids.unit_typeid import UnitTypeId as Kind
from sc2.ids.upgrade_id import UpgradeId


class HydraliskPush(Basics):
    plays = Race.Zerg

    async def on_step(self, iteration: int) -> None:
        await self.have(Kind.SPAWNINGPOOL)
        pool = self.count(Kind.SPAWNINGPOOL)
        if pool and self.townhalls.amount < 2 and not self.already_pending(Kind.HATCHERY):
            await self.expand_now()
        if not self.count(Kind.LAIR):
            self.morph(self.townhalls.ready.idle, Kind.LAIR)
        await self.have(Kind.HYDRALISKDEN)
        if not self.already_pending(UpgradeId.EVOLVEGROOVEDSPINES):
            self.research(UpgradeId.EVOLVEGROOVEDSPINES)
        await self.run_economy(workers=38, gases=3 if pool else 0)
        self.inject()
        self.make(Kind.HYDRALISK)
        self.push(self.units(Kind.HYDRALISK), at=16)


if __name__ == "__main__":
    HydraliskPush.main()
