"""The same seed by both routes: direct, and through the server and burnysc2."""

from dataclasses import replace
from functools import partial

import msgspec
import pytest

from bot.game import direct, match
from bot.game.launchers import attached
from bot.game.options import Difficulty, GameError, Match, OpponentChoice, Runtime
from bot.game.room_config import room_config_for
from protocol.game import GameStarted, Result
from protocol.snapshot import Snapshot
from protocol.tick import Intents
from sc2sim.launch import simulator

RUSH = Match(
    opponent=OpponentChoice("zerg", "rush"),
    difficulty=Difficulty.HARD,
    map="Lowlands",
    max_minutes=3.5,
    runtime=Runtime.INLINE,
)


@pytest.fixture(scope="module")
def served():
    with simulator() as url:
        yield partial(match.play, launcher=partial(attached, url))


def config(game, advisors=None):
    return replace(room_config_for(game, advisors=advisors), ledger=None, logs=None)


def course(play, game, advisors=None):
    steps = []

    def observe(room):
        for kind in (GameStarted, Snapshot):
            room.subscribe(kind, lambda m: steps.append(msgspec.structs.replace(m, game="")))
        room.subscribe(Intents, lambda intents: steps.append(intents.commands))

    report = play(game, config(game, advisors), observe)
    return [*steps, (report.result, report.loops, report.map, report.advice)]


def test_an_advised_game_with_a_fight_goes_alike_order_for_order(served):
    steps = course(direct.play, RUSH)
    assert any(each.score.killed + each.score.lost for each in steps if isinstance(each, Snapshot))
    assert steps == course(served, RUSH)


@pytest.mark.parametrize("seed", [0, 5])
def test_a_random_opponent_is_drawn_alike_and_kept_secret(served, seed):
    game = Match(seed=seed, max_minutes=0.2, runtime=Runtime.INLINE)
    assert course(direct.play, game, "none") == course(served, game, "none")


@pytest.mark.parametrize("race", ["terran", "zerg", "random"])
def test_each_race_is_played_alike(served, race):
    game = Match(race=race, seed=4, max_minutes=0.4, runtime=Runtime.INLINE)
    steps = course(direct.play, game, "none")
    assert [each.race.lower() for each in steps if isinstance(each, GameStarted)] == [
        game.played_race
    ]
    assert steps == course(served, game, "none")


def test_a_game_that_is_left_early_has_no_result_and_one_at_its_limit_is_a_tie():
    game = Match(max_minutes=0.1)
    with direct.DirectMatch(game, config(game)) as played:
        played.run(30)
        assert (played.loop, played.over, played.report().result) == (33, False, Result.UNKNOWN)
        played.run()
    assert played.report().result is Result.TIE


def test_an_unknown_map_is_named():
    with pytest.raises(GameError, match="no map 'Atlantis'"):
        direct.DirectMatch(Match(map="Atlantis"), config(Match()))
