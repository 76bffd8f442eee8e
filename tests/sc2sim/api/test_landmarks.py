"""What a plain burnysc2 bot finds on a map: pillars, rocks, towers, sight blockers and ledges."""

import numpy as np
import pytest
from sc2.bot_ai import BotAI
from sc2.data import Race
from sc2.ids.unit_typeid import UnitTypeId as Type
from sc2.player import Bot
from sc2.position import Point2
from scipy import ndimage

from sc2sim.launch import GENERATED_MAPS
from sc2sim.maps import load_map
from sc2sim.testing import play

US, THEM = 1, 2


class Surveyor(BotAI):
    """Plays the scenes one after another, and leaves."""

    def __init__(self, *scenes):
        self.scenes, self.done = scenes, []

    async def on_step(self, iteration):
        for scene in () if iteration else self.scenes:
            await scene(self)
            self.done.append(scene)
            if extras := self.all_units.tags - self.first_tags - self.all_neutral_tags():
                await self.client.debug_kill_unit(extras)
            await self.wait(0.2)
        if iteration:
            await self.client.leave()

    async def on_start(self):
        self.first_tags = self.all_units.tags

    def all_neutral_tags(self):
        return (self.resources | self.destructables | self.watchtowers).tags

    async def wait(self, seconds):
        await self._advance_steps(round(seconds * 22.4))

    async def make(self, kind, place, owner=US, number=1):
        await self.client.debug_create_unit([[kind, number, place, owner]])
        await self.wait(0.2)
        return self.units(kind)


def overlord_spots(heights, walkable):
    """As ares-sc2 and sharpy find them: flat tops that are a level above all that they touch."""
    spots = []
    for height in np.unique(heights[~walkable]).tolist():
        tops, count = ndimage.label(heights == height)
        for top in (tops == number + 1 for number in range(count) if count < 100):
            rim = ndimage.binary_dilation(top) & ~top
            if not walkable[top].all() and heights[rim].max() <= height - 16:
                spots.append(Point2(ndimage.center_of_mass(top)[::-1]).offset((0.5, 0.5)))
    return spots


async def an_overlord_hides_on_a_pillar(bot):
    info = bot.game_info
    walkable = (info.pathing_grid.data_numpy | info.placement_grid.data_numpy) > 0
    spots = overlord_spots(info.terrain_height.data_numpy, walkable)
    pillar, foot = next(
        (spot, foot)
        for spot in info.map_center.sort_by_distance(spots)
        for foot in (spot.offset(way) for way in ((5, 0), (-5, 0), (0, 5), (0, -5)))
        if bot.in_pathing_grid(foot) and bot.get_terrain_height(foot) < bot.get_terrain_height(spot)
    )
    await bot.make(Type.OVERLORD, pillar, THEM)
    await bot.make(Type.ZERGLING, foot)
    assert not bot.enemy_units
    await bot.make(Type.OBSERVER, foot)
    assert bot.enemy_units(Type.OVERLORD)


async def a_tower_gives_sight_to_one_side_on_the_ground(bot):
    tower = bot.watchtowers.closest_to(bot.game_info.map_center)
    afar = tower.position.towards(bot.game_info.map_center, 20)
    await bot.make(Type.OBSERVER, tower.position)
    assert not bot.is_visible(afar)
    start = await bot.find_placement(Type.SUPPLYDEPOT, tower.position + Point2((6, 0)))
    (await bot.make(Type.ZERGLING, start)).first.move(tower)
    await bot.wait(4)
    assert bot.is_visible(afar)
    await bot.make(Type.PROBE, bot.units(Type.ZERGLING).first.position.towards(tower, 0.1), THEM)
    assert not bot.is_visible(afar)


async def rocks_open_a_way_when_they_fall(bot):
    rocks = bot.destructables.filter(lambda each: "6x6" in each.name).closest_to(bot.start_location)
    ways = [Point2(way) * 5 for way in ((1, 0), (0, 1), (1, 1), (1, -1))]
    ends = [(rocks.position + way, rocks.position - way) for way in ways]
    near, far = next(pair for pair in ends if all(map(bot.in_pathing_grid, pair)))
    await bot.make(Type.OBSERVER, near)  # The rocks may be up a ramp.
    before = await bot.client.query_pathing(near, far)
    for zealot in await bot.make(Type.ZEALOT, near, number=2):
        zealot.attack(rocks)
    await bot.wait(4)
    assert 1800 < bot.destructables.by_tag(rocks.tag).health < 2000
    for immortal in await bot.make(Type.IMMORTAL, near, number=8):
        immortal.smart(rocks)
    await bot.wait(10)
    assert rocks.tag not in bot.destructables.tags
    assert bot.in_pathing_grid(rocks.position)
    assert await bot.client.query_pathing(near, far) < near.distance_to(far) + 2 < before


async def sight_blockers_hide_what_is_behind_them(bot):
    cells = bot.game_info.vision_blockers

    def in_open_line(cell):
        beside = (cell.offset((dx, dy)) for dx in (-1, 0, 1) for dy in (-1, 0, 1))
        return len(cells.intersection(beside)) >= 3 and not bot.watchtowers.closer_than(9, cell)

    ways = [Point2(way) for way in ((3, 0), (0, 3), (2, 2), (2, -2))]
    near, far = next(
        (cell.offset((0.5, 0.5)) + way, cell.offset((0.5, 0.5)) - way)
        for cell in sorted(filter(in_open_line, cells))
        for way in ways
        if bot.in_placement_grid(cell + way) and bot.in_placement_grid(cell - way)
    )
    await bot.make(Type.HIGHTEMPLAR, far, THEM)
    await bot.make(Type.INFESTOR, near)
    assert not bot.enemy_units
    assert not bot.is_visible(far)
    assert bot.is_visible(near.towards(far, -3))
    await bot.make(Type.OBSERVER, near)
    assert bot.enemy_units(Type.HIGHTEMPLAR)


async def a_reaper_jumps_into_the_main(bot):
    outside = bot.start_location.towards(bot.start_location + Point2((1, 0)), 24)
    (await bot.make(Type.REAPER, outside)).first.move(bot.start_location)
    await bot.wait(6)
    assert bot.units(Type.REAPER).first.distance_to(bot.start_location) < 8
    assert await bot.client.query_pathing(outside, bot.start_location) > 80


async def burnysc2_finds_the_bases_and_the_wall(bot):
    ramp, can_place = bot.main_base_ramp, bot.can_place_single
    wall = [(Type.BARRACKS, ramp.barracks_correct_placement)]
    wall += [(Type.SUPPLYDEPOT, place) for place in ramp.corner_depots]
    bases = [(Type.NEXUS, base) for base in bot.expansion_locations_list]
    assert ramp.top_center.distance_to(bot.start_location) < 25
    assert [place for kind, place in wall + bases if not await can_place(kind, place)] == [
        bot.start_location
    ]
    assert len(bases) >= 14


EVERYWHERE = (
    an_overlord_hides_on_a_pillar,
    a_tower_gives_sight_to_one_side_on_the_ground,
    rocks_open_a_way_when_they_fall,
    sight_blockers_hide_what_is_behind_them,
)


def survey(place, *scenes, seed=0):
    bot = Surveyor(*scenes)
    play(Bot(Race.Protoss, bot), map=place, seed=seed, minutes=2)
    assert bot.done == list(scenes)


@pytest.mark.parametrize("name", GENERATED_MAPS)
def test_a_generated_map_has_what_ladder_maps_have(name):
    survey(name, burnysc2_finds_the_bases_and_the_wall, *EVERYWHERE, a_reaper_jumps_into_the_main)


@pytest.mark.parametrize("name", GENERATED_MAPS)
def test_each_natural_is_overlooked_and_each_main_has_cliffs_that_bots_know_for_jumps(name):
    layout = load_map(name)
    land, heights = layout.walkable, layout.heights.astype(int)
    spots = overlord_spots(heights, land)
    # One cell wide, with the height changing by one level between its edges.
    jumps = land[:, :-2] & ~land[:, 1:-1] & land[:, 2:] & (abs(np.diff(heights)[:, 1:]) == 16)

    for start in layout.starts:
        natural = sorted(layout.bases, key=start.distance)[1]
        near = [x for y, x in np.argwhere(jumps) if Point2(start).distance_to((x, y)) < 21]
        assert Point2(natural).distance_to_closest(spots) < 18
        assert len(set(near)) == 2
    assert len(spots) == 14


@pytest.mark.parametrize("file", ["maps/AcropolisLE.sc2rec", "map-pickles/Oceanborn513AIE.xz"])
def test_they_work_on_real_maps_too(shared_data, file):
    has_towers = file.endswith("sc2rec")
    scenes = [s for s in EVERYWHERE if has_towers or "tower" not in s.__name__]

    survey(shared_data / file, *scenes)


@pytest.mark.parametrize(("name", "seed"), [("CactusValleyLE", 2), ("PersephoneAIE_v4", 1)])
def test_burnysc2s_analysis_works_on_a_pickle(shared_data, name, seed):
    file = shared_data / "map-pickles" / f"{name}.xz"

    survey(file, burnysc2_finds_the_bases_and_the_wall, seed=seed)
