import asyncio

import pytest
from s2clientprotocol import raw_pb2
from s2clientprotocol import sc2api_pb2 as api
from sc2.ids.unit_typeid import UnitTypeId
from sc2.ids.upgrade_id import UpgradeId

from bot.game.client import NoResultError, TolerantClient

NEW = 999_999


class Socket:
    def __init__(self, response):
        self._response = response

    async def send_bytes(self, _):
        pass

    async def receive_bytes(self):
        return self._response.SerializeToString()


def observe(status, **raw_data):
    response = api.Response(status=status, observation={"observation": {"raw_data": raw_data}})
    seen = asyncio.run(TolerantClient(Socket(response)).observation())
    return seen.observation.observation.raw_data


def test_only_what_burnysc2_would_raise_on_is_taken_out():
    probe = raw_pb2.Unit(unit_type=UnitTypeId.PROBE.value, alliance=raw_pb2.Self)
    ours, theirs = (raw_pb2.Unit(unit_type=NEW, alliance=side) for side in ("Self", "Enemy"))
    upgrades = {"upgrade_ids": [NEW, UpgradeId.CHARGE.value]}

    seen = observe(api.in_game, units=[probe, ours, theirs], player=upgrades)

    assert list(seen.units) == [probe, theirs]
    assert list(seen.player.upgrade_ids) == [UpgradeId.CHARGE.value]


def test_a_game_that_ends_with_no_result_says_so():
    with pytest.raises(NoResultError):
        observe(api.ended)


def test_a_replay_is_kept_if_the_game_gives_one(tmp_path):
    given = api.Response(status=api.ended, save_replay={"data": b"MPQ"})
    refused = api.Response(status=api.ended, error=["No replay"])

    for name, response in (("given", given), ("refused", refused)):
        asyncio.run(TolerantClient(Socket(response)).keep_replay(tmp_path / "played" / name))

    assert [(f.name, f.read_bytes()) for f in (tmp_path / "played").iterdir()] == [
        ("given", b"MPQ")
    ]
