import gzip
from math import inf

import numpy as np
import pytest
from s2clientprotocol import sc2api_pb2 as api
from sc2.game_info import GameInfo

from protocol.catalogue import UNITS, Race
from protocol.geometry import Point
from protocol.ids import GEYSER_IDS, MINERAL_IDS
from protocol.terrain import Terrain, find_bases
from sc2sim.api.view import View
from sc2sim.engine.placement import can_place
from sc2sim.game import Game
from sc2sim.launch import GENERATED_MAPS
from sc2sim.maps import MapError, load_map
from sc2sim.maps.generated import Base, resources_of


def check_playable(layout, seed=0):
    world = Game(layout, (Race.TERRAN, Race.TERRAN), seed=seed).world
    for player in world.players:
        enemy = world.enemy_of(player)
        assert 100 < world.paths.length(player.start, enemy.start, 0) < 220
        assert len(world.fields_near(player.halls[0])) == 8
        info = GameInfo(api.ResponseGameInfo(start_raw=View(world, player).start_raw()))
        ramps = [
            ramp for ramp in info._find_ramps_and_vision_blockers()[0] if len(ramp.upper) in (2, 5)
        ]
        ramp = min(ramps, key=lambda ramp: player.start.distance(ramp.top_center))
        wall = [("SUPPLYDEPOT", place) for place in ramp.corner_depots]
        for kind, place in [*wall, ("BARRACKS", ramp.barracks_in_middle)]:
            assert can_place(world, player, UNITS[kind], Point(*place))
            world.spawn(kind, player, Point(*place))
        assert world.paths.length(player.start, Point(*ramp.bottom_center), 0) == inf
        for unit in list(player.units.values())[-3:]:
            world.remove(unit)
    taken = [*layout.starts, *(tower.pos for tower in world.towers)]  # Altitude has two on bases.
    free = [base for base in layout.bases if min(map(base.distance, taken)) > 1]
    assert all(can_place(world, world.players[0], UNITS["COMMANDCENTER"], base) for base in free)
    return world


@pytest.mark.parametrize("name", GENERATED_MAPS)
def test_a_generated_map_is_fair_and_can_be_walled_with_burnysc2s_helpers(name):
    layout = load_map(name)
    world = check_playable(layout)

    assert (layout.walkable == layout.walkable[::-1, ::-1]).all()
    assert all(world.paths.length(layout.starts[0], base, 0) < inf for base in layout.bases)


@pytest.mark.parametrize("name", GENERATED_MAPS)
def test_a_bot_finds_the_bases_where_they_were_drawn(name):
    layout = load_map(name)
    grids = (np.packbits(grid).tobytes() for grid in (layout.walkable, layout.buildable))
    terrain = Terrain(*layout.walkable.shape, *grids, layout.heights.tobytes())
    minerals, geysers = (
        [fixture.pos for fixture in layout.fixtures if fixture.kind.id in ids]
        for ids in (MINERAL_IDS, GEYSER_IDS)
    )

    assert find_bases(terrain, minerals, geysers) == layout.bases


def test_a_wall_of_ordinary_fields_neither_moves_a_base_nor_makes_one():
    base = Base(Point(40.5, 40.5), (1, 1))
    land, fixtures = np.ones((96, 96), bool), list(resources_of(base))
    minerals = [each.pos for each in fixtures if each.kind.id in MINERAL_IDS]
    geysers = [each.pos for each in fixtures if each.kind.id in GEYSER_IDS]
    walls = [Point(32 - 2 * (n % 7), y + n // 7) for n in range(14) for y in (47.5, 80.5)]

    terrain = Terrain.of(land, land, land.astype(np.uint8))
    assert find_bases(terrain, minerals + walls, geysers) == (base.pos,)


def test_every_recorded_map_can_be_walled_and_expanded_on(shared_data):
    paths = [*shared_data.glob("maps/*.sc2rec"), *shared_data.glob("map-pickles/*.xz")]
    for layout in map(load_map, map(str, paths)):
        for seed in (0, 10)[: len(layout.starts) // 2]:  # Between them they use all four starts.
            check_playable(layout, seed)

    assert len(paths) == 12


def test_an_unknown_map_lists_the_known_ones():
    with pytest.raises(MapError, match=r"no map 'Atlantis'.*Highlands"):
        load_map("Atlantis")


@pytest.mark.parametrize("content", [b"", b"not a recording", gzip.compress(b"\xff" * 50, mtime=0)])
def test_a_file_that_is_no_recording_is_named(tmp_path, content):
    path = tmp_path / "broken.SC2REC"
    path.write_bytes(content)

    with pytest.raises(MapError, match=r"broken\.SC2REC is not a readable"):
        load_map(str(path))
