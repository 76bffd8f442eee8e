"""Map pickles and recordings, made here from what the simulator itself serves."""

import lzma
import os
import pickle
from collections import OrderedDict
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from s2clientprotocol import common_pb2, data_pb2, raw_pb2
from s2clientprotocol import sc2api_pb2 as api

from protocol.catalogue import Race
from protocol.geometry import Point
from sc2sim.api.game_data import game_data
from sc2sim.api.view import View
from sc2sim.game import Game
from sc2sim.maps import MapError, Recording, load_map, packed
from sc2sim.maps.fixtures import cells_of_rocks
from sc2sim.maps.pickles import LARGEST_PICKLE_MB
from sc2sim.opponents.side import Side
from sc2sim.seat import Seat

ORIGINAL = load_map("Lowlands")
OPEN_GROUND = {"x": 72, "y": 72}


@cache
def served():
    world = Game(ORIGINAL, (Race.TERRAN, Race.ZERG)).world
    view, frame = View(world, world.players[0]), api.ResponseObservation()
    view.observe(frame.observation)
    kinds = {fixture.kind.id: fixture.kind for fixture in ORIGINAL.fixtures}
    units = [unit for unit in game_data(kinds.values()).units if unit.attributes]
    info = api.ResponseGameInfo(map_name="Copy", start_raw=view.start_raw())
    info.player_info.extend(api.PlayerInfo(player_id=n, type=api.Participant) for n in (1, 2))
    return pickle.dumps([api.Response(data={"units": units}), api.Response(game_info=info), frame])


@pytest.fixture
def messages():
    return pickle.loads(served())


@pytest.fixture(scope="module")
def load(tmp_path_factory):
    path = tmp_path_factory.mktemp("maps") / "Copy.XZ"

    def load(content, pack=True):
        content = content if isinstance(content, bytes) else pickle.dumps(content)
        path.write_bytes(lzma.compress(content, preset=0) if pack else content)
        return load_map(str(path))

    return load


def add_neutral(messages, name, number, radius, attributes=(data_pb2.Structure,), **fields):
    messages[0].data.units.add(unit_id=number, name=name, attributes=attributes)
    messages[2].observation.raw_data.units.add(
        unit_type=number, alliance=raw_pb2.Neutral, radius=radius, pos=OPEN_GROUND, **fields
    )


def assert_is_the_original(layout):
    assert (layout.starts, layout.bases) == (ORIGINAL.starts, ORIGINAL.bases)
    assert {f.pos: f for f in layout.fixtures} == {f.pos: f for f in ORIGINAL.fixtures}
    for grid in ("walkable", "buildable", "heights"):
        assert (getattr(layout, grid) == getattr(ORIGINAL, grid)).all()


@pytest.mark.parametrize("protocol", [3, 4, 5])
def test_a_pickle_gives_back_the_map(load, messages, protocol):
    assert_is_the_original(load(pickle.dumps(messages, protocol)))


def test_a_tuple_of_bare_messages_from_a_module_with_no_package_does_too(load, messages):
    data, info, frame = messages
    content = pickle.dumps((data.data, info.game_info, api.Response(observation=frame)), 3)

    assert_is_the_original(load(content.replace(b"cs2clientprotocol.", b"c")))


def test_so_does_one_with_a_spare_town_hall(load, messages):
    units = messages[2].observation.raw_data.units
    spare = raw_pb2.Unit.FromString(units[0].SerializeToString())
    spare.pos.x += 6
    units.insert(0, spare)

    assert spare.radius > 2
    assert_is_the_original(load(messages))


def test_so_does_a_recording(messages, tmp_path):
    data, info, frame = messages
    path = tmp_path / "Copy.sc2rec"
    path.write_bytes(packed(Recording(data.data, info.game_info, frame.observation)))

    assert_is_the_original(load_map(str(path)))


def test_seeds_go_through_every_pair_of_four_starts_and_a_bot_is_not_told_which(load, messages):
    messages[1].game_info.start_raw.start_locations.extend(
        common_pb2.Point2D(x=x, y=y) for x, y in ((21.5, 122.5), (122.5, 21.5))
    )
    layout = load(messages)
    game = Game(layout, (Race.PROTOSS, Race.ZERG), seed=2)
    us, them = game.world.players
    told = [Point(each.x, each.y) for each in View(game.world, us).start_raw().start_locations]

    pairs = {layout.starts_for(seed) for seed in range(12)}
    assert pairs == {(a, b) for a in layout.starts for b in layout.starts if a != b}
    assert sorted(told) == sorted(set(layout.starts) - {us.start})
    assert Seat(game, 1).started().map.enemy_starts == tuple(told)
    assert Side(game.world, them).enemy_start == us.start


@pytest.mark.parametrize(
    ("name", "fields", "expected"),
    [
        ("MineralField450", {}, ("MINERALFIELD450", 10, 2)),
        ("RichMineralField", {"mineral_contents": 25}, ("RICHMINERALFIELD", 25, 2)),
        ("FutureMineralField", {}, ("MINERALFIELD", 1800, 2)),
        ("FutureGeyser", {}, ("VESPENEGEYSER", 2250, 9)),
        ("DestructibleIce4x4", {}, ("DESTRUCTIBLEICE4X4", 0, 16)),
        ("InhibitorZoneSmall", {}, ("INHIBITORZONESMALL", 0, 0)),
        ("FutureStatue", {}, None),
        ("Ursadon", {"attributes": ()}, None),
    ],
)
def test_neutral_things_go_by_name_whatever_their_number(load, messages, name, fields, expected):
    add_neutral(messages, name, 9000, 1.125, **fields)

    added = [f for f in load(messages).fixtures if f.pos == Point(**OPEN_GROUND)]

    assert [(f.kind.name, f.contents, len(f.cells)) for f in added] == [expected] * bool(expected)


@pytest.mark.parametrize(
    ("name", "inside", "outside"),
    [
        ("DESTRUCTIBLEROCKEX16X6", (2, 1), (2, 2)),
        ("DESTRUCTIBLEROCKEX12X4VERTICAL", (0, 1), (1, 0)),
        ("DESTRUCTIBLEICE2X6HORIZONTAL", (2, 0), (0, 1)),
        ("DESTRUCTIBLEROCKEX1HORIZONTALHUGE", (5, 1), (1, 2)),
        ("DESTRUCTIBLERAMPDIAGONALHUGEBLUR", (3, 3), (2, -3)),
        ("DESTRUCTIBLEICEDIAGONALHUGEULBR", (3, -4), (2, 2)),
    ],
)
def test_rocks_have_the_shape_that_their_name_tells(name, inside, outside):
    cells = cells_of_rocks(name, Point(0, 0))

    assert inside in cells
    assert outside not in cells


def test_a_pickle_that_would_call_something_is_refused_and_nothing_runs(load, messages, tmp_path):
    class MakesFolder:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "made"),)

    with pytest.raises(MapError, match=r"Copy.XZ is refused: it names '\w+\.mkdir'"):
        load([*messages[:2], MakesFolder()])
    assert not (tmp_path / "made").exists()


@pytest.mark.parametrize(
    "content",
    [
        pickle.dumps(OrderedDict()),
        b"cs2clientprotocol.sc2api_pb2\nDESCRIPTOR\n.",
        b"\x80\x04cs2clientprotocol.sc2api_pb2\nResponse.FromString\n.",
        b"cs2clientprotocol.other_pb2\nResponse\n.",
        b"(ibuiltins\ndict\n.",
    ],
)
def test_only_messages_may_be_named(load, content):
    with pytest.raises(MapError, match="a map holds only s2clientprotocol messages"):
        load(content)


def test_a_pickle_that_unpacks_past_the_limit_is_refused_unread(load):
    megabyte = lzma.compress(bytes(2**20), preset=0)

    with pytest.raises(MapError, match=f"unpacks to more than {LARGEST_PICKLE_MB} MB"):
        load(megabyte * 10_000, pack=False)


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"Nr\xff\xff\xff\x7f.",  # A slot two thousand million into the memo.
        b"})" + b"2\x86" * 100 + b"Ns.",  # A key whose hash would never be done.
        b"\x8e" + b"\xff" * 7 + b"\x0f.",  # Bytes that are not there.
        pickle.dumps([1, 2, 3]),
        pickle.dumps([api.Response()] * 3),
        pickle.dumps([api.Response] * 3),
    ],
    ids=range(7),
)
def test_a_pickle_of_something_else_gets_one_message(load, content):
    with pytest.raises(MapError, match=r"Copy\.XZ is not a readable map pickle"):
        load(content)


def test_so_does_a_file_that_is_cut_short_or_not_packed(load):
    for content in (lzma.compress(served(), preset=0)[:-200], served()):
        with pytest.raises(MapError, match=r"Copy\.XZ is not a readable map pickle"):
            load(content, pack=False)


@settings(max_examples=100, deadline=None, derandomize=True)
@given(st.integers(0, 130), st.binary(min_size=1, max_size=3))
def test_any_damage_to_the_steps_is_a_map_error(load, place, damage):
    content = pickle.dumps([api.Response(data={}), api.Response(game_info={}), api.Response()])

    with pytest.raises(MapError):
        load(content[:place] + damage + content[place + 1 :])


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda start, _: start.ClearField("start_locations"), "no start location"),
        (lambda start, _: setattr(start.pathing_grid, "bits_per_pixel", 8), "gave up in 2019"),
        (lambda start, _: setattr(start.terrain_height, "data", b"x"), "not of one size"),
        (lambda start, _: setattr(start.playable_area.p1, "x", 999), "not of one size"),
        (lambda start, _: setattr(start.start_locations[0], "x", -4), "over its edge"),
        (lambda _, units: setattr(units[-1].pos, "y", float("nan")), "over its edge"),
        (lambda _, units: units.extend([units[0]] * 2000), "more than 2,000 units"),
        (lambda _, units: units.__delitem__(slice(None)), "no units"),
    ],
)
def test_a_map_that_cannot_be_played_says_why(load, messages, damage, cause):
    damage(messages[1].game_info.start_raw, messages[2].observation.raw_data.units)

    with pytest.raises(MapError, match=f"cannot be played on: .*{cause}"):
        load(messages)
