"""Whatever a YAML file holds, it is read as it was meant, or one message names its line."""

import json
import os
import re
import sys
from copy import deepcopy

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ruamel.yaml import YAML

from actors.coach.schema import load_voices
from actors.commentary.schema import load_commentators
from actors.config.folder import PACKAGED
from actors.config.yaml_file import ConfigError, read_yaml
from actors.llm.models import ModelsFile
from actors.opponent.schema import load_playbook
from actors.plugins.schema import load_plugins
from actors.plugins.strategy.schema import load_strategies
from bot.league.design import Arm, load_experiment
from tests.actors.advisors.samples import load_advisors

ADVISOR = """\
name: sage
role: crisis
disposition: {risk: bold, rule_following: strict}
persona: Be wise.
limits: {latency_s: 2}
rules:
  - when: {minute: {above: 2}, have: [pylon], phase: opening}
    then: {stance: hold, units: [zealot], workers: 20}
    why: Wait.
"""
STRATEGY = """\
name: mine
steps:
  - [14, pylon]
  - [15, gateway, 2]
mix:
  zealot: 1
answers: {air: {zealot: 1}}
guard: {150: 6}
phases: {opening: 0}
"""
PLAYBOOK = """\
race: zerg
phase: opening
archetypes:
  - name: rush
    title: Rush
    summary: Early.
    signature: [Spawning Pool by 0:30]
    tells:
      - 2 Zerglings by 1:35
      - 40% Roaches
    transitions: [rush]
    counters:
      protoss: {say: Hold., do: {units: zealot}}
      terran: {say: Hold., do: {build: bunker}}
      zerg: {say: Hold., do: {stance: defend}, strong: rush}
"""
COACH = "name: a\npersona: b\ndefault: [$Order]\nlines:\n  supply: [$Order]\n  spend: [$order]\n"
COMMENTATOR = "name: a\nseat: caster\nprefers: action\npersona: b\nlines:\n  start: [$map]\n"
KINDS = {
    "advisor": (ADVISOR, lambda path: load_advisors(path.parent)[0]),
    "strategy": (STRATEGY, lambda path: next(iter(load_strategies(path.parent).values()))),
    "playbook": (PLAYBOOK, lambda path: list(load_playbook(path.parent).values())),
    "coach": (COACH, lambda path: load_voices(path.parent)),
    "commentator": (COMMENTATOR, lambda path: load_commentators(path.parent)),
    "models": ((PACKAGED / "models.yaml").read_text("utf-8"), lambda p: read_yaml(p, ModelsFile)),
    "plugins": ("tactics: actors.plugins.tactics:Tactics\n", lambda path: [*load_plugins(path)]),
    "experiment": ("arms:\n  - {name: a, latency_s: 1}\n", lambda p: load_experiment(p, Arm())),
}


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path, search_path = tmp_path_factory.mktemp("odd") / "odd.yaml", sys.path[:]

    def read(kind, text):
        path.write_bytes(text.encode())
        return KINDS[kind][1](path)

    yield read
    sys.path[:] = search_path


@pytest.mark.parametrize(
    ("kind", "right", "wrong", "message"),
    [
        ("strategy", "14, pylon", "pylon, 14", "line 3: steps[0]: expected a list in the order su"),
        ("strategy", "gateway, 2", "gateway, x2", "line 4: steps[1]: expected a list in the order"),
        ("strategy", "14, pylon", "14", "line 3: steps[0]: expected a list in the order supply"),
        ("strategy", "zealot: 1\n", "zealot: 1\n  Zealot: 1\n", 'line 7: found duplicate key "Z'),
        (
            "strategy",
            "zealot: 1\n",
            "voidray: 1\n  Void Ray: 1\n",
            "line 7: mix: 'Void Ray' is a d",
        ),
        (
            "strategy",
            "zealot: 1\n",
            "zealot: 1\n  adept: .inf\n",
            "line 7: mix.adept: expected a n",
        ),
        ("strategy", "zealot: 1\n", "zealot: 1\n  marine: 1\n", "line 5: mix: Marine is Terran"),
        ("strategy", "150: 6", "150: 6, 2:30: 8", 'line 8: found duplicate key "150"'),
        ("strategy", "150: 6", "2:75: 6", "line 8: guard: expected a time, such as 150 or 2:30"),
        ("strategy", "mine", "My build", "line 1: name: expected up to 40 letters, digits, _"),
        ("strategy", "air:", "aire:", "line 7: answers: unknown key 'aire'. Did you mean 'air'?"),
        ("advisor", "name:", "# Mine.\n%YAML 1.0\n---\nname:", "line 2: only %YAML 1.1 and 1.2"),
        ("advisor", "    why:", "    <<: {why: a}\n    why: b\n    why:", "line 11: found duplica"),
        ("advisor", "Wait.", '"\\ud83d"', "line 9: a \\u escape is only half of a character"),
        ("advisor", "Wait.", '"\\UFFFFFFFF"', "line 9: a \\U escape names no character"),
        ("advisor", "Wait.", "Wait\x1a", "line 9: it holds the control character U+001A"),
        ("advisor", "Wait.", "!!bool perhaps", "line 9: the value is no valid !!bool"),
        ("advisor", "Wait.", "{[a]: b}", "line 9: a key cannot be a list or a mapping"),
        ("advisor", ADVISOR, STRATEGY, "line 1: this is a strategy, which belongs in 'strategies'"),
        ("experiment", "name: a", 'name: a, config: "\\0"', "line 2: it holds the control char"),
        ("coach", "[$order]", "[$fact]", "line 6: lines: spend: '$fact' must say what to do"),
        ("playbook", "40% Roaches", "40% Roachs", "line 10: rush: tells: 'roachs' is no Zerg"),
        ("playbook", "strong: rush", "strong: rash", "line 15: rush: counters.zerg: unknown Zerg"),
        ("playbook", "bunker", "pylon", "line 14: rush: counters.terran: Terran has no Pylon"),
    ],
)
def test_an_odd_mistake_is_told_with_its_line(read, kind, right, wrong, message):
    with pytest.raises(Exception, match=re.escape(f"odd.yaml, {message}")) as raised:
        read(kind, KINDS[kind][0].replace(right, wrong))
    assert raised.type is ConfigError


@pytest.mark.parametrize("header", ["", "%YAML 1.1\n---\n"])
@pytest.mark.parametrize(
    ("kind", "usual", "plain", "other"),
    [
        ("strategy", "150: 6", "150: 6", "2:30: 6"),
        ("strategy", "150: 6", "150: 6", '"150": 6'),
        ("advisor", "above: 2", "above: 2.5", "above: 2:30"),
        ("advisor", "latency_s: 2", "latency_s: 90", "latency_s: 1:30"),
        ("advisor", "Wait.", "Wait.", "&a Wait.\nformat: &a 1"),
        ("coach", "name: a", "name: 👨\u200d🔧", "name: '👨\u200d🔧'"),
        ("advisor", "Wait.", "😀", '"\\ud83d\\ude00"'),
        ("advisor", "Wait.", '"2026-01-31"', "2026-01-31"),
        ("advisor", "Wait.", '"2:30"', "'2:30'"),
    ],
)
def test_another_way_to_write_a_value_means_the_same(read, header, kind, usual, plain, other):
    text = header + KINDS[kind][0]

    assert read(kind, text.replace(usual, other)) == read(kind, text.replace(usual, plain))


ODD = [
    *("", "~", "[]", "{}", "[[]]", "[~]", "{~: 1}", "{1: 2}", "{a: b}", "[1, a]", "true", "2:30"),
    *(".nan", "-.inf", "1e999", "-1", "0", "0x", "0o9", "1_", "._", "9" * 30, "9" * 5000, "0.5"),
    *("&a", "*a", "&a [*a]", "<<", "<<: 1", "<<: [1]", "=", "? ", "- ", ": ", "|", ">9", "---"),
    *("!!int", "!!float a", "!!set {a}", "!!binary a", "!!map a", "!!seq a", "!!str []", "!a", "!"),
    *('"\\ud800"', '"\\0"', '"\\e"', '""', '" "', "\x7f", "\x85", "\u2028", "\ufeff", "\t", "\n"),
    *("%YAML 1.3\n---\n", "%TAG ! !%ff\n---\n", "2026-13-45", "$", "'", "a - at `$.b`", "!<%ff>"),
]
PIECES = st.sampled_from(ODD) | st.text(max_size=3)
FUZZ = settings(
    max_examples=int(os.environ.get("FUZZ_EXAMPLES", 20)), deadline=None, derandomize=True
)


def check(read, kind, text):
    try:
        result = read(kind, text)
    except ConfigError as error:
        told = str(error).encode()
    else:
        msgspec.json.encode(result, enc_hook=str)  # As the game's log will.
        assert not re.search(r"=-?(nan|inf)\b", repr(result))
        return
    assert re.search(rb"odd\.yaml(, line \d+: |: the file is empty)", told)


def places(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


@pytest.mark.parametrize("kind", KINDS)
def test_any_text_typed_anywhere_is_read_or_refused_with_a_line(read, kind):
    words = re.split(r"([\w$.]+)", KINDS[kind][0])
    read(kind, KINDS[kind][0])

    @FUZZ
    @given(st.dictionaries(st.integers(0, len(words) - 1), PIECES, min_size=1, max_size=2))
    def fuzz(edits):
        check(read, kind, "".join(edits.get(index, word) for index, word in enumerate(words)))

    fuzz()


@pytest.mark.parametrize("kind", KINDS)
def test_any_value_under_any_key_is_read_or_refused_with_a_line(read, kind):
    clean = YAML(typ="safe").load(KINDS[kind][0])

    @FUZZ
    @given(st.sampled_from(range(len([*places(clean)]))), PIECES)
    def fuzz(place, piece):
        data = deepcopy(clean)
        holder, key = [*places(data)][place]
        holder[key] = "HERE"
        check(read, kind, json.dumps(data, indent=1).replace('"HERE"', piece))

    fuzz()
