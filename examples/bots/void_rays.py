"""Three bases, three Stargates, and Void Rays."""

from basics import Basics
from sc2.data import Race
from sc2.ids.ability_id import AbilityId
from sc2.ids.unit_typeid import UnitTypeId as Kind


class VoidRays(Basics):
    plays = Race.Protoss

    async def on_step(self, iteration: int) -> None:
        bases = self.townhalls.ready.amount
        await self.run_economy(workers=22 * bases, gases=6 if self.count(Kind.GATEWAY) else 0)
        await self.have(Kind.GATEWAY)
        await self.have(Kind.CYBERNETICSCORE)
        await self.have(Kind.STARGATE, bases)
        self.make(Kind.VOIDRAY)
        if self.count(Kind.NEXUS) < 3 and self.can_afford(Kind.NEXUS):
            await self.expand_now()
        self.chrono_boost(self.structures(Kind.STARGATE) or self.townhalls)
        rays = self.units(Kind.VOIDRAY)
        self.push(rays, at=8)
        for ray in rays.filter(lambda each: each.weapon_cooldown > 0):
            if await self.can_cast(ray, AbilityId.EFFECT_VOIDRAYPRISMATICALIGNMENT):
                ray(AbilityId.EFFECT_VOIDRAYPRISMATICALIGNMENT)


if __name__ == "__main__":
    VoidRays.main()
