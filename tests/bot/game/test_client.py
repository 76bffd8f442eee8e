import asyncio
import errno
from pathlib import Path

import pytest
from s2clientprotocol import sc2api_pb2 as api

from bot.game.client import NoResultError, TolerantClient


class Socket:
    def __init__(self, response):
        self._response = response

    async def send_bytes(self, _):
        pass

    async def receive_bytes(self):
        return self._response.SerializeToString()


def test_a_game_that_ends_with_no_result_says_so():
    ended = api.Response(status=api.ended, observation={"observation": {}})

    with pytest.raises(NoResultError):
        asyncio.run(TolerantClient(Socket(ended)).observation())


def test_a_replay_is_kept_if_the_game_gives_one(tmp_path):
    given = api.Response(status=api.ended, save_replay={"data": b"MPQ"})
    refused = api.Response(status=api.ended, error=["No replay"])

    for name, response in (("given", given), ("refused", refused)):
        asyncio.run(TolerantClient(Socket(response)).keep_replay(tmp_path / "played" / name))

    assert [(f.name, f.read_bytes()) for f in (tmp_path / "played").iterdir()] == [
        ("given", b"MPQ")
    ]


def test_a_replay_that_fails_to_be_written_leaves_no_part_of_itself(tmp_path, monkeypatch):
    def fill_the_disk(path, content):
        path.write_text("MP")
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    given = api.Response(status=api.ended, save_replay={"data": b"MPQ"})

    asyncio.run(TolerantClient(Socket(given)).keep_replay(tmp_path / "game.SC2Replay"))

    assert list(tmp_path.iterdir()) == []
