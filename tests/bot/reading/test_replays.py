import numpy as np
import pytest

from actors.opponent.build_tracker import BuildTracker
from actors.opponent.classifier_models import load_classifiers, playbook_in
from actors.opponent.observed_build import ObservedBuild
from actors.plugins.scouting import Scouting
from bot.reading.clues import clues_of
from bot.reading.opponent import reads_of
from bot.reading.winning import turning_points, win_curve
from bot.replay import load, snapshots, start_of
from bot.training.corpus import game_of
from bot.training.scoring import half_seen
from protocol.catalogue import UNITS, Race
from protocol.tick import Situation, Turn
from tests.bot.replay.games import NATURAL, MadeUp, at


@pytest.fixture(scope="module")
def real_games(shared_data):
    return [load(path) for path in sorted((shared_data / "replays/pro/blizzcon").iterdir())[:6]]


def a_lost_fight():
    game = MadeUp(minutes=9)
    for side in (game.me, game.them):
        side.shows(0, at(9), army=2000, economy=3000, technology=1500)
    game.me.loses("STALKER", 10, at(6), to="MARAUDER")
    game.them.loses("MARINE", 2, at(6), to="STALKER")
    game.me.shows(at(6), at(10), army=250, economy=3000, technology=1500)
    game.them.shows(at(6), at(10), army=1900, economy=3000, technology=1500, killed=1750)
    game.them.builds("BARRACKS", at(0, 40), at(1, 26), pos=NATURAL)
    return game.replay()


def assert_cutting_changes_nothing(replay, minute):
    classifiers, cut = load_classifiers(), replay.until(at(minute))
    curve = win_curve(cut, 1, classifiers)
    end = min(at(minute), replay.players[0].samples[-1].loop)
    assert curve[-1].loop >= end - at(0, 30)
    assert win_curve(replay, 1, classifiers)[: len(curve)] == curve
    whole, short = (game_of(classifiers.playbook, game).builds[1] for game in (replay, cut))
    assert half_seen(whole, at(minute)) == half_seen(short, at(minute))


@pytest.mark.parametrize("minute", [3, 5, 7])
def test_cutting_a_game_short_changes_nothing_before_the_cut(minute):
    assert_cutting_changes_nothing(a_lost_fight(), minute)


@pytest.mark.parametrize("minute", [3, 4, 5, 8, 13])
def test_cutting_a_real_game_short_changes_nothing_before_the_cut(real_games, minute):
    for replay in real_games:
        assert_cutting_changes_nothing(replay, minute)


def test_watching_a_real_game_live_gives_the_build_that_training_had(real_games):
    for replay in real_games:
        start, them = start_of(replay, 1), replay.opponent(1)
        scouting, tracker = Scouting(start), BuildTracker(them.race, start.map)
        for now in snapshots(replay, 1, at=range(0, at(3) + 1, 8)):
            tracker.note(Situation(now, scouting.play(Turn(now, game="")), game=""))
        trained = ObservedBuild(them.race, [c for c in clues_of(replay, them) if c.loop <= at(3)])

        assert tracker.observed.loops.keys() == trained.loops.keys()
        for kind in trained.loops.keys() & UNITS.keys() - {"DRONE"}:
            assert np.allclose(tracker.observed.loops[kind], trained.loops[kind], atol=8), kind


def test_a_review_reads_the_opponent_and_gives_the_players_counter():
    read = dict(reads_of(a_lost_fight(), 1, playbook_in()))[at(4)]
    assert read.archetype == "terran_proxy_barracks"
    assert UNITS[read.counter.build].race is Race.PROTOSS


def test_the_curve_starts_even_and_is_the_mirror_of_the_opponents():
    replay = a_lost_fight()
    mine, theirs = (
        [each.p for each in win_curve(replay, seat, load_classifiers())] for seat in (1, 2)
    )
    assert mine[0] == pytest.approx(0.5, abs=0.06)
    assert np.allclose(np.add(mine, theirs), 1, atol=0.002)


def test_the_turning_point_is_the_fight_and_is_named_from_each_side():
    replay = a_lost_fight()
    (mine,), (theirs,) = (
        turning_points(replay, seat, win_curve(replay, seat, load_classifiers())) for seat in (1, 2)
    )
    assert mine.loop < at(6) <= mine.end
    assert mine.after < mine.before - 0.2
    assert mine.text == "You lost 10 Stalkers for 2 Marines."
    assert theirs.text == "They lost 10 Stalkers for 2 Marines."
