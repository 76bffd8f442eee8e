from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from actors.opponent.classifier_models import load_classifiers
from bot.training.comparison import FEWEST_HELD_OUT, compare, held_out
from bot.training.corpus import TrainingGame, game_of
from tests.bot.training.games import game


@given(size=st.integers(20, 60), seen=st.sets(st.integers(0, 70)), all_seen=st.booleans())
def test_old_games_are_held_out_only_when_new_ones_are_too_few(size, seen, all_seen):
    games = [TrainingGame(number, (), None, True) for number in range(size)]
    seen |= set(range(2, size)) if all_seen else set()

    held = {each.fingerprint for each in held_out(games, seen)}

    if len(set(range(size)) - seen) >= FEWEST_HELD_OUT:
        assert not held & seen
    elif max(seen) < size:
        assert not held
        return
    assert FEWEST_HELD_OUT <= len(held) <= size / 4


@pytest.fixture(scope="module")
def packaged():
    return load_classifiers()


@pytest.fixture(scope="module")
def games(packaged):
    return [game_of(packaged.playbook, game(seed).replay()) for seed in range(4)]


def test_a_set_is_no_worse_than_itself(packaged, games):
    comparison = compare(packaged, packaged, games)

    assert comparison.worse == ()
    assert comparison.old == comparison.new


def test_a_set_that_reads_builds_wrongly_is_worse(packaged, games):
    blind = replace(packaged, playbook=type(packaged.playbook)([]))

    assert compare(packaged, blind, games).worse == ("name fewer builds rightly",)


def test_a_set_that_lacks_a_race_is_worse_even_if_no_game_shows_it(packaged, games):
    models = {name: model for name, model in packaged.models.items() if name[0] != "z"}

    assert "lack a race" in compare(packaged, replace(packaged, models=models), games).worse[0]
