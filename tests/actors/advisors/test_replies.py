"""From a model's reply to the bot's orders, and what the model is told of that beforehand."""

import json

import pytest
from msgspec.structs import replace

from actors.advisors.advisor import Advisor, subject_of
from actors.advisors.prompt import LONGEST_REASON, MOST_UNITS, AdviceReply, choices_for, read_reply
from actors.analysis.history import GameHistory
from actors.analysis.summary import summarise
from actors.directives.rules import MOST_WORKERS
from actors.llm.reply_shape import fitted_json, narrowed, reply_schema
from actors.recording.summary import GameSummary
from actors.testing import ENEMY_HOME, GAME, question, situation, started, units
from protocol.advice import Directive, Status
from protocol.catalogue import Race
from protocol.consultation import Answered
from protocol.features import Features
from protocol.geometry import Point
from protocol.llm import Completion, Prompt
from tests.actors.advisors.samples import advisor
from tests.actors.advisors.test_advisor import MODEL, NOTHING
from tests.actors.plugins.player import Player, base, built

TECH = ("GATEWAY", "CYBERNETICSCORE")


@pytest.fixture
def sage(spawn):
    actor = spawn(Advisor(advisor(role="strategic"), MODEL))
    actor.receive(started())
    return actor


def says(sage, **fields):
    sage.receive(question(subject_of(advisor(role="strategic"), "scripted-1")))
    text = json.dumps(NOTHING | {"workers": -1, "why": "Because."} | fields)
    sage.receive(Completion(sage.sent(Prompt)[-1].id, text, game=GAME))
    return (sage.sent(Answered)[-1].advice,)


def test_none_neither_ends_an_attack_nor_drops_a_structure(sage):
    army = units(2, "ZEALOT", Point(36, 36))
    own, player = base(*TECH) + army, Player()
    player.play(own=own, advice=says(sage, stance="attack", build="robotics_facility"))

    player.play(200, own=own, advice=says(sage))

    assert player.to(army[0]).target == ENEMY_HOME
    assert player.plan.urgent == (("ROBOTICSFACILITY", 1),)


@pytest.mark.parametrize(
    ("bad", "field"),
    [
        ({"upgrade": "moon"}, "upgrade"),
        ({"units": ["marine"]}, "units"),
        ({"units": ["zealot", "stalker", "adept", "sentry", "immortal"]}, "units"),
        ({"stance": "attack"}, "stance"),
        ({"stance": "dance"}, "stance"),
        ({"expand": "soon"}, "expand"),
        ({"workers": 101}, "workers"),
    ],
)
def test_one_bad_field_is_reported_and_the_rest_is_carried_out(sage, bad, field):
    scene = {"own": base(*TECH), "minerals": 3000, "gas": 1000}
    given = says(sage, build="stargate", **bad)
    assert "STARGATE" in built(**scene, advice=given)

    summary = GameSummary(model_name="scripted")
    for message in (sage.only(Answered), *Player().play(**scene, advice=given).plan.rulings):
        summary.note(message, 0)

    (record,) = summary.advice
    assert record.status is Status.APPLIED
    assert record.status_reason.startswith(f"left out {field}: ")
    assert [each.field for each in record.left_out] == [field]


def test_a_field_of_the_wrong_type_is_reported_too():
    text = fitted_json('{"stance": "hold", "workers": "many"}', AdviceReply)

    directive, _, left_out = read_reply(text, Race.PROTOSS, Features(moment="lull"))

    assert (directive.stance, [each.field for each in left_out]) == ("hold", ["workers"])


def test_a_reply_with_nothing_but_nonsense_is_rejected(sage):
    (ruling,) = Player().play(own=base(), advice=says(sage, stance="dance")).plan.rulings

    assert (ruling.status, ruling.advice.directive) == (Status.REJECTED, Directive())
    assert "dance" in ruling.reason


@pytest.mark.parametrize(
    "rule",
    [
        f"up to {MOST_UNITS} kinds",
        f"at most {MOST_WORKERS}",
        f"{LONGEST_REASON} characters",
        "stands for 90 s",
        "within 5 s",
        "after 18 s",
        "crisis, strategic, economic",
        "raid on our bases",
        "even into a lost fight",
    ],
)
def test_the_model_is_told_what_it_is_held_to(sage, rule):
    says(sage)

    assert rule in sage.only(Prompt).system


def test_the_model_is_shown_the_advice_that_none_would_leave_standing(sage):
    plan = Player().play(own=base(), advice=says(sage, workers=30)).plan

    summary = summarise(started(), replace(situation(), plan=plan), GameHistory())

    assert "Standing advice: 30 workers" in summary


def test_a_model_keeps_the_trust_that_it_has_in_stored_ledgers():
    assert subject_of(advisor(), "m").fingerprint == "27e410310193"


def test_only_a_bounded_schema_limits_the_length_of_a_reply():
    free, bounded = (reply_schema(AdviceReply, bounded=each) for each in (False, True))

    assert "max" not in str(free)
    assert bounded["properties"]["units"]["maxItems"] == 4
    assert bounded["properties"]["why"]["maxLength"] == 300


def test_a_local_server_is_held_to_the_names_of_our_race():
    schema = narrowed(reply_schema(AdviceReply, bounded=True), choices_for(Race.ZERG))

    units, build = schema["properties"]["units"], schema["properties"]["build"]
    assert {"roach", "zealot", "attack"} & {*units["items"]["enum"]} == {"roach"}
    assert {"none", "spire", "roach"} & {*build["enum"]} == {"none", "spire"}
    assert units["maxItems"] == 4
    assert "enum" not in reply_schema(AdviceReply, bounded=True)["properties"]["build"]
