"""What a burnysc2 bot sees when it does as ladder bots do."""

import pytest
from sc2.bot_ai import BotAI
from sc2.data import Race
from sc2.ids.ability_id import AbilityId
from sc2.ids.unit_typeid import UnitTypeId as Kind
from sc2.player import Bot
from sc2.position import Point2

from benchmarks.ladder_habits import SpeedMiner, walled_out
from sc2sim.testing import play
from tests.sc2sim.api.test_burnysc2 import Scene


def scene(race, script, **options):
    return play(Bot(race, Scene(script)), minutes=600, **options)


def test_speed_mining_pays_about_a_tenth():
    def mined(bot):
        assert not play(Bot(Race.Protoss, bot), minutes=0.6).refused
        return bot.state.score.collected_minerals

    assert 1.06 < mined(SpeedMiner()) / mined(SpeedMiner(hurries=False)) < 1.15


@pytest.mark.parametrize("race", [Race.Terran, Race.Protoss])
def test_the_ramp_wall_that_burnysc2_works_out_is_tight(race):
    async def script(bot):
        assert await walled_out(bot) == (8, 0)

    scene(race, script)


def test_a_reaper_jumps_into_the_main_by_a_shorter_way_than_a_marines():
    async def script(bot):
        natural = min(
            set(bot.expansion_locations_list) - {bot.start_location},
            key=bot.start_location.distance_to,
        )
        reaper, marine = [await bot.conjure(kind, natural) for kind in (Kind.REAPER, Kind.MARINE)]
        goal = bot.start_location.towards(natural, 6)
        jump, walk = [await bot.client.query_pathing(unit, goal) for unit in (reaper, marine)]
        assert jump < 0.8 * walk
        reaper.move(goal)
        await bot.wait(round(jump / reaper.real_speed * 16) + 10)
        assert bot.fresh(reaper).distance_to(goal) < 1

    scene(Race.Terran, script)


def test_an_scv_finishes_its_structure_before_it_moves_unless_it_is_halted():
    async def script(bot):
        await bot.client.debug_minerals()
        await bot.wait()
        away = bot.main_base_ramp.top_center
        await bot.build(Kind.SUPPLYDEPOT, bot.start_location.towards(away, 7))
        await bot.wait(150)
        (scv,) = bot.workers.filter(lambda worker: worker.is_constructing_scv)
        scv.move(bot.start_location)
        scv.move(away)
        await bot.wait(20)
        building, moving = bot.fresh(scv).orders
        assert building.ability.id is AbilityId.TERRANBUILD_SUPPLYDEPOT
        assert moving.target.distance_to(away) < 0.01

        scv(AbilityId.HALT)
        await bot.wait(60)
        (depot,) = bot.structures_without_construction_SCVs
        bot.fresh(scv).smart(depot)
        await bot.wait(2)
        assert bot.fresh(scv).is_constructing_scv
        await bot.wait(560)
        assert bot.fresh(depot).is_ready
        assert bot.state.score.spent_minerals == 100

    assert not scene(Race.Terran, script).refused


def test_loaded_workers_that_are_told_to_gather_show_it_and_then_return():
    async def script(bot):
        while not (loaded := bot.workers.filter(lambda worker: worker.is_carrying_minerals)):
            await bot.wait(2)
        for worker in loaded:
            worker.gather(bot.mineral_field.closest_to(worker))
        await bot.wait(4)
        assert all(bot.fresh(worker).is_gathering for worker in loaded)
        await bot.wait(12)
        assert all(bot.fresh(worker).is_returning for worker in loaded)

    scene(Race.Terran, script)


def test_merging_templar_show_it_and_the_archon_takes_orders_as_it_forms():
    async def script(bot):
        await bot.conjure(Kind.HIGHTEMPLAR, bot.main_base_ramp.top_center, 2)
        for _ in range(2):
            for templar in bot.units(Kind.HIGHTEMPLAR):
                templar(AbilityId.MORPH_ARCHON)
            await bot.wait(2)
            one, other = bot.units(Kind.HIGHTEMPLAR)
            assert one.orders[0].ability.exact_id is AbilityId.ARCHON_WARP_TARGET
            assert (one.order_target, bot.already_pending(Kind.ARCHON)) == (other.tag, 1)
        await bot.wait(20)
        (archon,) = bot.units(Kind.ARCHON).not_ready
        archon.attack(bot.enemy_start_locations[0])
        await bot.wait(20)
        assert bot.fresh(archon).position == archon.position
        await bot.wait(300)
        assert bot.fresh(archon).distance_to(archon.position) > 5

    assert not scene(Race.Protoss, script).refused


def test_tumours_grow_on_a_ramp_and_their_creep_climbs_it_but_no_cliff():
    async def script(bot):
        ramp = bot.main_base_ramp
        await bot.client.debug_show_map()
        await bot.conjure(Kind.CREEPTUMORBURROWED, ramp.bottom_center.towards(ramp.top_center, -1))
        assert bot.has_creep(ramp.top_center.towards(ramp.bottom_center, -1))
        slope = min(ramp.points, key=ramp.top_center.towards(ramp.bottom_center, 1).distance_to)
        assert not bot.in_placement_grid(slope)
        assert await bot.can_place_single(AbilityId.ZERGBUILD_CREEPTUMOR, slope)
        bot.structures(Kind.CREEPTUMORBURROWED).first(AbilityId.BUILD_CREEPTUMOR, slope)
        await bot.wait()
        assert bot.structures(Kind.CREEPTUMOR).first.position.rounded == slope
        assert not await bot.can_place_single(AbilityId.BUILD_CREEPTUMOR_QUEEN, slope)

        below, above = Point2((30, 53)), Point2((30, 46))
        await bot.conjure(Kind.CREEPTUMORBURROWED, below)
        assert bot.in_pathing_grid(above)
        assert bot.has_creep(below)
        assert not bot.has_creep(above)

    game = scene(Race.Zerg, script)
    assert not game.refused
    assert not game.unmodelled


def test_showing_the_map_at_the_start_does_not_upset_cached_distances():
    class Cheat(BotAI):
        async def on_start(self):
            await self.client.debug_show_map()
            self.workers.closest_to(self.townhalls.first)

        async def on_step(self, iteration):
            self.seen = self.all_units.furthest_to(self.townhalls.first) and self.enemy_units.amount

    bot = Cheat()
    play(Bot(Race.Terran, bot), minutes=0.02)
    assert bot.seen == 12
