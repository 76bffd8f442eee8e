"""The coach's model is told each rule that its reply is held to."""

import re

import pytest

from actors.coach.coach import OPEN_QUESTION_AFTER, Coach
from actors.coach.judge import LONGEST_REASON, Judge
from actors.coach.prompt import CHECKS
from actors.testing import ENEMY_HOME, GAME, MIDFIELD, started, unit, units
from protocol.coaching import CoachCommand, JudgeRequest
from protocol.llm import Prompt
from protocol.message import Notice
from tests.actors.coach.samples import MODEL, making, playing, protoss
from tests.actors.coach.test_coach import SOCRATIC, blocked, raided, reply


@pytest.fixture
def asked(spawn):
    def asked(*situations):
        coach = spawn(Coach(SOCRATIC, MODEL))
        coach.receive(started(), *situations)
        return coach

    return asked


def listed(coach, heading):
    found = re.search(rf"{heading}: ([^.]*)\.", coach.sent(Prompt)[-1].text)
    return found[1].split(", ") if found else []


@pytest.mark.parametrize("verb", ["Gather", "Regroup", "Protect", "Hold"])
def test_a_crisis_line_is_heard_if_it_begins_with_a_verb_that_the_model_was_given(asked, verb):
    coach = asked(raided(0), raided(2))
    assert verb.lower() in listed(coach, "one of these verbs")

    reply(coach, f"{verb}—now!")

    assert coach.only(CoachCommand).text == f"{verb}—now!"


@pytest.mark.parametrize(
    "situations",
    [
        (blocked(0), blocked(3)),
        (playing(protoss(), OPEN_QUESTION_AFTER),),
        (playing([*protoss(), unit("ZEALOT", MIDFIELD)], OPEN_QUESTION_AFTER),),
    ],
)
def test_the_checks_that_the_model_is_offered_are_just_those_that_are_accepted(asked, situations):
    def accepted(check):
        coach = asked(*situations)
        reply(coach, "Do it.", check, "pylon", 1)
        return not coach.sent(Notice)

    assert listed(asked(*situations), "Checks open now") == list(filter(accepted, CHECKS))


@pytest.mark.parametrize(
    "rule",
    ["200 characters", "at most 12", "within 45 s", "200 supply", "has the tech for", "within 6 s"],
)
def test_the_model_is_told_its_limits(asked, rule):
    prompt = asked(blocked(0), blocked(3)).sent(Prompt)[-1]

    assert rule in prompt.system + prompt.text


def test_the_model_is_told_of_research_that_it_may_not_ask_for_again(asked):
    core = unit("CYBERNETICSCORE", orders=making("WARPGATERESEARCH"))

    coach = asked(playing([*protoss(), core], OPEN_QUESTION_AFTER))

    assert listed(coach, "Research under way") == ["warpgateresearch"]


def test_a_line_that_asks_for_more_than_would_be_counted_is_not_heard(asked):
    coach = asked(playing(protoss(), OPEN_QUESTION_AFTER, minerals=400))

    reply(coach, "Make 13 Probes.", "count", "probe", 13)

    assert coach.sent(CoachCommand) == []


@pytest.mark.parametrize(("bunkers", "is_open"), [(1, True), (33, False)])
def test_the_model_may_not_send_the_army_into_static_defence(asked, bunkers, is_open):
    army, guns = units(12, "STALKER"), units(bunkers, "BUNKER", ENEMY_HOME)

    coach = asked(playing(protoss() + army, OPEN_QUESTION_AFTER, enemy=guns, gas=0, minerals=0))

    assert ("advance" in listed(coach, "Checks open now")) is is_open


def test_the_judge_is_told_where_its_reason_is_cut(spawn):
    judge = spawn(Judge(MODEL))

    judge.receive(JudgeRequest("a", "Apply more pressure", "CHANGES", game=GAME))

    assert f"{LONGEST_REASON} characters" in judge.only(Prompt).system
