import pytest

from actors.advisors.advisor import subject_of
from actors.evaluators.latency import LatencyEvaluator
from actors.evaluators.lead import lead
from actors.evaluators.milestones import MilestoneEvaluator
from actors.evaluators.outcome import OutcomeEvaluator
from actors.evaluators.quality import QualityEvaluator
from actors.testing import GAME, advice, moment, question, situation, snapshot, unit, units
from actors.trust.phases import assess
from protocol.advice import Directive, Ruling, Status
from protocol.clock import loops
from protocol.consultation import Answered
from protocol.game import GameEnded, Result
from protocol.llm import Fault
from protocol.moments import MomentKind, Phase
from protocol.plan import Plan
from protocol.snapshot import Score
from protocol.trust import (
    Baselines,
    BaselineSample,
    Dimension,
    Evidence,
    Standing,
    Tally,
    TrustPhase,
)
from tests.actors.advisors.samples import advisor

MEDIC, SAGE = advisor("medic", "crisis"), advisor("sage", "strategic")


def answered(by=MEDIC, latency_s=0, fault=None, **features):
    given = None if fault else advice(workers=1)
    return Answered(question(subject_of(by), **features), given, latency_s, fault, game=GAME)


def ruled(by=MEDIC, status=Status.APPLIED, **features):
    answer = answered(by, **features)
    return answer, Ruling(answer.advice, status, 0, game=GAME)


def ended(result=Result.DEFEAT):
    return GameEnded(result, 0, game=GAME)


def values(evaluator):
    return [each.value for each in evaluator.sent(Evidence)]


@pytest.mark.parametrize(
    ("answer", "evidence"),
    [
        (answered(MEDIC, 2), [1]),
        (answered(MEDIC, 3), [0]),
        (answered(SAGE, 3), [1]),
        (answered(SAGE, 1, Fault.TIMEOUT), [0]),
        (answered(MEDIC, 9, Fault.PROVIDER), []),
        (answered(MEDIC, 9, Fault.ACCOUNT), []),
        (answered(MEDIC, 0, Fault.CAP), []),
        (Answered(question(subject_of(MEDIC)), None, game=GAME), []),
    ],
)
def test_latency_is_against_the_roles_limit_and_excuses_the_provider(spawn, answer, evidence):
    evaluator = spawn(LatencyEvaluator([MEDIC, SAGE]))

    evaluator.receive(answer)

    assert values(evaluator) == evidence


SITUATION = "0 workers/level/quiet/1280"
USUAL = (-200, -100, 0, 100, 200) * 3


def baselines(unadvised=USUAL, advised=()):
    sorts = {"unadvised": unadvised, "advised": advised}
    return Baselines({f"{SITUATION}/{sort}": sorts[sort] for sort in sorts}, game=GAME)


@pytest.fixture
def quality(spawn):
    evaluator = spawn(QualityEvaluator([MEDIC, SAGE]))
    evaluator.receive(baselines(), situation(1000))
    return evaluator


@pytest.mark.parametrize("earlier", [(), (0,), (0, 10)])
def test_with_too_little_to_compare_advice_gets_no_verdict_but_adds_to_the_baseline(
    quality, earlier
):
    quality.receive(baselines(earlier))

    quality.receive(*ruled(), situation(2280, score=Score(killed=600)), ended())

    assert quality.sent(Evidence) == []
    assert quality.only(BaselineSample).gain == 360


def test_an_advisor_that_has_only_been_punctual_is_not_said_to_be_sound():
    phase, reason = assess(Standing(subject_of(SAGE), latency=Tally(40, 40, 40)))

    assert (phase, reason) == (TrustPhase.BOOTSTRAP, "on trial, with no verdict on its advice yet")


def test_quality_is_how_the_lead_moved_a_minute_later(quality):
    army = units(6, "ZEALOT")
    quality.receive(*ruled(), situation(2279, own=army))
    assert values(quality) == []

    quality.receive(situation(2285, own=army))
    quality.receive(*ruled(), situation(3565))

    raised, lost = values(quality)
    assert lost < 0.2
    assert raised > 0.8


def test_a_small_outlay_in_a_quiet_minute_is_not_ranked_with_a_rout(quality):
    quality.receive(baselines((250,) * 20), *ruled(), situation(2280))

    assert 0.2 < values(quality)[0] < 0.5


def test_money_counts_by_what_it_bought():
    def bought(*kinds, **fields):
        return lead(snapshot(**{"own": [*map(unit, kinds)], "workers": 20} | fields))

    nothing = bought()

    assert bought("FLEETBEACON") == bought("PHOTONCANNON") == nothing
    assert nothing < bought(minerals=100) < bought("ZEALOT") < bought(workers=22)
    assert bought(workers=62) - bought(workers=60) < bought(workers=22) - nothing


def test_mining_that_would_have_happened_anyway_is_no_gain(quality):
    quality.receive(situation(1000, score=Score(mineral_income=1050)), *ruled())

    quality.receive(situation(2280, own=units(8, "ZEALOT")))

    assert quality.only(BaselineSample).gain == pytest.approx(0, abs=1)


def standing_for(directive, *agreed):
    return Plan(advised=Directive(**directive), agreed=agreed)


@pytest.mark.parametrize(
    ("plans", "acted"),
    [
        ([standing_for({"workers": 1})], True),
        ([standing_for({"workers": 1}, "workers")], False),
        ([standing_for({"workers": 1}, "workers"), standing_for({"workers": 1})], True),
    ],
)
def test_advice_that_changed_nothing_is_neutral_and_shows_what_is_usual(quality, plans, acted):
    first, *later = (situation(1001 + n, plan=plan) for n, plan in enumerate(plans))

    quality.receive(first, *ruled(), *later, situation(2300, score=Score(killed=900)))

    assert (values(quality) == [0.5]) != acted
    assert quality.only(BaselineSample).situation.endswith("/unadvised") != acted


def test_advice_that_a_weightier_role_overruled_is_neutral_but_shows_nothing_usual(quality):
    overruled = situation(1001, plan=standing_for({"workers": 50}))

    quality.receive(overruled, *ruled(), situation(2300, score=Score(killed=900)))

    assert values(quality) == [0.5]
    assert quality.only(BaselineSample).situation == f"{SITUATION}/advised"


def test_one_game_shows_only_once_what_is_usual_with_no_advice(quality):
    agreed = standing_for({"workers": 1}, "workers")
    for opened in (1001, 3001, 5001):
        quality.receive(situation(opened, plan=agreed), *ruled())
        quality.receive(situation(opened + 1280, plan=agreed))

    assert values(quality) == [0.5] * 3
    assert quality.only(BaselineSample).situation == f"{SITUATION}/unadvised"


def test_advice_in_a_rout_gets_no_verdict(quality):
    quality.receive(*ruled(army_ratio=0.2), situation(2300))

    assert quality.sent(Evidence) == quality.sent(BaselineSample) == []


def test_advice_is_compared_with_none_and_not_with_other_bad_advice(quality):
    quality.receive(baselines(advised=(-900,) * 50), situation(1000, own=units(5, "ZEALOT")))

    quality.receive(*ruled(), situation(2280))

    assert values(quality)[0] < 0.1


def test_advice_given_when_behind_is_compared_only_with_other_such_advice(quality):
    for ratio in (0.5, 0.6, 2):
        quality.receive(*ruled(army_ratio=ratio))

    quality.receive(situation(2280))

    far_behind, behind, ahead = (each.situation for each in quality.sent(BaselineSample))
    assert far_behind == behind != ahead


def test_advice_is_not_compared_with_the_quick_growth_of_the_first_minutes(quality):
    for workers in (14, 20, 34):
        quality.receive(*ruled(workers=workers))

    quality.receive(situation(2280))

    first, second, later = (each.situation for each in quality.sent(BaselineSample))
    assert first == second != later


def test_a_loss_is_good_where_a_greater_one_is_usual(quality):
    army = units(6, "ZEALOT")
    quality.receive(situation(1000, own=army), *ruled(), situation(2280, own=army[:3]))

    quality.receive(baselines((), (-900, -1200, -700, -5000)), *ruled(), situation(3560))

    unaware, aware = values(quality)
    assert unaware < 0.5 < aware


def test_advice_just_before_a_loss_does_not_escape_or_set_the_baseline(quality):
    quality.receive(situation(1000, own=units(9, "ZEALOT")), *ruled(), situation(1050), ended())

    assert [each.value < 0.2 for each in quality.sent(Evidence)] == [True]
    assert quality.sent(BaselineSample) == []


def test_impossible_or_unusable_advice_counts_against_and_unused_advice_not_at_all(quality):
    quality.receive(*ruled(status=Status.REJECTED), answered(fault=Fault.UNUSABLE))
    quality.receive(*ruled(status=Status.STALE), *ruled(status=Status.SUPERSEDED))
    quality.receive(answered(fault=Fault.PROVIDER), situation(9000), ended())

    assert values(quality) == [0, 0]


def test_a_host_bots_own_refusal_is_not_held_against_the_advisor(quality):
    answer = answered()

    quality.receive(answer, Ruling(answer.advice, Status.REJECTED, 0, blameless=True, game=GAME))
    quality.receive(situation(9000))

    assert values(quality) == []


@pytest.mark.parametrize(
    ("result", "evidence"),
    [(Result.VICTORY, [1]), (Result.TIE, [0.5]), (Result.DEFEAT, [0]), (Result.UNKNOWN, [])],
)
def test_an_advisor_whose_advice_was_used_gets_one_record_of_the_result(spawn, result, evidence):
    evaluator = spawn(OutcomeEvaluator())

    evaluator.receive(*ruled(), *ruled(), *ruled(SAGE, Status.REJECTED), ended(result))

    assert values(evaluator) == evidence
    assert all(each.subject.name == "medic" for each in evaluator.sent(Evidence))


def test_rivals_share_a_result_by_how_much_each_advised(spawn):
    evaluator, rival = spawn(OutcomeEvaluator()), advisor("rival", "crisis")

    evaluator.receive(*ruled(), *ruled(), *ruled(), *ruled(rival), *ruled(SAGE), ended())

    shares = {each.subject.name: each.weight for each in evaluator.sent(Evidence)}
    assert shares == {"medic": 0.75, "rival": 0.25, "sage": 1}
    assert {each.situation for each in evaluator.sent(Evidence)} == {"unknown"}


def at(minute, plan="robo: opening", killed=0):
    return situation(loops(60 * minute), plan=Plan(plan), score=Score(killed=killed))


@pytest.fixture
def milestones(spawn):
    evaluator = spawn(MilestoneEvaluator())
    usual = {f"lead/{name}": (-0.1, 0, 0.1) for name in ("3:00", "8:00", "mid_game")}
    evaluator.receive(Baselines(usual, game=GAME))
    return evaluator


def test_milestones_and_the_result_together_count_a_game_once(milestones):
    mid_game = moment(MomentKind.PHASE_CHANGE, phase=Phase.MID_GAME)

    milestones.receive(at(2), at(3), at(4), at(6), mid_game, at(8), at(9), ended(Result.VICTORY))

    evidence = milestones.sent(Evidence)
    assert [each.dimension for each in evidence] == [Dimension.QUALITY] * 3 + [Dimension.OUTCOME]
    assert sum(each.weight for each in evidence) == pytest.approx(1)


def test_a_milestone_goes_to_the_strategy_then_in_play_and_stands_without_a_result(milestones):
    milestones.receive(at(3, killed=-2000), at(8, "sky: fleet", 4000), ended(Result.UNKNOWN))

    scored = [(each.subject.name, each.value > 0.5) for each in milestones.sent(Evidence)]
    assert scored == [("robo", False), ("sky", True)]


@pytest.mark.parametrize("earlier", [(), (0,), (0, 0.01)])
def test_the_first_games_only_find_out_what_is_usual(spawn, earlier):
    milestones = spawn(MilestoneEvaluator())

    milestones.receive(Baselines({"lead/3:00": earlier}, game=GAME), at(3, killed=500))

    assert milestones.only(BaselineSample).situation == "lead/3:00"
    assert milestones.sent(Evidence) == []
