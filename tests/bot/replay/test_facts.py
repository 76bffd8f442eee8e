import pytest
from msgspec import json
from msgspec.structs import replace

from benchmarks.fact_checks import contradictions
from benchmarks.plain_reading import read_plainly
from bot.replay import PlayerFacts, load, start_of
from protocol.facts import EVERYTHING, Sentence, Side, say
from protocol.game import Result
from tests.bot.replay.games import MadeUp, at


@pytest.fixture(scope="module")
def real(shared_data):
    path = shared_data / "replays/ladder/09f57a4ceec0.SC2Replay"
    return load(path), read_plainly(path)


def facts_about(player, side):
    facts = PlayerFacts(player, side)
    return [
        facts.figure("bank", at(9)),
        facts.had(("army",), at(10)),
        facts.had(("townhall", "LARVA"), at(4, 30), unfinished=True),
        facts.made(("army", "structures"), at(3), at(11)),
        facts.lost(EVERYTHING, at(6), at(12)),
        facts.lost_among(facts.losses[10:20]),
    ]


def test_facts_agree_with_a_plain_reading_and_false_ones_are_caught(real):
    replay, reading = real
    facts = facts_about(replay.player(1), Side.US) + facts_about(replay.player(2), Side.THEM)
    assert list(contradictions(facts, reading, 1)) == []
    for fact in facts:
        assert list(contradictions([replace(fact, value=fact.value + 1)], reading, 1))
        assert list(contradictions([fact], reading, 2))


def test_a_sentence_keeps_the_facts_that_it_quotes():
    game = MadeUp()
    game.me.loses("ZEALOT", 3, at(5), to="MARINE")
    game.me.loses("NEXUS", 1, at(5), to="MARINE")
    lost = PlayerFacts(game.replay().player(1), Side.US).lost(EVERYTHING, at(4), at(6))
    told = say("You lost {lost}", lost=lost) + say("by {lost.until}.", lost=lost)
    assert told == Sentence("You lost a Nexus and 3 Zealots by 6:00.", (lost,))
    assert json.decode(json.encode(told), type=Sentence) == told


def test_prices_are_those_of_the_replays_patch(shared_data):
    replay = load(shared_data / "replays/odd/eight-worker-start-2.SC2Replay")
    units = replay.player(1).patch.units
    assert [units[name].value for name in ("QUEEN", "IMMORTAL", "ULTRALISK")] == [175, 350, 475]
    assert start_of(replay, 1).price("QUEEN") == (175, 0)
    lives = [life for player in replay.players for life in player.lives]
    assert all(life.type_at(0) is units[life.kind] for life in lives if life.appeared)


@pytest.mark.parametrize("name", ["two-winners", "two-losers"])
def test_a_result_that_cannot_be_is_unknown(shared_data, name):
    replay = load(shared_data.parent / f"cases/{name}.SC2Replay")
    assert [player.result for player in replay.players] == [Result.UNKNOWN] * 2


@pytest.mark.parametrize(
    ("name", "ratings"),
    [
        ("09f57a4ceec0", [(165, 3820), (300, 3873)]),
        ("4fc7e511476b", [(603, None), (334, None)]),
        ("0d849b7430b6", [(None, None), (None, None)]),
    ],
)
def test_apm_and_mmr_are_read_where_a_replay_has_them(shared_data, name, ratings):
    replay = load(shared_data / f"replays/ladder/{name}.SC2Replay")
    assert [(player.apm, player.mmr) for player in replay.players] == ratings
