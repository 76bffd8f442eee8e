"""The coach over replays: its lines and what came next are true of the game."""

import pytest
from msgspec import json, structs
from msgspec.structs import replace

from benchmarks.fact_checks import contradictions
from benchmarks.plain_reading import read_plainly
from bot.replay import load, start_of
from bot.review.advice import advice_of, coach_room_config, coached
from bot.review.game import ReviewedGame
from protocol.advice import Directive
from protocol.catalogue import Race
from protocol.coaching import CoachCommand, Topic
from protocol.facts import EVERYTHING, LostAtHome, Observed, Seen, Side, Started, UnderWay
from protocol.moments import Phase
from protocol.playbook import Read, Style
from tests.actors.coach.samples import command
from tests.bot.replay.games import HOMES, MadeUp, at, blocked

MINES = Read(
    "mine",
    "Bio mine",
    0.9,
    phase=Phase.MID_GAME,
    style=Style.PRESSURE,
    counter=Directive(units=("OVERSEER",)),
)


def advice_in(replay, player=1, reads=()):
    ended, notices = coached(replay, player, coach_room_config(), reads)
    assert notices == []
    game = ReviewedGame(replay, player)
    return [advice_of(game, each) for each in ended]


@pytest.fixture(scope="module")
def tank_push(shared_data):
    path = shared_data / "replays/ladder/ef62e8d67d91.SC2Replay"
    return advice_in(load(path), 2, [(at(7), MINES)]), read_plainly(path)


def test_no_drones_or_upgrades_are_advised_while_tanks_kill_the_hatchery(tank_push):
    during = [each.text for each in tank_push[0] if at(5, 42) <= each.loop <= at(6, 30)]
    assert not any("Drone is being made" in text or "Research" in text for text in during)


def test_one_overseer_is_asked_for(tank_push):
    texts = [each.text for each in tank_push[0] if "Bio mine" in each.text]
    assert texts
    assert all("Morph an Overseer" in text for text in texts)


def test_an_opening_is_not_answered_once_it_is_over(shared_data):
    replay = load(shared_data / "replays/ladder/ef62e8d67d91.SC2Replay")
    advice = advice_in(replay, 2, [(at(7), structs.replace(MINES, phase=Phase.OPENING))])
    assert not any("Bio mine" in each.text for each in advice)


def test_no_inject_is_advised_without_a_pool(shared_data):
    advice = advice_in(load(shared_data / "replays/ladder/454a574c3f85.SC2Replay"), 2)
    assert not any("inject" in each.text.lower() for each in advice)


def test_every_line_has_facts_that_hold_and_false_ones_are_caught(tank_push):
    advice, reading = tank_push
    facts = [fact for each in advice for fact in each.facts]
    assert all(len(each.facts) >= 2 for each in advice)
    assert list(contradictions(facts, reading, 2)) == []

    first = {type(fact): fact for fact in facts[::-1]}
    tanks = Seen(Side.THEM, at(5, 50), EVERYTHING, {"SIEGETANK": 1}, 275, at(5, 55))
    assert list(contradictions([tanks], reading, 2)) == []
    for false in (
        replace(first[UnderWay], count=first[UnderWay].count + 1),
        replace(first[Started], products={"DRONE": 99}),
        replace(first[LostAtHome], loop=at(3)),
        replace(tanks, units={"SIEGETANK": 9}),
        Observed(Side.US, at(5), "energy", 50),
    ):
        assert list(contradictions([false], reading, 2))


@pytest.mark.parametrize(("place", "advised"), [(HOMES[1], False), (HOMES[2], True)])
def test_losses_at_home_put_off_the_economy_and_losses_elsewhere_do_not(place, advised):
    game = MadeUp(minutes=3)
    game.me.has("ASSIMILATOR", 2)
    for second in range(30, 180, 5):
        game.me.loses("STALKER", 1, at(0, second), to="MARINE", pos=place)
    ended, _ = coached(game.replay(), 1, coach_room_config())
    assert (Topic.WORKERS in [each.command.topic for each in ended]) is advised


def test_supply_that_came_without_a_provider_is_no_failure_to_follow():
    [advice] = [
        each for each in advice_in(blocked(20, race=Race.TERRAN).replay()) if "Depot" in each.text
    ]
    assert advice.outcome == "WITHDRAWN"
    assert advice.then.startswith("Your cap was 100 by 3:")


def test_the_coach_values_units_as_the_replays_patch_does(shared_data):
    replay = load(shared_data / "replays/odd/eight-worker-start-2.SC2Replay")
    units = replay.player(1).patch.units
    assert start_of(replay, 1).values == {name: unit.value for name, unit in units.items()}


def test_a_logged_command_opens_with_its_facts_or_without_any():
    said = command(facts=(UnderWay(Side.US, 1000, ("PYLON",), 0),))
    stored = json.decode(json.encode(said))
    assert json.decode(json.encode(stored), type=CoachCommand) == said
    del stored["facts"]
    assert json.decode(json.encode(stored), type=CoachCommand) == replace(said, facts=())
