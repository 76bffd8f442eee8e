"""Straight to a Hive behind Spine Crawlers, then Corruptors that become Brood Lords."""

from basics import Basics
from sc2.data import Race
from sc2.ids.unit_typeid import UnitTypeId as Kind


class BroodLords(Basics):
    plays = Race.Zerg

    async def on_step(self, iteration: int) -> None:
        await self.have(Kind.SPAWNINGPOOL)
        pool = self.count(Kind.SPAWNINGPOOL)
        if not self.count(Kind.LAIR) + self.count(Kind.HIVE):
            self.morph(self.townhalls.ready.idle, Kind.LAIR)
        await self.have(Kind.INFESTATIONPIT)
        if not self.count(Kind.HIVE):
            self.morph(self.townhalls(Kind.LAIR).idle, Kind.HIVE)
        if not self.count(Kind.GREATERSPIRE):
            await self.have(Kind.SPIRE)
            self.morph(self.structures(Kind.SPIRE).ready.idle, Kind.GREATERSPIRE)
        await self.run_economy(workers=22, gases=2 if pool else 0)
        self.inject()
        if self.minerals > 300:
            await self.have(Kind.SPINECRAWLER, 6)
        corruptors = self.units(Kind.CORRUPTOR)
        if corruptors and self.structures(Kind.GREATERSPIRE):
            if self.can_afford(Kind.BROODLORD):
                corruptors.first.train(Kind.BROODLORD)
        elif self.count(Kind.GREATERSPIRE) and self.count(Kind.CORRUPTOR) < 2:
            self.train(Kind.CORRUPTOR)
        if self.minerals > 600:
            self.make(Kind.ZERGLING)
        lords = self.units(Kind.BROODLORD)
        self.push(lords, at=3)
        self.push(self.units(Kind.ZERGLING), at=1 if lords.amount >= 3 else 400)


if __name__ == "__main__":
    BroodLords.main()
