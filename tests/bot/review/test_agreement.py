"""Given the same game, the coach and the review ask for the same things."""

import re

import pytest

from bot.review.advice import coach_room_config, coached
from bot.review.game import ReviewedGame
from bot.review.mistakes.bank import floating_bank
from bot.review.mistakes.supply import blocked_supply
from protocol.coaching import Topic
from tests.bot.replay.games import MadeUp, at, blocked


def coach_on(game, *topics):
    ended, _ = coached(game.replay(), 1, coach_room_config())
    return [each.command for each in ended if each.command.topic in topics]


def review_on(game, finder):
    finding = finder(ReviewedGame(game.replay(), 1))
    return finding and finding.mistake().instead


def earning(income, game):
    game.me.has("PYLON")
    game.me.has("GATEWAY")
    game.me.shows(0, at(60), mineral_income=income)
    return game


@pytest.mark.parametrize(("income", "pylons"), [(1200, "a Pylon"), (2800, "2 Pylons")])
def test_both_start_as_many_pylons_and_at_the_same_margin(income, pylons):
    game = earning(income, blocked(minutes=5))
    instead = review_on(game, blocked_supply)
    assert f"start {pylons}" in instead
    assert f"Build {pylons}" in coach_on(game, Topic.SUPPLY)[0].text

    margin = int(re.search(r"fewer than (\d+)", instead)[1])
    for free, is_advised in ((margin - 1, True), (margin, False)):
        game = earning(income, MadeUp(minutes=6))
        game.me.shows(at(4), at(5), supply_made=60.0, supply_used=60.0 - free)
        assert bool(coach_on(game, Topic.SUPPLY)) is is_advised


@pytest.mark.parametrize(("minerals", "gateways"), [(620, None), (900, "3 Gateways")])
def test_both_fault_the_same_bank_and_add_as_much_production(minerals, gateways):
    game = earning(1500, MadeUp(minutes=5))
    game.me.has("GATEWAY")
    game.me.shows(at(3), at(4, 30), minerals=minerals)
    instead, said = review_on(game, floating_bank), coach_on(game, Topic.PRODUCTION, Topic.SPEND)
    if gateways:
        assert f"Add {gateways}" in instead
        assert f"Build {gateways}" in said[0].text
    else:
        assert (instead, said) == (None, [])
