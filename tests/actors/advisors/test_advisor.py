import json
from functools import partial

import pytest
from msgspec import to_builtins
from msgspec.structs import asdict

from actors.advisors.advisor import Advisor, subject_of
from actors.advisors.dry_run import dry_run
from actors.advisors.rule_flaws import rule_flaws
from actors.analysis.features import features_of
from actors.config.folder import PACKAGED
from actors.directives.vocabulary import ARMY, PLAYABLE, RESEARCH, STRUCTURES
from actors.llm.models import Model, ModelEntry
from actors.opponent.classifier_models import playbook_in
from actors.plugins.standing import StandingAdvice
from actors.testing import GAME, advice, moment, question, situation, snapshot, started, unit, units
from protocol.advice import Directive, Expansion, Stance
from protocol.catalogue import Race
from protocol.consultation import Answered
from protocol.llm import Completion, Fault, Prompt
from protocol.moments import MomentKind
from protocol.roles import ROLES
from protocol.tick import Turn
from tests.actors.advisors.samples import HOLD, advisor, load_advisors

MODEL = Model("scripted", ModelEntry("scripted-1"), "http://127.0.0.1", None)
SIX = {each.name: each for each in load_advisors(PACKAGED / "advisors")}
NOTHING = {"stance": "none", "units": [], "build": "", "upgrade": "none", "expand": "none"}


@pytest.fixture
def ask(spawn):
    def ask(file, kind=MomentKind.ENEMY_TECH_SEEN, race=Race.PROTOSS, /, **features):
        actor = spawn(Advisor(file))
        actor.receive(started(race), question(subject_of(file), kind, **features))
        advice = actor.only(Answered).advice
        return advice and advice.directive

    return ask


@pytest.fixture
def asked(spawn):
    """An advisor that has just put a question to its model."""
    actor = spawn(Advisor(advisor(), MODEL))
    actor.receive(started(), question(subject_of(advisor(), "scripted-1"), loop=50))
    return actor


def reply(actor, **fields):
    text = json.dumps(NOTHING | {"workers": -1, "why": "Because."} | fields)
    actor.receive(Completion(actor.only(Prompt).id, text, game=GAME))
    return actor.only(Answered)


def only_when(**when):
    return advisor(rules=[HOLD | {"when": when}])


def test_the_first_rule_that_matches_answers(ask):
    losing = {"when": {"army_ratio": {"below": 0.8}}, "then": {"stance": "defend"}, "why": "Run."}
    file = advisor(rules=[losing, HOLD])

    assert ask(file, army_ratio=0.5).stance is Stance.DEFEND
    assert ask(file, army_ratio=0.8).stance is Stance.HOLD


@pytest.mark.parametrize(
    ("when", "matching", "not_matching"),
    [
        ({"bases": 2}, {"bases": 2}, {"bases": 3}),
        ({"gas": {"above": 1, "at_most": 5}}, {"gas": 5}, {"gas": 1}),
        ({"gas": {"at_least": 0}, "minerals": 0}, {}, {"minerals": 1}),
        ({"detection": False}, {}, {"detection": True}),
        ({"enemy_race": ["zerg", "terran"]}, {"enemy_race": "zerg"}, {"enemy_race": "protoss"}),
        ({"enemy_has": ["spire", "Fusion Core"]}, {"enemy_has": ("FUSIONCORE",)}, {}),
        ({"lacks": "forge"}, {"have": ("NEXUS",)}, {"have": ("FORGE",)}),
    ],
)
def test_each_kind_of_test_in_a_rule(ask, when, matching, not_matching):
    assert ask(only_when(**when), **matching) == Directive(Stance.HOLD)
    assert ask(only_when(**when), **not_matching) is None


@pytest.mark.parametrize(
    ("race", "structure"),
    [(Race.PROTOSS, "SHIELDBATTERY"), (Race.TERRAN, "BUNKER"), (Race.ZERG, "SPINECRAWLER")],
)
def test_one_word_suits_every_race(ask, race, structure):
    file = advisor(rules=[{"then": {"build": "static_defence"}, "why": "Dig in."}])

    assert ask(file, MomentKind.ENEMY_TECH_SEEN, race).build == structure


def test_the_front_lines_upgrade_is_asked_for_until_it_is_started(ask):
    file = advisor(rules=[{"then": {"upgrade": "front_line"}, "why": "Close in."}, HOLD])

    assert ask(file) == Directive(upgrade="CHARGE")
    assert ask(file, have=("CHARGE",)) == Directive(Stance.HOLD)


def test_weapons_means_the_next_level_and_the_rule_is_passed_over_when_none_is_left(ask):
    file = advisor(rules=[{"then": {"upgrade": "weapons"}, "why": "Hit harder."}, HOLD])
    levels = tuple(f"PROTOSSGROUNDWEAPONSLEVEL{number}" for number in (1, 2, 3))

    assert ask(file, have=levels[:1]).upgrade == levels[1]
    assert ask(file, have=levels) == Directive(Stance.HOLD)


def test_a_rule_can_give_the_playbooks_counter_and_overrule_part_of_it(ask):
    file = advisor(rules=[{"then": {"counter": True, "stance": "attack"}, "why": "By the book."}])

    given = ask(file, counter=Directive(Stance.DEFEND, ("IMMORTAL",)))

    assert given == Directive(Stance.ATTACK, ("IMMORTAL",))


def test_a_rule_can_give_the_strong_units_or_the_counter_to_what_comes_next(ask):
    known = {"strong": ("ARCHON",), "next_counter": Directive(units=("PHOENIX",))}

    def given(counter, **features):
        rule = {"then": {"counter": counter}, "why": "By the book."}
        return ask(advisor(rules=[rule]), **features)

    assert given("strong", **known) == Directive(units=("ARCHON",))
    assert given("next", **known) == Directive(units=("PHOENIX",))
    assert given("strong") is given("next") is None


def test_after_a_rule_with_also_later_ones_fill_only_what_it_left_out(spawn):
    file = advisor(
        rules=[
            {"then": {"workers": 40}, "why": "Grow.", "also": True},
            {"then": {"workers": 10}, "why": "Shrink.", "also": True},
            {"then": {"workers": 20, "stance": "hold"}, "why": "Wait."},
            {"then": {"expand": "now"}, "why": "Spread."},
        ]
    )
    actor = spawn(Advisor(file))

    actor.receive(started(), asked := question(subject_of(file)))

    given, records = actor.only(Answered).advice, dry_run(file.rules, Race.ZERG, [asked.features])
    assert (given.directive, given.why) == (Directive(Stance.HOLD, workers=40), "Grow. Wait.")
    assert [each.fired for each in records] == [1, 1, 1, 0]
    assert [keys[1] for keys, _ in rule_flaws(file.rules, file.role)] == [3]


def test_to_carry_on_is_an_answer_that_asks_for_nothing(ask):
    file = advisor(rules=[{"then": {"carry_on": True}, "why": "All is well."}, HOLD])

    assert ask(file) == Directive()
    assert [keys[1] for keys, _ in rule_flaws(file.rules, file.role)] == [1]


@pytest.mark.parametrize("file", SIX.values(), ids=SIX)
def test_a_packaged_advisor_answers_all_its_moments(ask, file):
    assert all(ask(file, kind) is not None for kind in ROLES[file.role].moments)


def misruled(race, directives):
    """Those that do not come into force just as they were given."""
    turn = partial(Turn, snapshot(own=[unit(ARMY.resolve("front_line", race))]), game=GAME)
    for wanted in directives:
        standing = StandingAdvice(started(race))
        standing.rule(turn(advice=(advice(**asdict(wanted)),)))
        if standing.directive != wanted:
            yield wanted


@pytest.mark.parametrize("race", PLAYABLE)
def test_the_packaged_rules_suit_every_race(race):
    every = (rule for file in SIX.values() for rule in file.rules)
    rules = [rule.then.directive(race) for rule in every if rule.when.race in (None, race.lower())]
    counters = [each.counters[race].directive for each in playbook_in().values()]

    assert list(misruled(race, [*rules, *counters])) == []


@pytest.mark.parametrize("race", PLAYABLE)
def test_every_name_that_a_model_is_offered_can_be_carried_out(race):
    offered = [
        *(Directive(units=(ARMY.resolve(name, race),)) for name in ARMY.names(race)),
        *(Directive(build=STRUCTURES.resolve(name, race)) for name in STRUCTURES.names(race)),
        *(Directive(upgrade=RESEARCH.resolve(name, race)) for name in RESEARCH.names(race)),
    ]

    as_expansions = {each.build for each in misruled(race, offered)}

    assert as_expansions <= {"NEXUS", "COMMANDCENTER"}


@pytest.mark.parametrize(("queens", "production"), [(0, 2), (1, 4), (2, 4)])
def test_a_zerg_bases_production_is_its_larvae(queens, production):
    own = [unit("HATCHERY", ideal_harvesters=16), *units(16, "DRONE"), *units(queens, "QUEEN")]

    assert features_of(situation(own=own), moment()).production_per_base == production


@pytest.mark.parametrize(
    ("role", "position", "bold", "measured"),
    [
        ("crisis", {"stance": Stance.ATTACK, "odds": 1.5, "army_supply": 60}, "stance", None),
        ("crisis", {"under_attack": True, "odds": 0.8}, None, "build"),
        ("strategic", {"odds": 2, "army_supply": 50}, "stance", None),
        ("strategic", {"workers": 30, "army_ratio": 1}, "units", None),
        ("strategic", {"enemy_style": "rush", "odds": 1.6, "army_supply": 30}, None, "stance"),
        ("economic", {"workers": 38, "army_ratio": 1, "bases": 2}, "expand", None),
        ("economic", {"army_ratio": 0.5, "bases": 2, "army_supply": 20}, None, "expand"),
    ],
)
def test_a_roles_two_advisors_act_in_different_positions(ask, role, position, bold, measured):
    known = {"odds": 1, "trade": 0, "enemy_army_age": 5, "weak_share": 0, "race": "protoss"}

    fields = {
        file.disposition.risk: next(iter(to_builtins(ask(file, **known | position))), None)
        for file in SIX.values()
        if file.role == role
    }

    assert fields == {"bold": bold, "measured": measured}


def test_no_packaged_rule_reads_the_clock():
    rules = (rule for file in SIX.values() for rule in file.rules)

    tested = {check.feature for rule in rules for check in rule.when.tree().checks()}

    assert "odds" in tested
    assert tested.isdisjoint({"minute", "phase"})


@pytest.mark.parametrize("name", [name for name in SIX if name.startswith("strategic")])
def test_flyers_call_for_anti_air_until_we_have_some(ask, name):
    assert ask(SIX[name], enemy_air_share=0.5).units == ("STALKER",)
    assert ask(SIX[name], enemy_air_share=0.5, anti_air_share=0.5).units == ()


def test_the_model_is_told_the_persona_the_names_and_the_position(asked):
    prompt = asked.only(Prompt)

    assert "Be wise." in prompt.system
    assert "immortal" in prompt.system
    assert "marauder" not in prompt.system
    assert prompt.text.startswith("Time: early")
    assert asked.sent(Answered) == []


def test_a_models_reply_becomes_advice_with_the_time_it_took(asked):
    asked.advance(3)

    answer = reply(asked, stance="DEFEND", units=["anti_air", "Void Ray"], expand="Hold")

    wanted = Directive(Stance.DEFEND, ("STALKER", "VOIDRAY"), expand=Expansion.HOLD)
    assert (answer.advice.directive, answer.latency_s) == (wanted, 3)
    assert (answer.advice.source, answer.advice.asked_loop) == ("scripted", 50)


def test_absurd_values_are_cut_down_and_unknown_names_are_left_for_the_strategy_to_rule_on(asked):
    answer = reply(
        asked, stance="dance", units=["zealot"] * 99, build="moon", workers=10**30, why="x\n" * 999
    )

    assert answer.advice.directive == Directive(None, ("ZEALOT",), "MOON", workers=100)
    assert answer.advice.why == "x " * 150


def test_a_question_is_answered_once_even_if_the_gateway_is_silent_and_then_speaks(asked):
    asked.advance(60)

    answer = reply(asked, stance="hold")

    assert (answer.advice, answer.fault) == (None, Fault.PROVIDER)


def test_trust_follows_only_what_shapes_the_answers():
    reworded = advisor(persona="Be rash.")
    new_rules = advisor(rules=[{"then": {"stance": "attack"}, "why": "Wait."}])

    assert subject_of(reworded) == subject_of(advisor()) != subject_of(new_rules)
    assert subject_of(new_rules, "m") == subject_of(advisor(), "m") != subject_of(reworded, "m")
    assert subject_of(advisor(persona="Be\n  wise.\n"), "m") == subject_of(advisor(), "m")
    assert subject_of(advisor(), "m") != subject_of(advisor(), "another")
