"""`--game sc2`, with a relay in the place of the installed game."""

from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from s2clientprotocol import sc2api_pb2 as api

from bot.game.launchers import attached
from tests.bot.game.relay import REPLAY, Relay

SHORT = ("--game", "sc2", "--map", "Highlands", "--seed", "1", "--data", "data", "--json")
PLAY = ("play", *SHORT, "--max-minutes", "0.3")
MIDWAY = 100


@pytest.fixture
def through(warroom, simulator_url, monkeypatch):
    def run(relay, *arguments):
        @asynccontextmanager
        async def installed(map_name):
            async with relay.before(simulator_url) as url, attached(url, map_name) as connection:
                yield connection

        monkeypatch.setattr("bot.game.match.installed", installed)
        return warroom(*arguments)

    return run


class Skipping(Relay):
    async def answer(self, request, ask):
        if request.HasField("step"):
            request.step.count = 97
        return await super().answer(request, ask)


class Resultless(Relay):
    async def answer(self, request, ask):
        response = await super().answer(request, ask)
        if self.loop > MIDWAY:
            response.status = api.ended
        return response


class Dropping(Relay):
    def __init__(self, at):
        super().__init__()
        self._at = at

    async def answer(self, request, ask):
        if self.loop > MIDWAY and request.HasField(self._at):
            return None
        return await super().answer(request, ask)


def test_the_replay_is_saved_where_the_report_says(through):
    report = through(Relay(), *PLAY).json

    assert (report["game"], report["result"]) == ("sc2", "tie")
    assert list(Path("data/replays-played").iterdir()) == [Path(report["replay"])]
    assert Path(report["replay"]).read_bytes() == REPLAY


def test_a_coached_game_keeps_its_replay_for_a_review(through):
    report = through(Relay(), "coach", *SHORT, "--race", "zerg", "--max-minutes", "0.01").json

    assert Path(report["replay"]).read_bytes() == REPLAY


def test_skipped_loops_are_played_through(through):
    report = through(Skipping(), *PLAY).json

    assert (report["result"], report["loops"], report["ticks"]) == ("tie", 4 * 97, 5)
    assert report["notices"] == []


def test_a_game_with_no_result_is_unknown_and_keeps_its_replay(through):
    report = through(Resultless(), *PLAY).json

    assert report["result"] == "unknown"
    assert Path(report["replay"]).read_bytes() == REPLAY


@pytest.mark.parametrize("at", ["observation", "step"])
def test_a_connection_dropped_midway_gets_one_message(through, at):
    run = through(Dropping(at), *PLAY)

    assert (run.code, run.out) == ("Error: StarCraft II stopped before the game ended", "")


def test_a_connection_dropped_after_the_game_costs_only_the_replay(through):
    report = through(Dropping("save_replay"), *PLAY).json

    assert (report["result"], report["replay"]) == ("tie", None)


class OverAtOnce(Relay):
    async def answer(self, request, ask):
        response = await super().answer(request, ask)
        if response.HasField("observation"):
            response.observation.player_result.add(player_id=1, result=api.Defeat)
        return response


@pytest.mark.parametrize("command", [PLAY, ("coach", *SHORT, "--race", "zerg")])
def test_a_game_that_never_began_is_no_defeat(through, command):
    assert "ended before its first step" in through(OverAtOnce(), *command).code
