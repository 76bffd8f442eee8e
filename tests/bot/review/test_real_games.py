"""Ladder games of which a review once said something false or useless."""

from functools import cache

import pytest
from msgspec.structs import replace

from benchmarks.plain_reading import read_plainly
from benchmarks.review_sweep import faults
from bot.replay import load
from bot.review.game import ReviewedGame
from bot.review.mistakes.bank import floating_bank
from bot.review.mistakes.bases import late_bases
from bot.review.reviewer import prepared, review


@pytest.fixture(scope="module")
def ladder(shared_data):
    return cache(lambda name: load(shared_data / f"replays/ladder/{name}.SC2Replay"))


def test_a_defeat_with_no_great_fight_has_a_cause(ladder):
    cause = review(ladder("90b786b26b2b"), 1, *prepared()).mistakes[0]
    assert cause.habit in ("army", "units")


def test_supply_blocks_count_however_early_the_game_went_wrong(ladder):
    mistakes = review(ladder("8be891e918ed"), 2, *prepared()).mistakes
    assert any("blocked for about 193 s" in each.evidence for each in mistakes)


@pytest.mark.parametrize("name", ["239d35376071", "350cb822ce16"])
def test_no_town_hall_was_started_in_a_stretch_without_one(ladder, name):
    game = ReviewedGame(ladder(name), 1)
    late = late_bases(game)
    begun = [hall.appeared for hall in game.us.lives("townhall")]
    assert late is None or not any(late.loop <= loop <= late.end for loop in begun)
    assert late is None or ("no other" in late.evidence.text) == (max(begun) < late.loop)


@pytest.mark.parametrize("name", ["1e171e8f04d8", "454a574c3f85"])
def test_injects_are_blamed_only_where_there_were_some_to_miss(ladder, name):
    unspent = floating_bank(ReviewedGame(ladder(name), 2))
    assert "inject" not in (unspent.evidence + unspent.instead).text


def test_a_goal_counts_lost_workers_as_its_mistake_does(ladder):
    report = review(ladder("c18dbabc0392"), 2, *prepared())
    assert f"you lost {report.goal.was} Drones" in report.mistakes[0].evidence


@pytest.mark.parametrize(
    ("name", "player", "title"),
    [
        ("c478acc589e2", 1, "Your all-in did too little"),  # Of 21 SCVs, which were brought along.
        ("b15a192659ca", 1, "Your all-in did too little"),
        ("b6a62386578a", 1, "An attack that had to work"),
    ],
)
def test_an_attack_that_the_economy_was_given_up_for_is_not_told_as_poor_macro(
    ladder, name, player, title
):
    assert review(ladder(name), player, *prepared()).mistakes[0].title == title


def test_a_player_who_won_with_an_all_in_is_not_told_to_make_workers(ladder):
    assert review(ladder("9eacb378e6d9"), 1, *prepared()).mistakes == ()


def test_the_fact_that_a_sentence_rests_on_can_be_found_false(shared_data, ladder):
    reading = read_plainly(shared_data / "replays/ladder/c18dbabc0392.SC2Replay")
    report = review(ladder("c18dbabc0392"), 2, *prepared())
    assert list(faults("", report, reading)) == []
    [first, *_] = report.mistakes
    boast = replace(first, evidence=f"{first.evidence} You had 77 Queens.")
    assert "no fact holds ['77']" in next(faults("", replace(report, mistakes=(boast,)), reading))
    assert list(faults("", replace(report, player=1), reading))


@pytest.mark.parametrize(
    ("name", "player"),
    [
        ("asus-rog/0cd9c4759e12", 2),  # Marines that were dated too early overstated supply.
        ("blizzcon/56a74219302e", 2),  # A cocoon that died abroad was a Zergling lost at home.
    ],
)
def test_no_fact_contradicts_a_game_in_which_one_did(shared_data, name, player):
    path = shared_data / f"replays/pro/{name}.SC2Replay"
    assert list(faults("", review(load(path), player, *prepared()), read_plainly(path))) == []
