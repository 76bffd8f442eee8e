"""The coach of a player who is practising a build."""

import pytest
from msgspec.structs import replace

from actors.coach.coach import Coach
from actors.testing import GAME, started, unit, units
from bot.builds.text import parse_build
from protocol.builds import BuildEnded
from protocol.clock import loops, seconds
from protocol.coaching import CoachCommand, Outcome, Resolution, Topic, Urgency
from tests.actors.coach.samples import VOICES, playing, protoss


@pytest.fixture
def practising(spawn):
    def practising(text):
        harness = spawn(Coach(VOICES, practising=parse_build(text).build))
        harness.receive(started())
        return harness

    return practising


def play(coach, own, start, end, **fields):
    """What is said in these seconds."""
    before = len(coach.sent(CoachCommand))
    for second in range(start, end):
        coach.receive(playing(own, loops(second), **fields))
    return [(round(seconds(each.loop)), each.text) for each in coach.sent(CoachCommand)[before:]]


def test_a_step_is_called_early_chased_once_and_then_let_go(practising):
    coach = practising("30 3:20 Forge")
    assert play(coach, protoss(), 180, 250) == [
        (196, "Build a Forge. Due at 30 supply, 3:20."),
        (211, "Build a Forge. It is late."),
    ]
    assert [each.text.partition(".")[0] for each in coach.sent(BuildEnded)] == [
        "That is as far as the build goes"
    ]


def test_steps_wait_for_their_supply_their_tech_and_the_step_before(practising):
    coach, own = practising("20 Twilight Council\nBlink\nForge"), protoss()
    assert play(coach, own, 180, 183) == []
    assert play(coach, own, 183, 190, supply_used=19) == [
        (183, "Build a Twilight Council. Due at 20 supply.")
    ]
    council = unit("TWILIGHTCOUNCIL", progress=0.5)
    assert play(coach, [*own, council], 190, 200) == []
    nearly = replace(council, progress=0.9)
    assert play(coach, [*own, nearly], 200, 205) == [(200, "Research Blink. It is next.")]


def test_what_is_done_unasked_is_not_called_and_what_the_build_left_out_is(practising):
    coach = practising("Pylon\nGateway\nImmortal")
    assert play(coach, protoss(), 180, 190) == [
        (180, "Build a Robotics Facility. The build needs it for the Immortal.")
    ]


def test_a_step_that_the_player_declines_is_let_go(practising):
    coach, own = practising("Forge\nStargate"), protoss()
    play(coach, own, 180, 181)
    [call] = coach.sent(CoachCommand)
    coach.receive(Resolution(call, Outcome.DECLINED, call.loop, "", game=GAME))
    assert play(coach, own, 181, 190) == [(182, "Build a Stargate. It is next.")]


def test_the_usual_advice_waits_for_the_end_of_the_build(practising):
    coach, own = practising("16 9:00 Forge"), protoss(busy=False)
    play(coach, own, 200, 260, minerals=1500)
    assert {each.topic for each in coach.sent(CoachCommand)} <= {Topic.SCOUT}
    play(coach, [*own, unit("FORGE")], 260, 290, minerals=1500)
    assert "whole build" in coach.sent(BuildEnded)[0].text
    assert {each.topic for each in coach.sent(CoachCommand)} & {Topic.WORKERS, Topic.PRODUCTION}


def test_a_crisis_comes_before_the_build_which_then_goes_on(practising):
    coach, own, raiders = practising("3:20 Forge"), protoss("ZEALOT"), units(6, "ROACH")
    for second in range(190, 210):
        now = playing(own, loops(second), enemy=raiders)
        coach.receive(replace(now, intel=replace(now.intel, intruders=[u.tag for u in raiders])))
    assert {each.urgency for each in coach.sent(CoachCommand)} == {Urgency.CRISIS}
    assert play(coach, own, 210, 215)[0][1].startswith("Build a Forge.")
