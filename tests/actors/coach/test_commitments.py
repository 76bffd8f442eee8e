import pytest

from actors.coach.commitments import JUDGE_PATIENCE_S, Commitments
from actors.coach.judge import Judge
from actors.testing import ENEMY_HOME, GAME, HOME, MIDFIELD, situation, started, unit, units
from protocol.coaching import (
    INJECT,
    ArmyMoves,
    CountDelta,
    Declined,
    Domain,
    Expands,
    Judged,
    JudgeRequest,
    Outcome,
    Resolution,
    UnitsNear,
    Verdict,
)
from protocol.game import GameEnded, Result
from protocol.geometry import Point
from protocol.llm import Completion, Fault, Prompt
from tests.actors.coach.samples import MODEL, command, making, protoss

OWN = protoss()
THREE_STALKERS = CountDelta(("STALKER",), 3)


@pytest.fixture
def keeper(spawn):
    harness = spawn(Commitments())
    harness.receive(started())
    return harness


def outcomes(keeper):
    return [each.outcome for each in keeper.sent(Resolution)]


def gateway(queued):
    return unit("GATEWAY", tag=-1, orders=making(*["STALKER"] * queued))


@pytest.mark.parametrize(
    ("predicate", "before", "after", "outcome"),
    [
        (THREE_STALKERS, [gateway(0)], [gateway(3)], Outcome.ENDORSED),
        (THREE_STALKERS, [gateway(0)], [gateway(1)], Outcome.PARTIAL),
        (THREE_STALKERS, [gateway(3)], units(3, "STALKER"), Outcome.CHALLENGED),
        (THREE_STALKERS, units(9, "STALKER"), [gateway(3)], Outcome.ENDORSED),
        (THREE_STALKERS, [], units(3, "STALKER", hallucination=True), Outcome.CHALLENGED),
        (CountDelta(("CHARGE",)), [], [], Outcome.WITHDRAWN),
        (CountDelta((INJECT,)), [], [unit("HATCHERY", buffs=(INJECT,))], Outcome.ENDORSED),
        (Expands(), [], [unit("NEXUS", Point(55.5, 30.5), progress=0.1)], Outcome.ENDORSED),
        (Expands(), [], [unit("NEXUS", Point(36.5, 30.5), progress=0.1)], Outcome.PARTIAL),
        (Expands(), [], [], Outcome.CHALLENGED),
        (ArmyMoves(ENEMY_HOME, 20), [unit("ZEALOT")], [unit("ZEALOT", MIDFIELD)], Outcome.ENDORSED),
        (ArmyMoves(HOME, 20), [unit("ZEALOT")], [unit("ZEALOT", MIDFIELD)], Outcome.CHALLENGED),
        (ArmyMoves(HOME, 20), [unit("ZEALOT", MIDFIELD)], [], Outcome.WITHDRAWN),
        (UnitsNear(HOME, 10, 4), [], units(4, "ZEALOT"), Outcome.ENDORSED),
        (UnitsNear(HOME, 10, 4), units(3, "ZEALOT"), units(3, "ZEALOT"), Outcome.CHALLENGED),
    ],
)
def test_what_was_started_in_the_window_decides(keeper, predicate, before, after, outcome):
    keeper.receive(situation(1000, own=OWN + before), command(predicate))
    keeper.receive(situation(1455, own=OWN + after))

    assert outcomes(keeper) == [outcome]


def test_units_that_come_out_of_a_transport_are_not_new(keeper):
    stalkers = units(3, "STALKER")
    keeper.receive(situation(900, own=OWN + stalkers), situation(1000, own=OWN))
    keeper.receive(command(THREE_STALKERS), situation(1450, own=OWN + stalkers))

    assert outcomes(keeper) == [Outcome.CHALLENGED]


def test_early_success_is_latched_and_says_what_was_done(keeper):
    keeper.receive(situation(1000, own=OWN), command(THREE_STALKERS))
    keeper.receive(situation(1011, own=[*OWN, gateway(3)]), situation(1450, own=OWN))

    ended = keeper.only(Resolution)
    assert (ended.outcome, ended.loop, ended.detail) == ("ENDORSED", 1011, "started 3 Stalkers")


def test_the_window_starts_when_the_player_has_the_advice(keeper):
    keeper.receive(situation(900, own=OWN), command(THREE_STALKERS, at=1000))
    keeper.receive(situation(1100, own=OWN), situation(1549, own=OWN))
    assert outcomes(keeper) == []

    keeper.receive(situation(1550, own=OWN))
    assert outcomes(keeper) == [Outcome.CHALLENGED]


def test_each_domain_holds_one_commitment(keeper):
    keeper.receive(situation(1000, own=OWN), command(THREE_STALKERS))
    keeper.receive(command(Expands(), domain=Domain.EXPAND))
    assert outcomes(keeper) == []

    keeper.receive(command(THREE_STALKERS, at=1001))
    assert outcomes(keeper) == [Outcome.SUPERSEDED]


def test_a_player_can_decline(keeper):
    advice = command(THREE_STALKERS)
    keeper.receive(situation(1000, own=OWN), advice, *[Declined(advice.id, game=GAME)] * 2)

    assert outcomes(keeper) == [Outcome.DECLINED]


def refer(keeper):
    keeper.receive(situation(1000, own=OWN, minerals=200), command())
    after = [*OWN, gateway(3), unit("NEXUS", MIDFIELD, progress=0.1), unit("ZEALOT", MIDFIELD)]
    keeper.receive(situation(1450, own=after, minerals=30))
    return keeper.only(JudgeRequest)


def test_the_judge_sees_before_after_and_changes(keeper):
    lines = refer(keeper).evidence.splitlines()

    assert [line.split()[0] for line in lines[::4]] == ["BEFORE", "AFTER", "CHANGES"]
    assert "Army position: 71 cells from home, 71 from theirs" in lines
    assert lines[9].startswith("+3x STALKER, ")
    assert "+1x NEXUS" in lines[9]
    assert "Minerals: -170" in lines[9]


@pytest.mark.parametrize(
    ("verdict", "outcome"),
    [
        (Verdict.COMPLIED, Outcome.ENDORSED),
        (Verdict.PARTIALLY, Outcome.PARTIAL),
        (Verdict.IGNORED, Outcome.CHALLENGED),
        (None, Outcome.NEUTRAL),
    ],
)
def test_a_verdict_ends_the_commitment_once(keeper, verdict, outcome):
    keeper.receive(*[Judged(refer(keeper).correlation_id, verdict, game=GAME)] * 2)
    keeper.advance(JUDGE_PATIENCE_S)

    assert outcomes(keeper) == [outcome]


def test_in_a_replay_a_verdict_that_was_paid_for_outlasts_newer_advice(spawn):
    keeper = spawn(Commitments(waits_for_judge=True))
    keeper.receive(started())
    id = refer(keeper).correlation_id

    keeper.receive(command(Expands(), at=1450, id="newer"), Judged(id, Verdict.COMPLIED, game=GAME))

    assert outcomes(keeper) == [Outcome.ENDORSED]


def test_a_judge_that_never_answers_is_neutral(keeper):
    refer(keeper)
    keeper.advance(JUDGE_PATIENCE_S)

    assert outcomes(keeper) == [Outcome.NEUTRAL]


@pytest.mark.parametrize(
    ("event", "outcome"),
    [
        (GameEnded(Result.DEFEAT, 1460, game=GAME), Outcome.WITHDRAWN),
        (command(Expands(), at=1450), Outcome.SUPERSEDED),
    ],
)
def test_a_verdict_after_the_game_or_newer_advice_is_dropped(keeper, event, outcome):
    request = refer(keeper)
    keeper.receive(event, Judged(request.correlation_id, Verdict.COMPLIED, game=GAME))

    assert outcomes(keeper) == [outcome]


@pytest.mark.parametrize(
    ("text", "fault", "verdict"),
    [
        ('{"verdict": "complied ", "why": "Attacked."}', None, Verdict.COMPLIED),
        ('{"verdict": "maybe", "why": ""}', None, None),
        ("it timed out", Fault.TIMEOUT, None),
    ],
)
def test_the_judge_asks_the_model_and_passes_on_its_verdict(spawn, text, fault, verdict):
    judge = spawn(Judge(MODEL))
    judge.receive(JudgeRequest("a", "Apply more pressure", "CHANGES", game=GAME))
    assert "Apply more pressure\nCHANGES" in judge.only(Prompt).text

    judge.receive(Completion("a", text, fault, game=GAME))
    assert (judge.only(Judged).correlation_id, judge.only(Judged).verdict) == ("a", verdict)
