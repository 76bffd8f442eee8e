"""A plain burnysc2 bot that acts out one short scene in the middle of the map."""

from functools import wraps
from inspect import Signature

from s2clientprotocol import sc2api_pb2 as api
from sc2.data import Race
from sc2.ids.ability_id import AbilityId
from sc2.ids.buff_id import BuffId
from sc2.ids.unit_typeid import UnitTypeId
from sc2.player import Bot

from protocol.clock import loops
from sc2sim.testing import play
from tests.sc2sim.api.test_burnysc2 import Scene


class Stage(Scene):
    """It can order the enemy's units too, and sees of them only what a player would."""

    def at(self, dx=0, dy=0):
        return self.game_info.map_center.offset((dx, dy))

    async def add(self, kind, place=None, *, enemy=False, number=1):
        """With full energy."""
        unit = await self.conjure(UnitTypeId[kind], place or self.at(), number, owner=1 + enemy)
        if unit.energy_max:
            await self.client.debug_set_unit_value(unit, 1, unit.energy_max)
            await self.wait()
        return self.fresh(unit)

    async def cast(self, unit, ability, target=None, *, then=0.1):
        self.fresh(unit)(AbilityId[ability], target)
        await self.pass_time(then)

    async def pass_time(self, seconds):
        await self.wait(loops(seconds))

    async def can(self, unit, ability):
        (abilities,) = await self.get_available_abilities([unit])
        return AbilityId[ability] in abilities

    async def click_on_passenger(self, carrier, index):
        """As ares-sc2 does."""
        select = {"action_raw": {"unit_command": {"ability_id": 0, "unit_tags": [carrier.tag]}}}
        click = {"action_ui": {"cargo_panel": {"unit_index": index}}}
        await self.client._execute(action=api.RequestAction(actions=[select, click]))
        await self.wait()

    def of(self, kind):
        return self.all_units(UnitTypeId[kind])

    def has(self, unit, buff):
        return self.fresh(unit).has_buff(BuffId[buff])

    def timer(self, unit):
        unit = self.fresh(unit)
        return unit.buff_duration_remain, unit.buff_duration_max

    def effects(self):
        return {getattr(effect.id, "name", effect.id): effect for effect in self.state.effects}


def scene(race, *, refused=()):
    """Makes a test of a script. Nothing may be refused but what is named."""

    def decorate(script):
        async def staged(bot):
            await bot.client.debug_kill_unit(bot.workers)
            for cheat in ("control_enemy", "tech_tree", "all_resources"):
                await getattr(bot.client, f"debug_{cheat}")()
            await bot.wait()
            await script(bot)
            bot.finished = True

        @wraps(script)
        def test():
            game = play(Bot(Race[race], bot := Stage(staged)), minutes=60)
            assert bot.finished
            assert (set(game.refused), game.unmodelled) == (set(refused), {})

        test.__signature__ = Signature()
        del test.__wrapped__
        return test

    return decorate
