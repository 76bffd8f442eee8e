import pytest
from aiohttp import WSServerHandshakeError
from s2clientprotocol import common_pb2
from s2clientprotocol import sc2api_pb2 as api

from tests.sc2sim.api.wire import BOT, COMPUTER, joining


def map_played(client):
    client.ask(join_game=joining())
    return client.ask(game_info={}).game_info.map_name


@pytest.mark.parametrize("asked", ["AcropolisLE.SC2Map", r"Ladder2019\AcropolisLE.SC2Map"])
def test_a_map_stands_in_for_one_that_is_lacking(server, asked):
    client = server.connect()
    client.create(BOT, BOT, map=asked)
    assert server.news == ["The map Highlands stands in for AcropolisLE."]


def test_a_generated_map_is_found_by_its_file_name(server):
    client = server.connect()
    client.create(BOT, COMPUTER, map="Maps/Crossing.SC2Map")
    assert server.news == []
    assert map_played(client) == "Crossing"


def test_the_servers_map_is_played_whatever_is_asked_for(serve):
    server = serve(map="Lowlands")
    client = server.connect()
    client.create(BOT, COMPUTER, map="Crossing")
    assert server.news == ["The map Lowlands stands in for Crossing."]
    assert map_played(client) == "Lowlands"


def test_nothing_stands_in_unless_the_settings_say_so(serve):
    client = serve(stand_ins=False).connect()
    assert client.create(BOT, COMPUTER, map="Acropolis").error == 2  # InvalidMapPath
    assert client.create(BOT).error == api.ResponseCreateGame.InvalidPlayerSetup


def test_nothing_stands_in_for_a_recording_that_cannot_be_read(server, tmp_path):
    answer = server.connect().create(BOT, COMPUTER, map=str(tmp_path / "lost.sc2rec"))
    assert answer.error == api.ResponseCreateGame.InvalidMapPath
    assert "lost.sc2rec" in answer.error_details


@pytest.mark.parametrize(
    "players", [[], [COMPUTER, COMPUTER], [BOT] * 3, [BOT, {"type": api.Observer}]]
)
def test_players_that_cannot_be_seated_are_refused(server, players):
    assert server.connect().create(*players).error == api.ResponseCreateGame.InvalidPlayerSetup


def test_a_free_for_all_becomes_one_against_one(server):
    client = server.connect()
    client.create(COMPUTER, COMPUTER, BOT)
    client.ask(join_game=joining())
    players = client.ask(game_info={}).game_info.player_info
    assert [each.type for each in players] == [api.Participant, api.Computer]
    assert "A game of one against one stands in for one of 3 players." in server.news


def test_a_bot_that_only_joins_meets_the_default_opponent(serve):
    client = serve(players=1, race="Protoss", difficulty="Hard", workers=8).connect()
    client.ask(join_game=joining())
    opponent = client.ask(game_info={}).game_info.player_info[1]
    assert (opponent.race_requested, opponent.difficulty) == (common_pb2.Protoss, api.Hard)
    assert len(client.units("SCV")) == 8


def test_two_ladder_bots_meet_whatever_ports_they_give(serve):
    server = serve(players=2)
    first, second = server.connect(), server.connect()
    first.send(join_game=joining("Random", port=5))
    joined = [second.ask(join_game=joining("Zerg", port=9)), first.receive()]
    assert sorted(each.join_game.player_id for each in joined) == [1, 2]
    random = second.ask(game_info={}).game_info.player_info[joined[1].join_game.player_id - 1]
    assert not random.HasField("race_actual")


def test_a_guest_joins_the_host_whose_ports_it_gives(server):
    other = server.connect()
    other.create(BOT, BOT, map="Crossing")
    other.send(join_game=joining(port=7))
    _, guest = server.duel(port=8)
    assert guest.ask(game_info={}).game_info.map_name == "Highlands"


def test_a_game_can_be_restarted(bot):
    bot.step(50)
    assert not bot.ask(restart_game={}).error
    assert bot.look().observation.game_loop == 0


def test_a_web_page_cannot_connect(server):
    with pytest.raises(WSServerHandshakeError):
        server.connect(origin="http://example.test")
