import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import asdict

from actors.directives.vocabulary import PLAYABLE
from actors.plugins.standing import StandingAdvice
from actors.testing import GAME, advice, samples, unit
from protocol.advice import (
    STALE_AFTER_LOOPS,
    Directive,
    Expansion,
    Role,
    Stance,
    Status,
)
from protocol.catalogue import PRODUCTS, Race
from protocol.roles import ROLES
from protocol.tick import Turn


@pytest.fixture
def standing():
    return StandingAdvice(samples.started())


def rule(standing, *pieces, loop=0, **fields):
    return standing.rule(Turn(samples.snapshot(loop, **fields), advice=pieces, game=GAME))


def statuses(*args, **kwargs):
    return [ruling.status for ruling in rule(*args, **kwargs)]


def test_advice_goes_stale_only_when_its_question_is_over_the_limit(standing):
    assert statuses(standing, advice(workers=1), loop=STALE_AFTER_LOOPS) == [Status.APPLIED]
    assert statuses(standing, advice(workers=2), loop=STALE_AFTER_LOOPS + 1) == [Status.STALE]
    assert standing.directive.workers == 1


@pytest.mark.parametrize(
    ("directive", "reason"),
    [
        ({"units": ("MARINE",)}, "Marine is Terran, and we are Protoss"),
        ({"units": ("DRAGOON",)}, "there is no such thing as 'DRAGOON'"),
        ({"units": ("INTERCEPTOR",)}, "Interceptor cannot be made"),
        ({"units": ("GATEWAY",)}, "Gateway is not a unit"),
        ({"units": ("CHARGE",)}, "Charge is not a unit"),
        ({"units": ("PROBE",)}, "Probe is a worker, not part of an army"),
        ({"build": "ZEALOT"}, "Zealot is not a structure"),
        ({"upgrade": "FORGE"}, "Forge is not an upgrade"),
        ({"upgrade": "CHARGE"}, "Charge is already researched"),
        ({"stance": Stance.ATTACK}, "there is no army to attack with"),
        ({"expand": Expansion.NOW}, "there is no free base to expand to"),
        ({"build": "NEXUS"}, "there is no free base to expand to"),
        ({"workers": -1}, "the number of workers cannot be negative"),
    ],
)
def test_what_cannot_be_carried_out_is_rejected_with_a_reason(standing, directive, reason):
    everywhere = [unit("NEXUS", site) for site in samples.started().map.bases]
    (ruling,) = rule(standing, advice(**directive), own=everywhere, upgrades=["CHARGE"])
    assert (ruling.status, ruling.reason) == (Status.REJECTED, reason)
    assert standing.directive == Directive()


def test_a_missing_prerequisite_is_no_reason_to_reject(standing):
    assert statuses(standing, advice(units=("CARRIER",))) == [Status.APPLIED]


def test_another_race_is_advised_in_its_own_names():
    zerg = StandingAdvice(samples.started(Race.ZERG))
    pieces = advice(units=("ROACH",)), advice(Role.CRISIS, units=("ZEALOT",))
    assert statuses(zerg, *pieces) == [Status.APPLIED, Status.REJECTED]


def test_the_newest_question_of_a_role_wins_in_whatever_order_answers_come(standing):
    pieces = advice(asked=20, workers=20), advice(asked=10, workers=10)
    assert statuses(standing, *pieces, loop=30) == [Status.APPLIED, Status.SUPERSEDED]
    assert statuses(standing, advice(asked=15, workers=15), loop=40) == [Status.SUPERSEDED]
    assert standing.directive.workers == 20


def test_impossible_advice_supersedes_nothing(standing):
    pieces = advice(asked=10, workers=10), advice(asked=20, build="BARRACKS")
    assert statuses(standing, *pieces, loop=30) == [Status.APPLIED, Status.REJECTED]


def test_newer_advice_replaces_only_the_fields_that_it_gives_and_prolongs_no_other(standing):
    rule(standing, advice(workers=10, build="STARGATE"))
    rule(standing, advice(asked=5, build="FORGE"), loop=5)
    assert standing.directive == Directive(build="FORGE", workers=10)
    rule(standing, loop=ROLES[Role.STRATEGIC].lifetime_loops)
    assert standing.directive == Directive(build="FORGE")


def test_advice_to_carry_on_supersedes_nothing(standing):
    pieces = advice(asked=10, workers=10), advice(asked=20)
    assert statuses(standing, *pieces, loop=30) == [Status.APPLIED, Status.APPLIED]
    assert standing.directive.workers == 10


def test_a_bad_field_is_left_out_of_the_ruled_advice_and_named(standing):
    rule(standing, advice(build="FORGE"))
    (ruling,) = rule(standing, advice(units=("STALKER", "MARINE"), build="ZEALOT", workers=30))

    assert ruling.status is Status.APPLIED
    assert ruling.advice.directive == Directive(units=("STALKER",), workers=30)
    assert ruling.reason == (
        "left out units: Marine is Terran, and we are Protoss; build: Zealot is not a structure"
    )
    assert standing.directive == Directive(units=("STALKER",), build="FORGE", workers=30)


NAMES = st.sampled_from([*PRODUCTS, "MOON", ""])


@given(
    st.sampled_from(PLAYABLE),
    st.builds(
        Directive,
        stance=st.none() | st.sampled_from(Stance),
        units=st.lists(NAMES, max_size=3).map(tuple),
        build=st.none() | NAMES,
        upgrade=st.none() | NAMES,
        expand=st.none() | st.sampled_from(Expansion),
        workers=st.none() | st.integers(-2, 2),
    ),
)
def test_what_is_applied_of_any_directive_would_be_applied_whole(race, directive):
    standing = StandingAdvice(samples.started(race))
    (ruling,) = rule(standing, advice(**asdict(directive)))
    if ruling.status is Status.REJECTED:
        assert ruling.reason
        assert standing.directive == Directive()
    else:
        assert standing.directive == ruling.advice.directive
        (again,) = rule(standing, advice(**asdict(standing.directive)))
        assert (again.status, again.reason) == (Status.APPLIED, "")


@pytest.mark.parametrize("role", Role)
def test_advice_stands_for_the_lifetime_of_its_role(standing, role):
    rule(standing, advice(role, workers=0), loop=100)
    rule(standing, loop=99 + ROLES[role].lifetime_loops)
    assert standing.directive.workers == 0
    rule(standing, loop=100 + ROLES[role].lifetime_loops)
    assert standing.directive.workers is None


def test_field_by_field_crisis_beats_strategic_which_beats_economic(standing):
    rule(
        standing,
        advice(Role.CRISIS, stance=Stance.DEFEND, expand=Expansion.HOLD),
        advice(Role.STRATEGIC, stance=Stance.HOLD, workers=30),
        advice(Role.ECONOMIC, workers=70, build="NEXUS", upgrade="CHARGE"),
    )
    assert standing.directive == Directive(
        Stance.DEFEND, upgrade="CHARGE", expand=Expansion.HOLD, workers=30
    )


def test_a_rival_that_carries_on_leaves_the_plan_standing(standing):
    rule(standing, advice(advisor="grower", workers=70))

    rule(standing, advice(advisor="rival", asked=1), loop=1)
    rule(standing, advice(advisor="grower", asked=2, expand=Expansion.HOLD), loop=2)

    assert standing.directive == Directive(workers=70, expand=Expansion.HOLD)


def test_a_role_follows_one_advisor_at_a_time(standing):
    answer = {"expand": Expansion.HOLD}
    rule(standing, advice(advisor="idler", workers=0), advice(Role.CRISIS, stance=Stance.HOLD))

    rule(standing, advice(advisor="idler", asked=1, **answer), loop=1)
    assert standing.directive == Directive(Stance.HOLD, workers=0, **answer)

    rule(standing, advice(advisor="rival", asked=2, **answer), loop=2)
    assert standing.directive == Directive(Stance.HOLD, **answer)
