"""Reapers that throw grenades and back off between shots, paid for by MULEs."""

from basics import Basics
from sc2.data import Race
from sc2.ids.ability_id import AbilityId
from sc2.ids.unit_typeid import UnitTypeId as Kind
from sc2.unit import Unit


class MassReapers(Basics):
    plays = Race.Terran

    async def on_step(self, iteration: int) -> None:
        await self.have(Kind.BARRACKS, 4)
        self.morph(self.townhalls(Kind.COMMANDCENTER).ready.idle, Kind.ORBITALCOMMAND)
        await self.run_economy(workers=22, gases=2 if self.count(Kind.BARRACKS) else 0)
        for orbital in self.townhalls(Kind.ORBITALCOMMAND):
            fields = self.mineral_field.closer_than(10, orbital)
            if orbital.energy >= 50 and fields:
                richest = max(fields, key=lambda field: field.mineral_contents)
                orbital(AbilityId.CALLDOWNMULE_CALLDOWNMULE, richest)
        self.make(Kind.REAPER)
        reapers = self.units(Kind.REAPER)
        self.push(reapers, at=8)
        for reaper in reapers:
            await self.skirmish(reaper)

    async def skirmish(self, reaper: Unit) -> None:
        near = self.enemy_units.not_flying.closer_than(5, reaper)
        if not near:
            return
        enemy = near.closest_to(reaper)
        away = reaper.position.towards(enemy, -2)
        if await self.can_cast(reaper, AbilityId.KD8CHARGE_KD8CHARGE, enemy):
            reaper(AbilityId.KD8CHARGE_KD8CHARGE, enemy.position)
        elif reaper.weapon_cooldown > 8 and self.in_pathing_grid(away):
            reaper.move(away)
        else:
            reaper.attack(enemy)


if __name__ == "__main__":
    MassReapers.main()
