import asyncio
import time
from argparse import Namespace
from urllib.parse import urlsplit

import pytest
from s2clientprotocol import sc2api_pb2 as api
from sc2.ids.ability_id import AbilityId

from actors.plugins.economics import Economics
from actors.room import Room
from bot.ladder import ladder_bot
from protocol.game import Result
from protocol.playbook import OpponentRead, Read
from sc2sim.launch import ServerSettings, simulator
from tests.bot.game.relay import Relay, chat_in

RUSH, GUESS = Read("zerg_pool-first", confidence=0.9), Read("zerg_macro", confidence=0.2)


class WellScouted(Room):
    def start(self, start):
        super().start(start)
        for read in (GUESS, RUSH, RUSH):
            self.send(OpponentRead(0, read, game=self.game))


@pytest.fixture(scope="module")
def ladder():
    with simulator(ServerSettings(players=1, max_minutes=0.3)) as address:
        yield address


@pytest.fixture
def join(ladder, tmp_path, monkeypatch):
    async def through(relay):
        async with relay.before(ladder) as url:
            place = {"LadderServer": "127.0.0.1", "GamePort": urlsplit(url).port, "StartPort": None}
            return await ladder_bot.join(Namespace(**place, OpponentId="rival", RealTime=False))

    monkeypatch.chdir(tmp_path)
    return lambda relay: asyncio.run(through(relay))


def test_the_strategy_and_each_confident_read_are_tagged_once_and_in_private(join, monkeypatch):
    room = []
    monkeypatch.setattr(ladder_bot, "Room", lambda *a: room.append(WellScouted(*a)) or room[0])
    relay = Relay()

    assert join(relay) is Result.TIE

    [strategy] = room[0].summary.strategies
    tags = [f"Tag:{strategy.name.replace('-', '_')}", "Tag:zerg_pool_first"]
    assert sorted(each.message for each in relay.said) == sorted(tags)
    assert {each.channel for each in relay.said} == {api.ActionChat.Team}


class TooLateToChat(Relay):
    async def answer(self, request, ask):
        if chat_in(request):
            return api.Response(status=api.in_game, error=["Game has already ended"])
        return await super().answer(request, ask)


def test_a_tag_that_the_game_refuses_does_not_cost_the_result(join):
    assert join(TooLateToChat()) is Result.TIE


class HangingUp(Relay):
    """As a ladder does at its time limit, which this game is moved up to."""

    def __init__(self, at):
        super().__init__()
        self._ahead = at - 33

    async def answer(self, request, ask):
        if self.loop >= 33 and request.HasField("step"):
            return None
        response = await super().answer(request, ask)
        if response.HasField("observation"):
            response.observation.observation.game_loop += self._ahead
        return response


@pytest.mark.parametrize(("loop", "result"), [(80_641, Result.TIE), (40_000, Result.UNKNOWN)])
def test_a_hang_up_is_a_tie_only_at_the_time_limit(join, loop, result):
    assert join(HangingUp(loop)) is result


def test_the_orders_of_a_slow_plugin_are_given(join, monkeypatch):
    usual = Economics.play

    def dawdle(self, turn):
        time.sleep(0.6 if turn.snapshot.loop == 0 else 0)
        return usual(self, turn)

    monkeypatch.setattr(Economics, "play", dawdle)
    relay = Relay()

    join(relay)

    first = [order.ability_id for loop, order in relay.orders if loop == 0]
    assert AbilityId.NEXUSTRAIN_PROBE.value in first
