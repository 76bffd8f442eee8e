import gzip

import pytest
from s2clientprotocol import raw_pb2
from s2clientprotocol import sc2api_pb2 as api
from sc2.ids.ability_id import AbilityId
from sc2.ids.unit_typeid import UnitTypeId
from sc2.ids.upgrade_id import UpgradeId

from actors.testing import GAME
from protocol.catalogue import UNKNOWN, Category
from protocol.geometry import Point
from protocol.observation import snapshot_of, start_of
from sc2sim.maps.recording import RecordingError, read_recording

FROM_A_LATER_PATCH = 999_999


def seen(*units, upgrades=()):
    raw = raw_pb2.ObservationRaw(units=units, player=raw_pb2.PlayerRaw(upgrade_ids=upgrades))
    return snapshot_of(api.Observation(game_loop=5, raw_data=raw), game=GAME)


def raw(kind, alliance=raw_pb2.Self, **fields):
    usual = {"tag": 1, "build_progress": 1, "display_type": raw_pb2.Visible}
    return raw_pb2.Unit(unit_type=getattr(kind, "value", kind), alliance=alliance, **usual | fields)


def test_ids_from_a_later_patch_become_unknown():
    order = raw_pb2.UnitOrder(ability_id=FROM_A_LATER_PATCH)
    novelty = raw(FROM_A_LATER_PATCH, orders=[order], buff_ids=[FROM_A_LATER_PATCH])

    state = seen(novelty, upgrades=[FROM_A_LATER_PATCH, UpgradeId.CHARGE.value])

    (unit,) = state.own
    assert (unit.type, unit.orders[0].ability, unit.buffs) == (UNKNOWN, "UNKNOWN", ("UNKNOWN",))
    assert state.upgrades == ("CHARGE",)
    assert state.started()["CHARGE"] == 1


def test_blips_and_placeholders_are_not_units():
    blip = raw(UnitTypeId.MARINE, raw_pb2.Enemy, is_blip=True)
    planned = raw(UnitTypeId.PYLON, display_type=raw_pb2.Placeholder)

    state = seen(blip, planned)

    assert (state.own, state.enemy) == ((), ())


def test_fog_and_cloak_are_marked():
    state = seen(
        raw(UnitTypeId.BARRACKS, raw_pb2.Enemy, display_type=raw_pb2.Snapshot),
        raw(UnitTypeId.BANSHEE, raw_pb2.Enemy, cloak=raw_pb2.Cloaked),
        raw(UnitTypeId.MINERALFIELD, raw_pb2.Neutral, display_type=raw_pb2.Snapshot),
    )

    assert [(each.fogged, each.hidden) for each in state.enemy] == [(True, False), (False, True)]
    assert state.resources[0].remaining is None


def test_an_order_to_build_counts_as_started_once():
    site = {"x": 20, "y": 20}
    order = raw_pb2.UnitOrder(
        ability_id=AbilityId.TERRANBUILD_SUPPLYDEPOT.value, target_world_space_pos=site
    )
    builder = raw(UnitTypeId.SCV, orders=[order])
    depot = raw(UnitTypeId.SUPPLYDEPOT, pos=site, build_progress=0.5)

    assert seen(builder).own[0].orders[0].target == Point(20, 20)
    assert seen(builder).started()["SUPPLYDEPOT"] == 1
    assert seen(builder, depot).started()["SUPPLYDEPOT"] == 1


def test_on_a_real_map_each_start_is_one_of_the_bases(shared_data):
    data, info, frame = read_recording(shared_data / "maps" / "BerlingradAIE.sc2rec")

    start, state = start_of(data, info, frame, game=GAME), snapshot_of(frame, game=GAME)

    assert {start.map.start, *start.map.enemy_starts} <= set(start.map.bases)
    assert len(state.ours(Category.WORKER)) == state.workers == 12


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"not gzip",
        gzip.compress(b"\xff\xff\xff\xff", mtime=0),
        gzip.compress(b"\0" * 12, mtime=0),
    ],
)
def test_a_file_that_is_no_recording_is_refused_by_name(tmp_path, content):
    path = tmp_path / "odd.sc2rec"
    path.write_bytes(content)

    with pytest.raises(RecordingError, match=r"odd\.sc2rec"):
        read_recording(path)
