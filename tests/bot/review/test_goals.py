import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import json

from bot.review.goal_metrics import GOAL_METRICS
from bot.review.goals import goal_for, score
from bot.review.report import Aim, Habit, PracticeGoal
from bot.review.reviewer import prepared, review
from protocol.catalogue import Race
from tests.bot.replay.games import MadeUp, at


def review_of(made_up):
    return review(made_up.replay(), 1, *prepared())


@pytest.fixture(scope="module")
def quiet():
    return review_of(MadeUp())


@given(st.sampled_from(sorted(GOAL_METRICS)), st.integers(1, at(8)))
def test_no_goal_is_one_that_its_own_game_met(quiet, measure, loop):
    goal = goal_for(quiet, [(Habit.UNITS, Aim(measure, loop, ("STALKER",)))])
    assert score(goal, quiet).met is False


def test_a_goal_to_make_units_is_met_by_making_them_when_they_are_called_for(quiet):
    goal = goal_for(
        quiet, [(Habit.UNITS, Aim("made", at(6), ("STALKER", "PHOENIX"), 3, "BANSHEE"))]
    )
    assert goal.text == "If they go for Banshees, make 3 Stalkers or Phoenixes by 6:00."
    game = MadeUp()
    assert score(goal, review_of(game)).text == "Not scored: they made no Banshees."
    game.them.has("BANSHEE", born=at(5))
    game.me.has("STALKER", 2, born=at(5))
    game.me.has("PHOENIX", born=at(6, 10))
    assert score(goal, review_of(game)).met is False
    game.me.has("PHOENIX", born=at(5))
    assert score(goal, review_of(game)).met is True


@pytest.mark.parametrize(
    "habit", ["supply", "workers", "expanding", "spending", "mules", "fights", "raids"]
)
def test_a_goal_that_the_first_release_stored_is_still_scored(habit):
    stored = {"target": 1, "was": 9, "text": "", "loop": at(5), "starting_workers": 12}
    goal = json.decode(json.encode({"habit": habit, **stored}), type=PracticeGoal)
    game = MadeUp(Race.TERRAN)
    game.me.morphs(game.me.hall, at(2), "ORBITALCOMMAND")
    assert score(goal, review_of(game)).met is (habit not in ("mules", "spending"))
