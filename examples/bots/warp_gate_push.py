"""Four Warp Gates, a forward Pylon, and Stalkers warped in beside it."""

from basics import Basics
from sc2.data import Race
from sc2.ids.ability_id import AbilityId
from sc2.ids.unit_typeid import UnitTypeId as Kind
from sc2.ids.upgrade_id import UpgradeId


class WarpGatePush(Basics):
    plays = Race.Protoss

    async def on_step(self, iteration: int) -> None:
        await self.run_economy(workers=22, gases=2 if self.count(Kind.GATEWAY) else 0)
        core = self.structures(Kind.CYBERNETICSCORE).ready
        gates = self.structures(Kind.WARPGATE)
        await self.have(Kind.GATEWAY, (4 if core else 1) - gates.amount)
        await self.have(Kind.CYBERNETICSCORE)
        progress = self.already_pending_upgrade(UpgradeId.WARPGATERESEARCH)
        if core and not progress:
            self.research(UpgradeId.WARPGATERESEARCH)
        self.chrono_boost(core if self.count(Kind.CYBERNETICSCORE) else self.townhalls)
        forward = self.game_info.map_center.towards(self.enemy_start_locations[0], 15)
        pylons = self.structures(Kind.PYLON)
        lacking = not pylons.closer_than(20, forward) and not self.already_pending(Kind.PYLON)
        if progress > 0.3 and lacking:
            await self.build(Kind.PYLON, forward)
        for gateway in self.structures(Kind.GATEWAY).ready.idle if progress == 1 else ():
            gateway(AbilityId.MORPH_WARPGATE)
        if gates and pylons.ready:
            pylon = pylons.ready.closest_to(forward)
            offered = await self.get_available_abilities(gates)
            for gate, abilities in zip(gates, offered, strict=True):
                if AbilityId.WARPGATETRAIN_STALKER in abilities and self.can_afford(Kind.STALKER):
                    near = pylon.position.random_on_distance(4)
                    place = await self.find_placement(AbilityId.WARPGATETRAIN_STALKER, near)
                    if place:
                        gate.warp_in(Kind.STALKER, place)
        self.push(self.units(Kind.STALKER).ready, at=8)


if __name__ == "__main__":
    WarpGatePush.main()
