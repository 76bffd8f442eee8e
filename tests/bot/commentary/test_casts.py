"""Whole casts of made-up and real games."""

import pytest
from msgspec.structs import replace

from benchmarks.fact_checks import contradictions
from benchmarks.plain_reading import read_plainly
from bot.commentary.casting import cast_replay, cast_sentences
from bot.replay import Death, load
from protocol.clock import seconds
from protocol.commentary import Beat, Seat
from protocol.facts import Bases, Near
from protocol.geometry import Point
from tests.bot.replay.games import HOMES, NATURAL, MadeUp, at


def said(lines, beat):
    return [sentence.text for cue, sentence in lines if cue.kind is beat]


def test_a_raid_is_told_by_its_whole_toll():
    game = MadeUp()
    for second in range(49):
        game.me.loses("PROBE", 1, at(6, second), to="HELLION", pos=HOMES[1])

    calls = said(cast_sentences(game.replay()), Beat.WORKERS_LOST)

    assert 1 < len(calls) <= 4
    assert "49 Probes" in calls[-1]
    assert all("6:00" in call for call in calls)


def test_a_base_is_told_once_and_a_hall_without_minerals_is_none():
    game = MadeUp()
    game.me.builds("NEXUS", at(1), None, pos=NATURAL, death=Death(at(1, 40), NATURAL, 1))
    game.me.builds("NEXUS", at(3), at(4), pos=NATURAL)
    game.me.builds("NEXUS", at(5), at(6), pos=Point(30.0, 60.0))

    (call,) = said(cast_sentences(game.replay()), Beat.EXPANSION)

    assert "second base" in call


def test_the_narrator_follows_the_trades_and_a_large_gap_is_never_level():
    game = MadeUp(minutes=11)
    game.them.loses("THOR", 4, at(2), to="STALKER")
    game.me.loses("STALKER", 12, at(4), to="THOR")
    game.them.loses("THOR", 60, at(8), to="STALKER")
    game.me.loses("STALKER", 200, at(8), to="THOR")

    told = [cue for cue, _ in cast_sentences(game.replay()) if cue.kind.seat is Seat.NARRATOR]

    standings = [(cue.kind, str(cue.slots["margin"])) for cue in told if cue.kind != "new_phase"]
    assert standings[:3] == [("lead", "2,000"), ("level", "100"), ("swing", "5,100")]


def test_fights_at_the_same_time_have_one_outcome():
    game = MadeUp()
    game.me.loses("STALKER", 10, at(5), to="THOR", pos=HOMES[1])
    game.me.loses("STALKER", 10, at(5, 5), to="THOR", pos=HOMES[2])

    (outcome,) = said(cast_sentences(game.replay()), Beat.BATTLE_WON)

    assert "3,500" in outcome


@pytest.mark.parametrize(("attackers_workers", "calls"), [(20, 1), (38, 0)])
def test_an_attack_is_all_in_only_if_workers_were_given_up_for_it(attackers_workers, calls):
    game = MadeUp()
    game.me.shows(at(3), at(8), workers=40)
    game.them.shows(at(3), at(8), workers=attackers_workers)
    game.them.has("MARINE", 30, born=at(4))
    game.me.loses("STALKER", 3, at(5), to="MARINE", pos=HOMES[1])

    assert len(said(cast_sentences(game.replay()), Beat.ALL_IN)) == calls


class TestRealGames:
    @pytest.fixture
    def cast(self, shared_data):
        def cast(name, player=1):
            return cast_sentences(load(shared_data / "replays" / f"{name}.SC2Replay"), player)

        return cast

    def test_a_long_game_is_told_in_few_lines_and_with_its_worst_raid(self, cast):
        lines = cast("ladder/09f57a4ceec0")

        assert any("53 Probes" in text for text in said(lines, Beat.WORKERS_LOST))
        assert not [cue for cue, _ in lines if cue.kind is Beat.LEVEL and cue.loop > at(11)]
        assert len(lines) < 3 * seconds(lines[-1][0].loop) / 60

    def test_no_player_takes_the_same_base_twice(self, cast):
        cues = [cue for cue, _ in cast("odd/eight-worker-start-2", 2) if cue.kind is Beat.EXPANSION]

        taken = [(cue.slots["who"], str(cue.slots["nth"])) for cue in cues]
        assert len(set(taken)) == len(taken) > 3

    def test_an_all_in_that_became_a_base_race_is_called_as_both(self, cast):
        beats = [cue.kind for cue, _ in cast("ladder/7a908f7050b3")]

        assert beats.index(Beat.ALL_IN) < beats.index(Beat.BASE_RACE)

    def test_a_cannon_rush_is_cast_from_true_facts_and_false_ones_are_caught(self, shared_data):
        path = shared_data / "replays" / "ladder" / "1e171e8f04d8.SC2Replay"
        replay, reading = load(path), read_plainly(path)

        lines = cast_replay(replay, path).lines

        assert [(line.text, line.facts) for line in lines] == [
            (sentence.text, sentence.facts) for _, sentence in cast_sentences(replay)
        ]
        assert "Photon Cannon" in next(line.text for line in lines if line.beat is Beat.PROXY)
        facts = [fact for line in lines for fact in line.facts]
        assert list(contradictions(facts, reading, 1)) == []
        near, bases = (next(f for f in facts if isinstance(f, kind)) for kind in (Near, Bases))
        false = [replace(near, reach=1), replace(bases, places=(*bases.places, Point(1, 1)))]
        assert len(list(contradictions(false, reading, 1))) == 2
