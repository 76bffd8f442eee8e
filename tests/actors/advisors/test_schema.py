"""Advisor files with nested rules, and with the words that extensions add."""

import pickle
import re

import pytest

from actors.advisors.advisor import subject_of
from actors.advisors.schema import read_advisor
from actors.config.yaml_file import ConfigError
from actors.directives.language import AddedFeature, AddedField, Language
from actors.directives.rules import RESERVED_WORDS
from protocol.advice import Directive, Role
from protocol.catalogue import Race
from protocol.features import Features
from protocol.roles import BUILT_IN_ROLES, RoleSpec
from tests.actors.advisors.samples import first_match

SCOUTING = RoleSpec(name="scouting", duty="where to look", moments=("alarm", "lull"))
KINDS = {"loop": float, "lings": int, "rich": bool, "mood": str}
LANGUAGE = Language(
    (*BUILT_IN_ROLES, SCOUTING),
    tuple(AddedFeature(name, kind, lambda _: None) for name, kind in KINDS.items()),
    (AddedField("harass", bool, "raid"), AddedField("directive", str, "named like a method")),
)
HEAD = (
    "name: a\nrole: {}\ndisposition: {{risk: bold, rule_following: strict}}\npersona: b\nrules:\n"
)


@pytest.fixture
def read(tmp_path):
    def read(*whens, then="harass: true", role="scouting", language=LANGUAGE):
        """The first rule is on line 6."""
        lines = (f"  - {{when: {{{when}}}, then: {{{then}}}, why: So.}}\n" for when in whens)
        (tmp_path / "a.yaml").write_text(HEAD.format(role) + "".join(lines))
        return read_advisor(tmp_path / "a.yaml", lambda: ["zerg_rush"], language)

    return read


def answer(file, **extra):
    match = first_match(file.rules, Race.ZERG, Features(moment="alarm", extra=extra))
    return match and match[0]


def test_a_file_may_use_an_added_role_moment_feature_and_field(read):
    file = read("moment: alarm, loop: {above: 900}", then="harass: false, directive: go")

    assert (file.role, file.added_role, file.flaws) == ("scouting", SCOUTING, ())
    assert answer(file, loop=1000) == Directive(extra={"harass": False, "directive": "go"})
    assert answer(file, loop=900) is None
    assert read("", role="crisis").role is Role.CRISIS


@pytest.mark.parametrize("when", ["not: {rich: true}", "any: {rich: false, bases: 1}"])
def test_a_rule_that_tests_what_was_not_measured_does_not_fire(read, when):
    assert answer(read(when), rich=False)
    assert answer(read(when)) is None


def test_a_file_is_equal_to_its_copy_and_to_its_next_reading(read):
    when = "moment: [alarm], any: [{mood: calm}, {not: {moment: lull, lings: {above: 2}}}]"

    assert pickle.loads(pickle.dumps(read(when))) == read(when)


def test_trust_follows_added_tests_and_fields_but_not_the_language(read):
    files = [
        read("loop: 1"),
        read("loop: 2"),
        read("lings: 1"),
        read("loop: 1", then="harass: false"),
    ]
    plain = {"then": "stance: hold", "role": "crisis"}

    assert len(set(map(subject_of, files))) == len(files)
    assert subject_of(read("bases: 1", **plain)) == subject_of(
        read("bases: 1", **plain, language=Language())
    )


def test_an_extension_may_not_take_a_key_of_when_or_then():
    assert {"any", "not", "enemy_lacks", "count", "units", "counter", "extra"} <= RESERVED_WORDS


@pytest.mark.parametrize(
    ("when", "message"),
    [
        ("lop: 1", "when: unknown key 'lop'. Did you mean 'loop'?"),
        ("extra: {loop: 1}", "when: unknown key 'extra'"),
        ("not: {moment: alarn}", "when.not.moment: unknown value 'alarn'. Did you mean 'alarm'?"),
        ("any: [{bases: 1}, {rich: 3}]", "when.any[1].rich: expected true or false"),
        ("any: [~]", "when.any[0]: expected a mapping"),
        ("all: [{not: {enemy_next: zerg_rsh}}]", "when.all[0].not.enemy_next: unknown archetype"),
        ("enemy_count: {baracks: 0}", "when: enemy_count: unknown name 'baracks'. Did you mean 'b"),
        ("count: {marine: ~}", "when.count.marine: expected"),
    ],
)
def test_a_mistake_at_any_depth_is_named_with_its_line(read, when, message):
    with pytest.raises(ConfigError, match=re.escape(f"a.yaml, line 7: rules[1].{message}")):
        read("bases: 1", when)


@pytest.mark.parametrize("when", ["not: ~", "not: {rich: ~}", "any: [{bases: 1}, {all: {gas: ~}}]"])
def test_a_null_at_any_depth_switches_its_rule_off(read, when):
    file = read(when)

    assert answer(file, rich=False) is None
    assert ["null is no test" in flaw.text for flaw in file.flaws] == [True]


@pytest.mark.parametrize(
    ("whens", "message"),
    [
        (["lings: {above: 1, below: 2}"], "a whole number"),
        (["loop: {above: 1}", "loop: {above: 2}"], "rules[0] always matches first"),
        (["not: {moment: [alarm, lull]}"], "no game passes"),
        (["any: [{moment: supply_block}]"], "it is for the economic role"),
        (["enemy_has: marine, enemy_lacks: marine"], "rule each other out"),
        (["not: {enemy_count: {marine: {below: 0}}}"], "never passes"),
        (["any: []"], "it is empty"),
    ],
)
def test_a_dead_rule_is_found_whatever_its_words(read, whens, message):
    assert [message in flaw.text for flaw in read(*whens).flaws] == [True]


def test_added_words_raise_no_false_alarm(read):
    """The last rule is reached when `rich` cannot be measured."""
    whens = [
        "moment: lull",
        "loop: -5",
        "mood: a",
        "not: {mood: b}",
        "rich: true",
        "rich: false",
        "",
    ]

    assert read(*whens).flaws == ()
