from collections import Counter
from itertools import groupby

import pytest

from actors.advisors.advisor import address, subject_of
from actors.advisors.router import LULL, TRIAL, Router
from actors.llm.models import Model, ModelEntry
from actors.testing import ENEMY_HOME, GAME, advice, moment, situation, started, units
from protocol.advice import Role
from protocol.consultation import Answered, Question, Waiting
from protocol.game import GameEnded, Result
from protocol.llm import Fault
from protocol.message import ActorFailed
from protocol.moments import MomentKind as Kind
from protocol.moments import Phase
from protocol.roles import ROLES
from protocol.trust import Standing, Standings, Tally
from tests.actors.advisors.samples import advisor

BOLD, MEASURED = advisor("bold", risk="bold"), advisor("measured")
MEDIC = advisor("medic", "crisis")
REST = ROLES[Role.STRATEGIC].cooldown_loops


@pytest.fixture
def router_of(spawn):
    def make(*advisors, **options):
        router = spawn(Router(advisors, **options))
        router.receive(started(), situation())
        return router

    return make


def answer(router, **fields):
    last = router.sent(Question)[-1]
    router.receive(Answered(last, **{"advice": advice(workers=1)} | fields, game=GAME))


def names(router):
    return [each.subject.name for each in router.sent(Question)]


def shares(router, **position):
    for loop in range(0, 100 * REST, REST):
        router.receive(situation(loop, **position), moment(loop=loop))
        answer(router)
    return Counter(names(router))


def test_every_moment_but_a_lull_is_the_duty_of_one_role():
    duties = [kind for role in ROLES.values() for kind in role.moments]

    assert sorted(duties) == sorted([*Kind, Kind.LULL])


def test_each_role_has_its_own_lull(router_of):
    router = router_of(BOLD, advisor("miser", "economic"))

    for loop in range(0, LULL + 1, REST):
        router.receive(situation(loop), moment(loop=loop))
        answer(router)
    router.receive(situation(LULL))

    assert names(router) == ["bold", "bold", "miser"]
    assert router.sent(Question)[-1].moment.kind == Kind.LULL


def test_a_moment_goes_to_an_advisor_of_its_role_with_the_reasons(router_of):
    router = router_of(BOLD, MEDIC)

    router.receive(moment(Kind.BASE_UNDER_ATTACK), moment(Kind.SUPPLY_BLOCK))

    assert router.sent(Question, to=address("medic")) == [router.only(Question)]
    assert router.only(Question).reasons == ("the only one to ask", "on trial, with 0 of 30 tries")


def test_a_role_has_one_question_in_flight_and_does_not_hold_up_another(router_of):
    router = router_of(BOLD, MEDIC)

    router.receive(moment(), situation(2 * REST), moment(loop=2 * REST))
    router.receive(moment(Kind.BATTLE_STARTED, 2 * REST))
    answer(router)

    assert names(router) == ["bold", "medic"]
    assert [each.questions for each in router.sent(Waiting)] == [1, 2, 1]


def test_a_moment_in_the_cooldown_waits_for_it_even_if_loops_are_skipped(router_of):
    router = router_of(BOLD)
    router.receive(moment())
    answer(router)

    router.receive(moment(loop=100), situation(REST - 1))
    assert len(names(router)) == 1

    router.receive(situation(REST + 30))
    assert router.sent(Question)[1].loop == REST + 30


def test_strategy_is_looked_at_again_after_a_lull_but_not_before_the_first_news(router_of):
    router = router_of(BOLD, MEDIC)
    router.receive(situation(LULL))
    assert names(router) == []

    router.receive(moment(Kind.PHASE_CHANGE, LULL, phase=Phase.MID_GAME))
    answer(router)
    router.receive(situation(2 * LULL - 1))
    assert names(router) == ["bold"]

    router.receive(situation(2 * LULL), situation(2 * LULL + 11))
    answer(router)
    assert names(router) == ["bold", "bold"]
    asked = router.sent(Question)[1].features
    assert (asked.moment, asked.phase) == (Kind.LULL, Phase.MID_GAME)


def test_a_moment_that_has_waited_too_long_is_let_go(router_of):
    router = router_of(MEDIC)
    router.receive(moment(Kind.BATTLE_STARTED))
    answer(router)

    router.receive(moment(Kind.BATTLE_STARTED, 1), situation(ROLES[Role.CRISIS].cooldown_loops))

    assert ROLES[Role.CRISIS].patience_loops < ROLES[Role.CRISIS].cooldown_loops
    assert names(router) == ["medic"]


def test_of_two_waiting_moments_the_weightier_is_asked_about(router_of):
    router = router_of(BOLD)
    router.receive(moment())
    answer(router)

    router.receive(moment(Kind.BATTLE_ENDED, 100), moment(Kind.SCOUT_LOST, 200), situation(REST))

    assert router.sent(Question)[1].moment.kind is Kind.BATTLE_ENDED


def test_when_one_advisor_has_nothing_to_say_the_other_is_asked_and_then_nobody(router_of):
    router = router_of(BOLD, MEASURED)
    router.receive(moment())

    answer(router, advice=None)
    answer(router, advice=None)

    assert sorted(names(router)) == ["bold", "measured"]
    assert router.sent(Waiting)[-1].questions == 0


def test_when_a_model_fails_the_same_advisors_rules_are_asked(router_of):
    model = Model("m", ModelEntry("small", roles={"strategic": "large"}), "http://127.0.0.1", None)
    router = router_of(BOLD, model=model)
    router.receive(moment())

    answer(router, advice=None, fault=Fault.TIMEOUT)

    asked = [each.subject for each in router.sent(Question)]
    assert asked == [subject_of(BOLD, "large"), subject_of(BOLD)]


def test_an_experiment_can_do_without_the_stand_in_and_without_trust(router_of):
    strict, blind = router_of(BOLD, fallback=False), router_of(BOLD, MEASURED, uniform=True)
    strict.receive(moment())

    answer(strict, advice=None, fault=Fault.TIMEOUT)

    assert names(strict) == ["bold"]
    assert 35 < shares(blind, enemy=units(8, "ROACH", ENEMY_HOME))["bold"] < 65


def test_an_advisor_in_quarantine_frees_its_role_and_is_asked_no_more(router_of):
    router = router_of(BOLD, MEASURED)
    router.receive(moment())
    (broken,) = names(router)

    router.receive(ActorFailed(address(broken), "it keeps failing", quarantined=True))

    assert sorted(shares(router).values()) == [1, 100]


def test_nobody_is_asked_after_the_game(router_of):
    router = router_of(BOLD)

    router.receive(GameEnded(Result.DEFEAT, 0, game=GAME), moment())

    assert names(router) == []


@pytest.mark.parametrize(("enemy", "favourite"), [("ROACH", "measured"), ("HATCHERY", "bold")])
def test_with_equal_trust_the_enemys_temper_decides(router_of, enemy, favourite):
    asked = shares(router_of(BOLD, MEASURED), enemy=units(8, enemy, ENEMY_HOME))

    assert asked[favourite] > 70


def records(**qualities):
    def record(file):
        quality = Tally(100 * qualities[file.name], 100, 100)
        return Standing(subject_of(file), Tally(100, 100, 100), quality)

    return Standings((record(BOLD), record(MEASURED)), game=GAME)


def test_an_advisor_on_trial_keeps_its_role_for_a_while_and_a_sound_one_does_not(router_of):
    def shortest_spell(router):
        shares(router)
        return min([len([*spell]) for _, spell in groupby(names(router))][:-1])

    new, known = router_of(BOLD, MEASURED), router_of(BOLD, MEASURED)
    known.receive(records(bold=0.5, measured=0.5))

    assert shortest_spell(known) < shortest_spell(new) == TRIAL // REST


def test_a_question_is_not_passed_on_to_an_excluded_advisor(router_of):
    router = router_of(BOLD, MEASURED)
    router.receive(records(bold=0.1, measured=0.5), moment())

    answer(router, advice=None)

    assert names(router) == ["measured"]
    assert router.sent(Waiting)[-1].questions == 0


def test_evidence_overturns_the_disposition(router_of):
    def record(file, quality):
        tally = Tally(40 * quality, 40, 40)
        return Standing(subject_of(file), Tally(40, 40, 40), tally, fit={"aggressive": tally})

    router = router_of(BOLD, MEASURED)
    router.receive(Standings((record(BOLD, 0.7), record(MEASURED, 0.5)), game=GAME))

    assert shares(router, enemy=units(8, "ROACH", ENEMY_HOME))["bold"] > 85
    assert "temper is aggressive" in router.sent(Question)[-1].reasons[-1]
