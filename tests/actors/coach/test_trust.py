"""All the coaching actors and a real ledger, with a player whose only move is a Pylon."""

import time
from random import Random

import pytest

from actors.evaluators.compliance import ComplianceEvaluator
from actors.plugins.scouting import Scouting
from actors.room import Room
from actors.runtime import InlineHost, ThreadHost
from actors.testing import ENEMY_HOME, GAME, says, situation, started, unit
from actors.wiring import RoomConfig
from protocol.clock import loops
from protocol.coaching import CoachCommand, CountDelta, Outcome, Resolution, Topic, VoiceChosen
from protocol.tick import Stage
from protocol.trust import Evidence, Subject
from tests.actors.coach.samples import LATER, VOICES, command, playing, protoss

OWN = protoss()


def room_config(**fields):
    return RoomConfig(plugins={Stage.SCOUTING: Scouting}, voices=VOICES, **fields)


def one_game(ledger, profile, obedience, seed):
    """The player is blocked once every two minutes, and builds a Pylon only if told to."""
    will, chosen, said, own = Random(seed), [], [], OWN
    with Room(InlineHost(), room_config(ledger=ledger, profile=profile, seed=seed)) as room:
        room.subscribe(VoiceChosen, chosen.append)
        room.subscribe(CoachCommand, said.append)
        room.start(started())
        for begins in range(LATER, LATER + loops(8 * 130), loops(130)):
            for loop in (begins, begins + 100):
                room.tick(playing(own, loop, supply_cap=16).snapshot)
                room.pace()
            if said and will.random() < obedience[said.pop().voice.name]:
                own = [*own, unit("PYLON")]
            room.tick(playing(own, begins + 600, supply_cap=19).snapshot)
            room.pace()
    return chosen[0].voice


def test_each_profile_gets_the_voice_that_it_follows(tmp_path):
    players = {
        "directive": {"directive": 0.8, "socratic": 0.4},
        "socratic": {"directive": 0.4, "socratic": 0.8},
    }
    for favourite, obedience in players.items():
        ledger = tmp_path / "ledger.sqlite"
        voices = [one_game(ledger, favourite, obedience, seed) for seed in range(30)]

        assert voices[14:].count(favourite) >= 0.8 * 16


def test_with_no_profile_no_trust_is_kept(tmp_path):
    one_game(tmp_path / "ledger.sqlite", None, {"directive": 1, "socratic": 1}, 0)

    assert list(tmp_path.iterdir()) == []


def credit(spawn, product, outcome, *, made_every):
    """For a model's advice to start one more, to a player who starts one that often."""
    evaluator, own = spawn(ComplianceEvaluator()), OWN
    for loop in range(0, 3000, 50):
        own = [*own, unit(product)] if loop % made_every == 0 else own
        evaluator.receive(situation(loop, own=own))
    voice = Subject("easy", "coach", "a model", "")
    advice = command(CountDelta((product,)), at=3000, voice=voice, topic=Topic.OPEN)
    evaluator.receive(advice, Resolution(advice, outcome, 3100, "", game=GAME))
    return [each.value for each in evaluator.sent(Evidence)]


def test_asking_for_what_the_player_does_anyway_gains_nothing(spawn):
    assert credit(spawn, "PROBE", Outcome.ENDORSED, made_every=300) == [0.5]
    assert credit(spawn, "STALKER", Outcome.ENDORSED, made_every=300) == [0.5]


def test_what_tournament_players_do_anyway_gains_less(spawn):
    (probe,), (stalker,) = (
        credit(spawn, name, Outcome.ENDORSED, made_every=9999) for name in ("PROBE", "STALKER")
    )

    assert 0.5 < probe < 0.7 < stalker


@pytest.mark.parametrize("outcome", [Outcome.NEUTRAL, Outcome.SUPERSEDED, Outcome.WITHDRAWN])
def test_some_endings_are_no_evidence(spawn, outcome):
    assert credit(spawn, "PROBE", outcome, made_every=300) == []


@pytest.mark.parametrize("host", [InlineHost, ThreadHost])
def test_vague_advice_goes_from_the_model_to_the_judge_to_the_ledger(model_server, host):
    idea = {"text": "Apply more pressure.", "domain": "military", "check": "none"}
    model_server.usually = lambda request: says(
        {"verdict": "COMPLIED", "why": "Moved out."}
        if "verdict" in str(request.body)
        else idea | {"product": "", "number": 0}
    )
    heard = []
    with Room(host(), room_config(model=model_server.model(), profile="a")) as room:
        for kind in (CoachCommand, Resolution, Evidence):
            room.subscribe(kind, heard.append)
        room.start(started())
        for loop, own, awaited in [
            (LATER, OWN, CoachCommand),
            (LATER + 1200, [*OWN, unit("ZEALOT", ENEMY_HOME)], Resolution),
        ]:
            deadline = time.monotonic() + 20
            while not any(isinstance(e, awaited) for e in heard) and time.monotonic() < deadline:
                room.tick(playing(own, loop).snapshot)
                room.pace()

    assert "+1x ZEALOT" in model_server.requests[-1].text
    assert [e.outcome for e in heard if isinstance(e, Resolution)] == [Outcome.ENDORSED]
    assert [e.value for e in heard if isinstance(e, Evidence) and e.dimension == "quality"] == [
        0.75
    ]
