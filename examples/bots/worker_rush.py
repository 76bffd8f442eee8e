"""Every Probe crosses the map at once."""

from basics import Basics
from sc2.data import Race
from sc2.ids.unit_typeid import UnitTypeId as Kind


class WorkerRush(Basics):
    plays = Race.Protoss

    async def on_step(self, iteration: int) -> None:
        self.train(Kind.PROBE)
        for probe in self.workers:
            if not probe.is_attacking:
                probe.attack(self.target)


if __name__ == "__main__":
    WorkerRush.main()
