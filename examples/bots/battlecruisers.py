"""Battlecruisers from one base. A Starport with no room for its Tech Lab flies to some."""

from basics import Basics
from sc2.data import Race
from sc2.ids.ability_id import AbilityId
from sc2.ids.unit_typeid import UnitTypeId as Kind


class Battlecruisers(Basics):
    plays = Race.Terran

    async def on_step(self, iteration: int) -> None:
        await self.run_economy(workers=22, gases=2 if self.count(Kind.BARRACKS) else 0)
        for kind in (Kind.BARRACKS, Kind.FACTORY, Kind.FUSIONCORE):
            await self.have(kind)
        await self.have(Kind.STARPORT, 2 - self.structures(Kind.STARPORTFLYING).amount)
        await self.add_tech_labs()
        self.make(Kind.BATTLECRUISER)
        if self.minerals > 500:
            self.make(Kind.MARINE)
        self.push(self.units(Kind.MARINE), at=30)
        fleet = self.units(Kind.BATTLECRUISER)
        for ship in fleet.idle if fleet.amount >= 2 else ():
            far = ship.distance_to(self.target) > 60
            if far and await self.can_cast(ship, AbilityId.EFFECT_TACTICALJUMP, self.target):
                ship(AbilityId.EFFECT_TACTICALJUMP, self.target)
            else:
                ship.attack(self.target)

    async def add_tech_labs(self) -> None:
        for port in self.structures(Kind.STARPORT).ready.idle:
            if port.has_add_on or not self.can_afford(Kind.STARPORTTECHLAB):
                continue
            if await self.can_place_single(Kind.SUPPLYDEPOT, port.add_on_position):
                port.build(Kind.STARPORTTECHLAB)
            else:
                port(AbilityId.LIFT)
        for port in self.structures(Kind.STARPORTFLYING).idle:
            if place := await self.find_placement(Kind.STARPORT, port.position, addon_place=True):
                port(AbilityId.LAND, place)


if __name__ == "__main__":
    Battlecruisers.main()
