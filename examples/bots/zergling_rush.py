"""An early Spawning Pool, speed, and Zerglings from then on."""

from basics import Basics
from sc2.data import Race
from sc2.ids.unit_typeid import UnitTypeId as Kind
from sc2.ids.upgrade_id import UpgradeId


class ZerglingRush(Basics):
    plays = Race.Zerg

    async def on_step(self, iteration: int) -> None:
        await self.have(Kind.SPAWNINGPOOL)
        if not self.count(Kind.SPAWNINGPOOL):
            return
        await self.run_economy(workers=16, gases=1)
        pool = self.structures(Kind.SPAWNINGPOOL).ready
        if pool and not self.already_pending_upgrade(UpgradeId.ZERGLINGMOVEMENTSPEED):
            self.research(UpgradeId.ZERGLINGMOVEMENTSPEED)
            if self.vespene >= 100:
                return
        self.inject()
        self.make(Kind.ZERGLING)
        if self.minerals > 400 and not self.already_pending(Kind.HATCHERY):
            await self.expand_now()
        fast = self.already_pending_upgrade(UpgradeId.ZERGLINGMOVEMENTSPEED) > 0.7
        self.push(self.units(Kind.ZERGLING), at=6 if fast else 100)


if __name__ == "__main__":
    ZerglingRush.main()
