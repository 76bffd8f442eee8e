"""What a rule's `when` means, and that the search for dead rules agrees with it."""

from itertools import product

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from actors.advisors.dry_run import dry_run
from actors.advisors.rule_flaws import rule_flaws
from actors.analysis.features import features_of
from actors.directives.rules import When
from actors.testing.samples import moment, situation, started, unit, units
from protocol.catalogue import Race
from protocol.features import Features
from tests.actors.advisors.samples import advisor, first_match

QUICK = settings(max_examples=25, deadline=None, derandomize=True)
TESTS = st.sampled_from(
    [
        {"detection": True},
        {"bases": {"above": 1}},
        {"bases": {"at_least": 1}, "detection": False},
        {"enemy_has": ["marine", "bunker"]},
        {"enemy_lacks": "marine"},
        {"count": {"stalker": 0}},
        {"count": {"Stalker": {"below": 2}}},
    ]
)
WHEN = st.recursive(
    TESTS,
    lambda inner: st.dictionaries(
        st.sampled_from(["any", "all", "not"]),
        inner | st.lists(inner, min_size=1, max_size=2),
        min_size=1,
        max_size=2,
    ),
    max_leaves=5,
)
GAMES = [
    Features(moment="lull", detection=detection, bases=bases, enemy_has=seen, count={"STALKER": n})
    for detection, bases, seen, n in product(
        (False, True), range(3), ((), ("MARINE",), ("BUNKER",)), range(3)
    )
]


def holds(written, features):
    return msgspec.convert(written, When).holds(features)


def games_of(written):
    when = msgspec.convert(written, When)
    return {n for n, game in enumerate(GAMES) if when.holds(game)}


@QUICK
@given(WHEN, WHEN)
def test_any_all_and_not_are_union_intersection_and_complement(one, other):
    every, these, those = games_of({}), games_of(one), games_of(other)

    assert games_of({"any": [one, other]}) == these | those
    assert games_of({"all": [one, other]}) == these & those
    assert games_of({"not": one}) == every - these
    assert games_of({"not": [one, other]}) == every - these - those
    assert games_of({"not": {"all": [one, other]}}) == games_of(
        {"any": [{"not": one}, {"not": other}]}
    )


@QUICK
@given(st.lists(WHEN, min_size=1, max_size=4))
def test_play_the_dry_run_and_the_search_for_dead_rules_agree(whens):
    rules = advisor(
        rules=[{"when": when, "then": {"workers": n}, "why": ""} for n, when in enumerate(whens)]
    ).rules

    matches = [first_match(rules, Race.PROTOSS, game) for game in GAMES]
    fired = [sum(bool(m) and m[0].workers == n for m in matches) for n in range(len(rules))]
    assert [each.fired for each in dry_run(rules, Race.PROTOSS, GAMES)] == fired
    dead = {keys[1] for keys, _ in rule_flaws(rules, "strategic")}
    assert dead == {n for n, times in enumerate(fired) if not times}


def test_a_rule_with_too_many_alternatives_is_left_unjudged():
    either = [{"any": [{"minerals": {"above": n}}, {"gas": {"above": n}}]} for n in range(60)]
    rules = advisor(rules=[{"when": {"all": either}, "then": {"workers": 1}, "why": ""}] * 2).rules

    assert list(rule_flaws(rules, "strategic")) == []


def test_each_test_in_a_mapping_under_any_is_enough_alone():
    game = Features(moment="lull", count={"STALKER": 2})

    assert holds({"any": {"detection": True, "count": {"zealot": 1, "stalker": 2}}}, game)
    assert not holds({"all": {"count": {"zealot": 1, "stalker": 2}}}, game)


@pytest.mark.parametrize(
    ("key", "name", "number"),
    [
        ("count", "gateway", 3),
        ("count", "Warp Gate", 2),
        ("count", "production", 3),
        ("count", "worker", 5),
        ("count", "front_line", 1),
        ("count", "stalker", 0),
        ("enemy_count", "siege_tank", 3),
        ("enemy_count", "SiegeTankSieged", 3),
        ("enemy_count", "command center", 2),
        ("enemy_count", "townhall", 2),
        ("enemy_count", "tech_lab", 1),
        ("enemy_count", "air", 1),
        ("enemy_count", "barracks", 0),
    ],
)
def test_a_count_takes_in_every_form_and_the_unfinished(key, name, number):
    own = [unit("GATEWAY", progress=0.5), *units(2, "WARPGATE"), *units(3, "PROBE")]
    own += [unit("ZEALOT"), unit("ZEALOT", hallucination=True)]
    theirs = "SIEGETANK SIEGETANKSIEGED SIEGETANKSIEGED COMMANDCENTER ORBITALCOMMANDFLYING"
    enemy = [unit(kind) for kind in f"{theirs} FACTORYTECHLAB MEDIVAC BANSHEE".split()]
    game = features_of(situation(own=own, enemy=enemy, workers=5), moment())

    assert [n for n in range(9) if holds({key: {name: n}}, game)] == [number]


@pytest.mark.parametrize(
    ("opponent", "named", "not_named"),
    [
        ("zerg:rush/hard", ["zerg", "Zerg:Rush", "zerg/hard", "zerg:rush/hard"], ["zerg:air", "z"]),
        ("5e14-c537", ["5e14-c537"], ["5e14", "zerg"]),
        ("", [], ["zerg"]),
    ],
)
def test_an_opponent_is_named_by_any_parts_of_its_name(opponent, named, not_named):
    game = features_of(situation(), moment(), started(Race.TERRAN), opponent)

    passing = [n for n in named + not_named if holds({"opponent": n, "race": "terran"}, game)]
    assert passing == named
