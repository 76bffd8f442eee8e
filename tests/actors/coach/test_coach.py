import json
from itertools import pairwise

import pytest
from msgspec.structs import replace

from actors.coach.coach import OPEN_QUESTION_AFTER, Coach
from actors.coach.schema import load_voices
from actors.coach.voices import is_short_order
from actors.config.yaml_file import ConfigError
from actors.testing import GAME, started, units
from protocol.clock import loops
from protocol.coaching import ArmyMoves, CoachCommand, CountDelta, Outcome, Resolution, Urgency
from protocol.game import GameEnded, Result
from protocol.llm import Completion, Fault, Prompt
from protocol.message import Notice
from protocol.trust import Evidence
from tests.actors.coach.samples import LATER, MODEL, VOICES, playing, protoss

OWN = protoss("ZEALOT")
SOCRATIC = VOICES[1:]


def blocked(second):
    return playing(OWN, LATER + loops(second), supply_cap=18)


def raided(second):
    raiders = units(6, "ROACH")
    now = playing(OWN, LATER + loops(second), enemy=raiders)
    return replace(now, intel=replace(now.intel, intruders=tuple(each.tag for each in raiders)))


def ignore_everything(coach, position, minutes, outcome=Outcome.CHALLENGED):
    answered = 0
    for second in range(60 * minutes):
        coach.receive(position(second))
        for said in coach.sent(CoachCommand)[answered:]:
            answered += 1
            coach.receive(Resolution(said, outcome, said.loop, "", game=GAME))
    return [said.loop for said in coach.sent(CoachCommand)]


@pytest.fixture
def coach(spawn):
    harness = spawn(Coach(VOICES))
    harness.receive(started())
    return harness


@pytest.fixture
def modelled(spawn):
    harness = spawn(Coach(SOCRATIC, MODEL))
    harness.receive(started())
    return harness


def test_a_player_who_does_everything_wrong_hears_three_lines_a_minute_in_one_voice(coach):
    own = protoss("STALKER", "STALKER", busy=False)
    enemy = units(12, "MUTALISK", started().map.enemy_starts[0]) + units(1, "DARKSHRINE")

    def mess(second):
        return playing(own, LATER + loops(second), enemy=enemy, minerals=2000)

    times = ignore_everything(coach, mess, 5, Outcome.PARTIAL)

    assert len(times) >= 12
    assert all(fourth - first >= loops(60) for first, fourth in zip(times, times[3:], strict=False))
    assert len({said.voice for said in coach.sent(CoachCommand)}) == 1


def test_ignored_advice_comes_back_ever_more_rarely(coach):
    times = ignore_everything(coach, blocked, 8)

    assert [round((b - a) / 22.4, -1) for a, b in pairwise(times)] == [60, 120, 240]


def test_a_commitment_that_never_ends_does_not_silence_its_domain(coach):
    coach.receive(blocked(0), blocked(3), blocked(20), blocked(40))

    assert len(coach.sent(CoachCommand)) == 2


def test_declined_advice_is_left_alone(coach):
    assert len(ignore_everything(coach, blocked, 3, Outcome.DECLINED)) == 1


def test_a_passing_squeeze_is_not_worth_a_word(coach):
    coach.receive(blocked(0), blocked(2), playing(OWN, LATER + loops(3)), blocked(4))

    assert coach.sent(CoachCommand) == []


def test_a_crisis_does_not_wait_for_the_cooldown(coach):
    coach.receive(blocked(0), blocked(3), raided(4), raided(6))

    assert [said.urgency for said in coach.sent(CoachCommand)] == ["ECONOMIC", "CRISIS"]


def reply(coach, text, check="suggested", product="", number=0):
    answer = {"text": text, "domain": "Military", "check": check, "product": product}
    id = coach.sent(Prompt)[-1].id
    coach.receive(Completion(id, json.dumps(answer | {"number": number}), game=GAME))


def test_the_model_words_the_need_and_the_window_starts_on_its_reply(modelled):
    modelled.receive(blocked(0), blocked(3), blocked(5))
    assert "The rules suggest: build a Pylon." in modelled.sent(Prompt)[-1].text

    reply(modelled, "Where will\x1b the next Probe fit?")
    said = modelled.only(CoachCommand)
    assert (said.text, said.voice.source) == ("Where will the next Probe fit?", "scripted-1")
    assert (said.predicate, said.loop) == (CountDelta(("PYLON",)), LATER + loops(5))


@pytest.mark.parametrize(
    ("answer", "objection"),
    [
        (("Make Carriers.", "count", "carrier", 1), "there is no Stargate"),
        (("Make Marines.", "count", "marine", 2), "Protoss cannot make that"),
        (("Make Dragoons.", "count", "dragoon", 2), "Protoss cannot make that"),
        (("Build a lot.", "count", "nexus", 9), "cannot pay"),
        (("Add colossi.", "none"), "nor the tech for Colossus"),
        (("Mutalisks are coming.", "suggested"), "nor the tech for Mutalisk"),
        (("Go home.", "retreat"), "already there"),
        (("Gather.", "army_home"), "already there"),
        (("Dance.", "dance"), "not one of ours"),
        (("Go " * 100, "none"), "too long"),
    ],
)
def test_impossible_or_already_true_advice_never_reaches_the_player(modelled, answer, objection):
    modelled.receive(blocked(0), blocked(3))
    reply(modelled, *answer)

    assert modelled.only(CoachCommand).voice.source == "rules"
    assert objection in modelled.only(Notice).text


def test_the_model_may_name_what_its_advice_unlocks(modelled):
    modelled.receive(blocked(0), blocked(3))
    reply(modelled, "A Robotics Facility, for Immortals?", "count", "Robotics Facility", 1)

    assert modelled.only(CoachCommand).predicate == CountDelta(("ROBOTICSFACILITY",))


def test_advice_that_the_player_has_seen_to_meanwhile_is_not_given(modelled):
    modelled.receive(blocked(0), blocked(3), playing(OWN, LATER + loops(4)))
    reply(modelled, "Build a Pylon.")

    assert modelled.sent(CoachCommand) == []


@pytest.mark.parametrize(
    ("text", "source"),
    [
        ("Hold the ramp with Zealots!", "scripted-1"),
        ("What could stop those Roaches?", "rules"),
        ("Make Zealots, perhaps?", "rules"),
        ("", "rules"),
    ],
)
def test_a_model_is_heard_in_a_crisis_only_if_it_gives_an_order(modelled, text, source):
    modelled.receive(raided(0), raided(2))
    reply(modelled, text)

    said = modelled.only(CoachCommand)
    assert (said.urgency, said.voice.source) == (Urgency.CRISIS, source)
    assert is_short_order(said.text)


def test_the_rules_speak_when_the_model_misses_the_crisis_limit(modelled):
    modelled.receive(raided(0), raided(2))
    modelled.advance(1.9)
    assert modelled.sent(CoachCommand) == []

    modelled.advance(0.1)
    reply(modelled, "Hold the ramp!")
    assert modelled.only(CoachCommand).voice.source == "rules"


@pytest.mark.parametrize(
    ("fault", "evidence"),
    [(Fault.TIMEOUT, [0]), (Fault.UNUSABLE, [1]), (Fault.PROVIDER, []), (Fault.CAP, [])],
)
def test_only_a_fault_of_the_voices_own_is_evidence_of_its_speed(modelled, fault, evidence):
    modelled.receive(blocked(0), blocked(3))
    modelled.receive(Completion(modelled.sent(Prompt)[-1].id, "It failed.", fault, game=GAME))
    modelled.advance(60)

    assert [each.value for each in modelled.sent(Evidence)] == evidence


def test_a_crisis_does_not_wait_for_a_lesser_call(modelled):
    modelled.receive(blocked(0), blocked(3), raided(4), raided(6))
    modelled.receive(
        Completion(modelled.sent(Prompt)[-1].id, "overloaded", Fault.PROVIDER, game=GAME)
    )
    modelled.advance(10)

    assert modelled.only(CoachCommand).urgency is Urgency.CRISIS


@pytest.mark.parametrize(("check", "kind"), [("none", type(None)), ("advance", ArmyMoves)])
def test_after_a_long_silence_the_model_may_offer_its_own_idea(modelled, check, kind):
    modelled.receive(playing(OWN, OPEN_QUESTION_AFTER))
    reply(modelled, "Apply more pressure.", check)

    assert isinstance(modelled.only(CoachCommand).predicate, kind)


def test_a_reply_after_the_game_is_dropped(modelled):
    modelled.receive(blocked(0), blocked(3), GameEnded(Result.DEFEAT, LATER, game=GAME))
    reply(modelled, "Build a Pylon.")

    assert modelled.sent(CoachCommand) == []


@pytest.mark.parametrize(
    ("lines", "complaint"),
    [
        ("default: [$order $player]", "may only use"),
        ("default: [$order for 5$]", "may only use"),
        ("default: [$fact]", "must say what to do"),
        ("default: [$order]\nlines: {suply: [$order]}", "suply"),
    ],
)
def test_a_mistake_in_a_voice_is_named(tmp_path, lines, complaint):
    (tmp_path / "mine.yaml").write_text(f"name: mine\npersona: Kind.\n{lines}", encoding="utf-8")

    with pytest.raises(ConfigError, match=complaint):
        load_voices(tmp_path)
