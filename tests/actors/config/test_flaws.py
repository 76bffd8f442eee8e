"""What cannot work as it was meant is named with its line, and its file still plays."""

import json
import shutil
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from actors.coach.schema import load_voices
from actors.config.folder import PACKAGED
from actors.opponent.schema import load_playbook
from actors.plugins.strategy.schema import load_strategies
from bot.cli.main import app
from bot.doctor import surroundings
from protocol.catalogue import Race
from protocol.features import Features
from protocol.moments import MomentKind
from tests.actors.advisors.samples import advisor, first_match, load_advisors
from tests.actors.advisors.test_folder import table  # noqa: F401
from tests.actors.config.test_odd_yaml import COACH, PLAYBOOK, STRATEGY

HEAD = (
    "name: a\nrole: crisis\ndisposition: {risk: bold, rule_following: strict}\npersona: b\nrules:\n"
)


def write(folder, *rules):
    """A rule is its `when`, or that and its `then`. The first is on line 6."""
    pairs = (rule if isinstance(rule, tuple) else (rule, "stance: hold") for rule in rules)
    lines = (f"  - {{when: {{{when}}}, then: {{{then}}}, why: So.}}\n" for when, then in pairs)
    folder.mkdir(exist_ok=True)
    (folder / "a.yaml").write_text(HEAD + "".join(lines))
    return folder


def warroom(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)))
    assert result.exit_code == 0
    return result.stdout


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        (["enemy_air_share: {above: 30}"], "never passes, because this is a share from 0 to 1"),
        (["enemy_air_share: {below: 30}"], "30 is no limit at all"),
        (["saturation: {above: 80}"], "never passes"),
        (["minute: {above: 8, below: 3}"], "no number is within all of its bounds"),
        (["minute: {above: 3, at_most: 3}"], "no number is within all of its bounds"),
        (["minute: {above: 300}"], "in minutes, not seconds"),
        (["minute: 5"], "hardly ever exactly 5"),
        (["army_ratio: {at_least: 1.5, at_most: 1.5}"], "hardly ever exactly 1.5"),
        (["bases: {above: 2, below: 3}"], "a whole number"),
        (["bases: 1.5"], "a whole number"),
        (["enemy_bases: 0"], "from 1"),
        (["minerals: {below: 0}"], "never passes"),
        (["supply_used: {above: 200}"], "from 0 to 200"),
        (["moment: supply_block"], "it is for the economic role"),
        (["moment: [workers_lost, lull]"], "'lull' is never put to a crisis advisor"),
        (["enemy_has: []"], "an empty list never passes"),
        (["lacks: []"], "an empty list tests nothing"),
        (["enemy_cloak: null"], "null is no test"),
        (["bases: {above: 1, below: ~}"], "null does nothing"),
        (["enemy_has: stimpack"], "cannot be scouted"),
        (["enemy_has: siege_tank_sieged"], "Write siegetank"),
        (["have: Forge, lacks: [forge, pylon]"], "must also lack"),
        (["enemy_race: terran, enemy_has: [spire, roach]"], "no one race"),
        (["enemy_race: terran, enemy_archetype: zerg_roach_rush"], "no one race"),
        (["enemy_cloak: false, enemy_has: dark_shrine"], "makes enemy_cloak true"),
        (["phase: opening, minute: {above: 8}"], "the opening ends by 6:00"),
        (["enemy_temper: greedy, army_ratio: {below: 0.5}"], "is aggressive whenever"),
        (["army_supply: {above: 90}, supply_used: {below: 50}"], "cannot be above supply_used"),
        ([("", "units: []")], "asks for nothing"),
        ([("", "counter: false")], "asks for nothing"),
        ([("enemy_archetype: unknown", "counter: true")], "has no counter"),
        ([("", "stance: hold, build: null")], "null does nothing"),
        ([("", "units: stalker, build: bunker")], "no one race can do all"),
        ([("have: barracks", "units: stalker")], "only Protoss can do this"),
        ([("", "build: nexus, expand: hold")], "is to expand"),
        (["", "bases: 1"], "rules[0] always matches first"),
        (["bases: {above: 1}", "bases: {at_least: 2}, gas: 0"], "rules[0] always matches first"),
        (["have: [forge, pylon]", "have: Pylon"], "rules[0] always matches first"),
        (["detection: true", "detection: false", ""], "rules[0] or rules[1] always matches"),
        (["have: forge", "lacks: forge", "bases: 2"], "rules[0] or rules[1] always matches"),
        (["enemy_cloak: ~", ""], "only because rules[0] is switched off"),
    ],
    ids=str,
)
def test_a_rule_that_cannot_work_is_named_with_its_line(tmp_path, rules, message):
    told = warroom("advisors", write(tmp_path, *rules))

    assert message in told.partition(f"{tmp_path / 'a.yaml'}, line {5 + len(rules)}: ")[2]
    assert "No mistakes found" not in told


@pytest.mark.parametrize(
    "rules",
    [
        ["enemy_air_share: 0", "anti_air_share: 1", "gas: 0", "supply_left: {below: 0}", ""],
        ["minute: {above: 2, below: 3}", "minute: {above: 3}", "minute: {below: 2}"],
        ["bases: {above: 1}, gas: 0", "bases: {above: 1}", "supply_used: 12.5"],
        ["have: pylon", "have: [forge, pylon]", "enemy_has: forge"],
        ["have: [forge, pylon], lacks: forge", "have: [warp_gate, Viking, hatchery, charge]"],
        ["enemy_race: [terran, unknown], enemy_has: [spire, marine]", "enemy_race: unknown"],
        [("", "upgrade: weapons"), ("", "counter: true"), ("", "units: [marine, splash]")],
        [("", "build: production, expand: hold")],
        ["phase: opening, minute: {above: 5.9}", "phase: late_game, minute: {below: 11}"],
    ],
    ids=str,
)
def test_a_rule_that_can_work_is_left_in_peace(tmp_path, rules):
    assert "No mistakes found" in warroom("advisors", write(tmp_path, *rules))


BOUND = st.sampled_from(["below", "above", "at_most", "at_least"])
NAMES = st.lists(st.sampled_from(["FORGE", "PYLON"]), min_size=1, unique=True)
WHEN = st.fixed_dictionaries(
    {},
    optional={
        "bases": st.dictionaries(BOUND, st.integers(0, 3), min_size=1, max_size=2),
        "detection": st.booleans(),
        "have": NAMES,
        "lacks": NAMES,
    },
)
GAMES = [
    Features(moment=MomentKind.WORKERS_LOST, bases=bases, detection=detection, have=have)
    for bases, detection, have in product(
        range(5), (False, True), ((), ("FORGE",), ("PYLON",), ("FORGE", "PYLON"))
    )
]


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(WHEN, min_size=1, max_size=6))
def test_the_rules_that_are_named_are_exactly_those_that_no_game_reaches(whens):
    from actors.advisors.rule_flaws import rule_flaws

    written = [{"when": w, "then": {"workers": n}, "why": ""} for n, w in enumerate(whens)]
    file = advisor(role="crisis", rules=written)

    matches = (first_match(file.rules, Race.PROTOSS, game) for game in GAMES)
    fired = {match[0].workers for match in matches if match}
    named = {keys[1] for keys, _ in rule_flaws(file.rules, file.role)}
    assert named == set(range(len(whens))) - fired


def test_a_rule_with_a_null_test_never_fires(tmp_path):
    (file,) = load_advisors(write(tmp_path, ("enemy_cloak: ~", "workers: 1"), ("", "workers: 2")))

    assert {first_match(file.rules, Race.PROTOSS, game)[0].workers for game in GAMES} == {2}


def test_json_is_still_a_list_and_holds_the_flaws(tmp_path):
    (row,) = json.loads(warroom("advisors", write(tmp_path, "minute: 5", ""), "--json"))

    assert row["rules"] == 2
    assert ["a.yaml, line 6" in each for each in row.get("flaws", ())] == [True]


def test_a_dead_rule_plays_with_a_notice_at_the_start_and_after_an_edit(table):  # noqa: F811
    def rules(when, workers):
        dead = {"when": when, "then": {"workers": 1}, "why": "Never."}
        return [dead, {"then": {"workers": workers}, "why": "So."}]

    table.write(rules=rules({"bases": 0.5}, 40))
    table.sit()
    assert table.ask() == table.ask() == [("sage", 40)]
    table.write(rules=rules({"have": []}, 30))
    assert table.ask() == table.ask() == [("sage", 30)]

    assert [each.partition(": the")[0] for each in table.room.summary.notices] == [
        "sage.yaml, line 1: rules[0].when.bases",
        "The advisor sage now follows its edited file.",
        "sage.yaml, line 1: rules[0].when.have: an empty list never passes.",
    ]


SECOND = PLAYBOOK.partition("archetypes:\n")[2].replace("name: rush", "name: late")


@pytest.mark.parametrize(
    ("load", "text", "right", "wrong", "message"),
    [
        (load_strategies, STRATEGY, "2]\n", "2]\n  - [30, gateway]\n", "line 5: steps[2]: the st"),
        (load_strategies, STRATEGY, "14, pylon", "20, nexus", "line 3: steps[0]: the step does"),
        (load_strategies, STRATEGY, "14, pylon", "20, charge, 2", "line 3: steps[0]: Charge is"),
        (load_strategies, STRATEGY, "{zealot", "{phoenix", "line 7: answers.air: no step builds"),
        (load_strategies, STRATEGY, "150: 6", "3: 6", "line 8: guard[3]: no army is out so soon"),
        (load_strategies, STRATEGY, "150: 6", "150: 6, 3:00: 4", "line 8: guard[180]: it does no"),
        (load_strategies, STRATEGY, "g: 0", "g: 0, b: 0", "line 9: phases.b: it is never reached"),
        (load_voices, COACH, "spend", "retreat", "line 6: lines.retreat: these lines are never"),
        (load_playbook, PLAYBOOK, "40% Roaches", "Burrow", "line 10: archetypes[0].tells: 'Burr"),
        (load_playbook, PLAYBOOK, "40% Roaches", "2 Roaches, no Roach", "contradict each other"),
        (load_playbook, PLAYBOOK, "40% Roaches", "no Lair by 7:00", "its phase ends before"),
        (load_playbook, PLAYBOOK, "40% Roaches", "Lair before Lair", "nothing comes before itself"),
        (load_playbook, PLAYBOOK, "[Spawning Pool by 0:30]", "[]", "line 7: archetypes[0].signat"),
        (load_playbook, PLAYBOOK, PLAYBOOK, PLAYBOOK + SECOND, "zerg_rush takes them first"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_other_configs_load_and_warn_once(tmp_path, caplog, load, text, right, wrong, message):
    path = tmp_path / f"{tmp_path.name}.yaml"
    path.write_text(text)
    load(tmp_path)
    assert caplog.messages == []

    path.write_text(text.replace(right, wrong))

    assert load(tmp_path) == load(tmp_path)
    assert [message in each and path.name in each for each in caplog.messages] == [True]


def test_the_doctor_names_every_flaw_and_the_packaged_files_have_none(tmp_path, monkeypatch):
    monkeypatch.setattr(surroundings, "_simulator", str)
    config = shutil.copytree(PACKAGED, tmp_path / "mine")
    write(config / "advisors", "minute: 5")
    (config / "strategies" / "b.yaml").write_text(STRATEGY.replace("150", "3"))

    findings = list(surroundings.look_round(config, tmp_path / "data"))

    assert [each.text.partition(": ")[0] for each in findings if ", line " in each.text] == [
        f"{config / 'strategies' / 'b.yaml'}, line 8",
        f"{config / 'advisors' / 'a.yaml'}, line 6",
    ]
    assert all(each.state != "failed" for each in findings)
