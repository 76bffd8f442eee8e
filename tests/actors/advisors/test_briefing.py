"""A model is shown all that rules can test, and is told truly what its answer will do."""

from enum import Enum
from typing import get_args

import pytest
from msgspec.structs import replace

from actors.advisors.added_features import FeatureMeasured
from actors.advisors.advisor import Advisor, subject_of
from actors.advisors.briefing import brief
from actors.advisors.prompt import system_prompt
from actors.advisors.router import Router
from actors.analysis.features import features_of
from actors.analysis.history import GameHistory
from actors.directives.language import AddedFeature, Language
from actors.directives.predicates import OPPOSITES
from actors.directives.rules import FEATURE_TYPES
from actors.directives.rules import Tests as RuleTests
from actors.directives.vocabulary import PLAYABLE
from actors.testing import (
    ENEMY_HOME,
    GAME,
    HOME,
    advice,
    moment,
    question,
    situation,
    started,
    unit,
    units,
)
from protocol.advice import Expansion, Ruling, Status
from protocol.catalogue import MADE_WITH, UNITS, UPGRADES, Category, Race
from protocol.clock import loops
from protocol.consultation import Question
from protocol.game import Figures, Price
from protocol.geometry import Point
from protocol.intel import Intel, Sighting
from protocol.llm import Prompt
from protocol.snapshot import Order, Unknowable
from tests.actors.advisors.samples import advisor
from tests.actors.advisors.test_advisor import MODEL
from tests.actors.plugins.player import Player, base_of, built

# Each is read from the position, and has a test of its own below.
FROM_THE_POSITION = {"minute", "have", "count", "enemy_has", "enemy_count"}
TESTABLE = {OPPOSITES.get(name, name) for name in RuleTests.__struct_fields__}


def shown(now=None, **features):
    now = now or situation()
    measured = replace(features_of(now, moment(), started()), **features)
    return brief(started(), now, GameHistory(), measured)


def two_values(kind):
    if isinstance(kind, type) and issubclass(kind, Enum):
        return list(kind)[:2]
    usual = {bool: (False, True), float: (0.25, 0.26), int: (1, 2), str: ("one", "two")}
    return (usual | {tuple[str, ...]: (("A",), ("B",))}).get(kind) or get_args(kind)[:2]


@pytest.mark.parametrize("feature", sorted(TESTABLE - FROM_THE_POSITION))
def test_whatever_a_rule_can_tell_apart_a_model_can(feature):
    one, other = two_values(FEATURE_TYPES[feature])

    assert shown(**{feature: one}) != shown(**{feature: other})


def test_the_time_is_shown():
    assert "Time: 6:40" in shown(situation(loops(400)))


def test_all_that_we_have_or_have_ordered_is_shown():
    for kind in UNITS.values():
        expected = "workers 3" if kind.category is Category.WORKER else f"3x {kind.base}"
        assert expected in shown(situation(own=units(3, kind.name)))
        assert f"Making: 3x {kind.base}" in shown(situation(own=units(3, kind.name, progress=0.5)))
    for ability, product in MADE_WITH.items():
        assert f"x {product}" in shown(
            situation(own=[unit("EGG", orders=(Order(ability, Point(9, 9)),))])
        )
    assert all(name in shown(situation(upgrades=list(UPGRADES))) for name in UPGRADES)


def test_all_that_they_have_or_ever_had_is_shown():
    for kind in UNITS.values():
        assert f"3x {kind.base} (0 s)" in shown(situation(enemy=units(3, kind.name)))
        assert kind.base in shown(situation(intel=Intel(first_seen={kind.base: 0})))


def test_an_extensions_feature_is_shown_on_one_line(spawn):
    language = Language(features=(AddedFeature("weather", str, str),))
    router = spawn(Router([advisor()], language=language))

    router.receive(started(), situation(), FeatureMeasured("weather", 0, "wet\nday", game=GAME))
    router.receive(moment())

    assert "Also: weather wet day" in router.only(Question).summary.splitlines()


def test_the_opponents_build_is_not_given_away_by_its_name():
    assert "opponent zerg/hard," in shown(opponent="zerg:rush/hard")


def test_armies_are_placed_and_sightings_are_dated():
    roaches = [Sighting(n, "ROACH", Point(100, 100), loops(n)) for n in (10, 70)]
    den = Sighting(1, "HYDRALISKDEN", ENEMY_HOME, 0)
    own = [unit("NEXUS"), unit("GATEWAY"), unit("ZEALOT"), *units(2, "STALKER", ENEMY_HOME)]
    now = situation(loops(100), own=own, intel=Intel(sightings=(*roaches, den)))

    assert {
        "Army (value 450): 1x ZEALOT at our bases; 2x STALKER at their bases",
        "Enemy army seen (value 200): 2x ROACH (30-90 s) in their half",
        "Enemy structures: 1x HYDRALISKDEN (100 s)",
        "Idle: 1x GATEWAY",
    } <= set(shown(now).splitlines())


def test_what_a_replay_cannot_tell_is_not_made_up():
    blind = (Unknowable.UNIT_POSITIONS, Unknowable.ORDERS)

    text = shown(situation(own=[unit("GATEWAY"), unit("ZEALOT")], unknowable=blind))

    assert "Army (value 100): 1x ZEALOT" in text.splitlines()
    assert "Idle" not in text


def test_a_model_hears_how_its_own_last_advice_was_ruled_in_the_part_that_is_not_cached(spawn):
    sage, subject = spawn(Advisor(advisor(), MODEL)), subject_of(advisor(), "scripted-1")
    own = Ruling(advice(asked=loops(65), workers=30), Status.STALE, 0, "too late", game=GAME)
    rivals = Ruling(advice(advisor="rival", workers=50), Status.APPLIED, 0, game=GAME)

    sage.receive(started(), question(subject), own, rivals, question(subject, loop=2000))

    first, second = sage.sent(Prompt)
    assert "last advice" not in first.text
    assert "Your last advice, at 1:05: 30 workers. Ruling: stale (too late)." in second.text
    assert first.system == second.system


def test_prices_are_this_games(spawn):
    patch = {"prices": {"QUEEN": Price(175, 0)}, "changed": {"QUEEN": Figures(800, 3)}}
    sage = spawn(Advisor(advisor(), MODEL))

    sage.receive(replace(started(Race.ZERG), **patch), question(subject_of(advisor(), "m")))

    assert "queen 175/0/3," in sage.only(Prompt).system
    assert "roachwarren 150/0," in sage.only(Prompt).system


@pytest.mark.parametrize("race", PLAYABLE)
def test_the_fixed_part_is_small_and_starts_alike_for_every_advisor(race):
    one, other = (system_prompt(advisor(role=role), race) for role in ("crisis", "economic"))

    assert one.partition("You advise")[0] == other.partition("You advise")[0] != ""
    assert len(one) < 5000


@pytest.mark.parametrize(
    ("race", "name", "share"),
    [
        (Race.PROTOSS, "PHOENIX", 0.6),
        (Race.PROTOSS, "OBSERVER", 0),
        (Race.TERRAN, "RAVEN", 0),
        (Race.ZERG, "OVERSEER", 0),
    ],
)
def test_units_get_the_share_that_the_model_is_told_of(race, name, share):
    plan = Player(race=race).play(own=base_of(race), advice=(advice(units=(name,)),)).plan

    assert plan.mix.get(name, 0) == pytest.approx(share)
    assert "share 60%" in system_prompt(advisor(), race)


def test_a_hatchery_goes_where_the_model_is_told_that_it_does():
    given = (advice(build="HATCHERY", expand=Expansion.HOLD),)

    site = built(base_of(Race.ZERG), Race.ZERG, minerals=300, advice=given)["HATCHERY"]

    assert site in set(started().map.bases) - {HOME}
    assert "hatchery takes the next free base" in system_prompt(advisor(), Race.ZERG)
