"""How games move on and end, whatever their clients do."""

import time

import pytest
from s2clientprotocol import sc2api_pb2 as api

from protocol.clock import seconds
from sc2sim.game import Game
from tests.sc2sim.api.wire import joining

FOR_EVER = 2**32 - 1


def outcomes(server):
    return [side.outcome for side in server.last_report().sides]


def test_two_bots_move_in_step(server):
    host, guest = server.duel()
    host.send(step={"count": 8})
    assert guest.look().observation.game_loop == 0
    assert guest.step(4).step.simulation_loop == 4
    assert guest.step(4).step.simulation_loop == 8
    assert host.receive().step.simulation_loop == 8


def test_a_tie_is_called_at_the_limit(serve):
    bot = serve(max_minutes=0.1).solo()
    assert bot.step(FOR_EVER).step.simulation_loop == 134
    assert bot.results() == ["Tie", "Tie"]


def test_the_end_is_told_no_sooner_than_the_result(bot):
    assert bot.debug(end_game={"end_result": "DeclareVictory"}).status == api.in_game
    assert bot.ask(observation={}).status == api.ended
    assert bot.results() == ["Victory", "Defeat"]
    assert bot.ask(action={}).error == ["Game has already ended"]


def test_a_real_time_game_waits_for_the_clock_and_cannot_be_stepped(server):
    began = time.monotonic()
    bot = server.solo(realtime=True)
    assert bot.look(game_loop=5).observation.game_loop >= 5
    assert time.monotonic() - began >= seconds(5)
    assert bot.step().error == ["A real-time game cannot be stepped"]


@pytest.mark.parametrize("realtime", [True, False])
def test_a_game_off_the_clock_goes_just_as_far_as_the_frame_asked_for(serve, realtime):
    bot = serve(fast=True).solo(realtime=realtime)
    assert [bot.look(game_loop=loop).observation.game_loop for loop in (0, 2000)] == [0, 2000]


@pytest.mark.parametrize("last_words", [{"ping": {}}, {"step": {"count": FOR_EVER}}])
def test_a_vanished_bot_ends_its_own_game_and_no_other(server, last_words):
    doomed, other = server.solo(), server.solo()
    doomed.send(**last_words)
    other.step()
    doomed.vanish()
    assert outcomes(server) == ["lost its connection", "victory"]
    assert other.step().step.simulation_loop == 2


@pytest.mark.parametrize("waiting", [True, False])
def test_a_bot_wins_when_the_other_vanishes(server, waiting):
    host, guest = server.duel()
    if waiting:
        host.send(step={"count": 8})
    guest.vanish()
    if not waiting:
        host.send(step={"count": 8})
    assert not host.receive().error
    assert host.results() == ["Victory", "Defeat"]
    host.ask(leave_game={})
    assert outcomes(server) == ["victory", "lost its connection"]


def test_a_real_time_wait_ends_when_the_other_vanishes(server):
    host, guest = server.duel(realtime=True)
    guest.send(observation={"game_loop": FOR_EVER})
    host.vanish()
    assert [each.result for each in guest.receive().observation.player_result] == [2, 1]


def test_bots_that_stop_at_the_same_loop_both_leave_unbeaten(server):
    host, guest = server.duel()
    host.ask(leave_game={})
    assert guest.results() == []
    guest.ask(leave_game={})
    assert outcomes(server) == ["left the game"] * 2


def test_a_bot_that_vanishes_while_waiting_holds_no_place(serve):
    server = serve(players=2)
    ghost = server.connect()
    ghost.send(join_game=joining())
    first, second = server.connect(), server.connect()
    ghost.vanish()
    first.ask(ping={})
    first.send(join_game=joining())
    second.ask(join_game=joining())
    assert not first.receive().error
    assert first.results() == second.results() == []


@pytest.mark.parametrize(
    "garbage",
    [b"\xff\xff\xff", b"GET / HTTP/1.1", b"\x5a\x08\x0a\x06\x32\x04\x12\x02\xff\xfe"],
    ids=["truncated", "another protocol", "chat that is not UTF-8"],
)
def test_a_malformed_request_loses_the_game(server, garbage):
    host, guest = server.duel()
    guest.send_bytes(garbage)
    assert guest.receive().error == ["The request is not a message of the API"]
    host.step()
    host.ask(quit={})
    assert outcomes(server) == ["victory", "sent a malformed request"]


def test_a_text_frame_is_malformed(server, bot):
    server.wait(bot.socket.send_str("hello"))
    assert bot.receive().status == api.quit
    assert outcomes(server)[0] == "sent a malformed request"


def test_a_fault_in_the_engine_is_owned_up_to_and_the_server_goes_on(server, bot, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Game, "run", lambda *_: 1 / 0)
        assert bot.step().error[0].startswith("The simulator failed: ZeroDivisionError")
    assert outcomes(server)[0] == "was cut off by a fault in the simulator"
    assert server.solo().step().step.simulation_loop == 1


@pytest.mark.parametrize("kind", ["step", "observation", "action", "query", "data", "debug"])
def test_a_request_before_any_game_is_an_error_and_no_more(server, kind):
    client = server.connect()
    assert client.ask(**{kind: {}}).error == ["A game has not been started yet"]
    assert client.ask(ping={}, id=7).id == 7
