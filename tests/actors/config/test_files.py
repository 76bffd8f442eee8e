import sys

import pytest

from actors.advisors.advisor import subject_of
from actors.config.folder import PACKAGED, locate
from actors.config.yaml_file import ConfigError
from actors.llm.models import load_model
from actors.plugins.schema import load_plugins
from protocol.tick import Stage
from tests.actors.advisors.samples import load_advisors

CLEAN = """\
name: Zoë
role: crisis
disposition: {risk: measured, rule_following: strict}
persona: |
  Keep the workers alive.
  Fight only beside batteries.
rules:
  - when: {moment: base_under_attack, army_ratio: {below: 0.8}}
    then: {stance: defend, build: static_defence, expand: hold}
    why: They outnumber us.
"""
MODELS = """\
models:
  local:
    model: small
    endpoint: http://127.0.0.1:1
    key_env: LOCAL_KEY
"""


@pytest.fixture
def write(tmp_path):
    def write(content, name="sage.yaml"):
        path = tmp_path / "my configs" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


def complaint(load, *args):
    with pytest.raises(ConfigError) as caught:
        load(*args)
    return str(caught.value)


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("persona:", "personna:", "line 4: unknown key 'personna'. Did you mean 'persona'? Allow"),
        ("role: crisis", "role: chef", "line 2: role: unknown value 'chef'. Allowed: crisis, str"),
        ("role: crisis", "role: CRISIS", "Did you mean 'crisis'?"),
        ("name:", "```yaml\nname:", "leave out the ``` lines"),
        ("role: crisis\n", "", "the key 'role' is missing"),
        ("role: crisis", "role: crisis\nrole: economic", 'line 3: found duplicate key "role"'),
        ("0.8}", "0.8, below: 1}", 'line 8: found duplicate key "below"'),
        ("measured", "timid", "disposition.risk: unknown value 'timid'. Allowed: bold, measured"),
        ("army_ratio", "army_ration", "rules[0].when: unknown key 'army_ration'. Did you mean"),
        ("base_under_attack", "[first_contact, doom]", "moment[1]: unknown value 'doom'. Allowed"),
        ("0.8", "low", "army_ratio.below: expected a number, but found the text 'low'"),
        ("0.8", ".nan", "line 8: rules[0].when.army_ratio.below"),
        ("{below: 0.8}", "{}", "give at least one of below, above"),
        ("{below: 0.8}", "'< 0.8'", "expected a mapping with the keys below, above"),
        ("{below: 0.8}", "", "line 8: army_ratio: it has no value"),
        ("static_defence", "static_defense", "Did you mean 'static_defence'?"),
        ("static_defence", "stalker", "line 9: rules[0].then: build: unknown name 'stalker'"),
        (
            "expand: hold",
            "workers: 900",
            "then.workers: expected a whole number (at least 0, at most 100)",
        ),
        ("  - when", "\t- when", "(indent with spaces, not tabs)"),
        ("They outnumber us.", "Note: run.", "quote text that holds a colon"),
        ("Zoë", "!!python/name:os.getcwd", "line 1: could not determine a constructor"),
        ("Zoë", '"a\\nb"', "one line of printable text"),
        ("rules:", "format: 2\nrules:", "format: unknown value '2'. Allowed: 1"),
        ("rules:", "---\nrules:", "line 7: expected a single document"),
        (CLEAN, "# Nothing yet.", "the file is empty"),
        (CLEAN, "- a list", "expected a mapping with the keys name, role"),
        (CLEAN, "#" * 200_000, "larger than the limit of 128 KB"),
        ("Zoë", "[" * 500 + "]" * 500, "deeper than the limit of 16"),
        ("Zoë", "&self [*self]", "over the limit of 50000 values"),
    ],
    ids=lambda value: value[:24],
)
def test_a_mistake_is_told_with_its_file_line_key_and_what_is_allowed(write, right, wrong, message):
    path = write(CLEAN.replace(right, wrong))

    told = complaint(load_advisors, path.parent)

    assert told.startswith(str(path))
    assert message in told


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("windows.yaml", CLEAN.replace("\n", "\r\n").encode("utf-8-sig")),
        ("notepad.yaml", CLEAN.encode("utf-16")),
        ("short.yml", CLEAN.rstrip()),
        ("MY ADVISOR.YAML", f"---\n# Mine.\n{CLEAN}\n\n...\n"),
    ],
    ids=lambda value: value if len(value) < 20 else "",
)
def test_a_file_as_people_save_it_is_the_same_advisor(write, name, content):
    (clean,) = load_advisors(write(CLEAN, "../clean/sage.yaml").parent)

    assert load_advisors(write(content, name).parent) == (clean,)
    assert clean.name == "Zoë"


def test_a_name_may_hold_an_emoji(write):
    (advisor,) = load_advisors(write(CLEAN.replace("Zoë", "🧙\u200d♀️")).parent)

    assert advisor.name == "🧙\u200d♀️"


def test_a_file_in_a_legacy_encoding_is_not_guessed_at(write):
    assert "save it as UTF-8" in complaint(load_advisors, write(CLEAN.encode("cp1252")).parent)


def test_reordering_a_file_keeps_its_trust(write):
    shuffled = CLEAN.replace("stance: defend, ", "").replace("hold}", "hold, stance: defend}")

    (before,), (after,) = (load_advisors(write(text).parent) for text in (CLEAN, shuffled))

    assert subject_of(before) == subject_of(after)


def test_a_folder_is_the_whole_set_less_what_editors_leave_behind(write):
    for junk in ("._sage.yaml", "sage.yaml~", "notes.txt"):
        write(b"\0\0", junk)
    path = write(CLEAN)
    assert len(load_advisors(path.parent)) == 1

    path.unlink()
    assert load_advisors(path.parent) == ()


def test_an_archetype_must_be_one_of_the_playbooks(write):
    folder = write(CLEAN.replace("moment: base_under_attack", "enemy_next: roach_rsh")).parent

    assert load_advisors(folder, lambda: ["roach_rsh"])
    assert "Did you mean 'roach_rush'?" in complaint(load_advisors, folder, lambda: ["roach_rush"])


def test_two_files_cannot_share_a_name(write):
    write(CLEAN, "a.yaml")

    assert "already used by a.yaml" in complaint(load_advisors, write(CLEAN, "b.yaml").parent)


def test_the_wrong_level_of_folder_is_pointed_out(write):
    advisors = write(CLEAN, "advisors/sage.yaml").parent
    write(MODELS, "models.yaml")

    assert f"Did you mean {advisors}?" in complaint(load_advisors, advisors.parent)
    assert "use --advisors" in complaint(locate, "advisors", advisors)
    assert "Cannot read the folder" in complaint(load_advisors, advisors / "nowhere")


def test_only_what_is_in_the_config_folder_is_replaced(write):
    own = write(MODELS, "Models.YML")

    assert locate("models.yaml", own.parent) == own
    assert locate("advisors", own.parent) == PACKAGED / "advisors"
    assert "keep one" in complaint(locate, "models.yaml", write(MODELS, "models.yaml").parent)


def test_an_entry_takes_only_its_own_key_and_never_shows_it(write, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "not-for-local")
    path = write(MODELS, "models.yaml")
    assert "set LOCAL_KEY" in complaint(load_model, path, "local")

    monkeypatch.setenv("LOCAL_KEY", " pasted-key\n")
    model = load_model(path, "local")

    assert (model.key, model.endpoint) == ("pasted-key", "http://127.0.0.1:1")
    assert "pasted-key" not in repr(model)


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("local", "other", "unknown value 'local'. Allowed: off, other"),
        ("local", "rules", "'rules' is reserved"),
        ("key_env", "key", "line 5: models.local: unknown key 'key'"),
        ("http://", "", "not an http:// or https:// address"),
        ("small", "small\n    roles: {chef: large}", "unknown key 'chef'. Allowed: crisis"),
        ("small", "small\n    roles: {crisis: 4}", "models.local.roles.crisis: expected text"),
        ("small", "small\n    per_game: {calls: 0}", "expected a whole number (at least 1)"),
    ],
)
def test_mistakes_in_models_yaml(write, right, wrong, message):
    assert message in complaint(load_model, write(MODELS.replace(right, wrong)), "local")


def test_a_plugin_beside_plugins_yaml_replaces_one_stage(write, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path[:])
    write("class Idle:\n    def play(self, turn): ...", "idle_tactics.py")

    plugins = load_plugins(write("tactics: idle_tactics:Idle", "plugins.yaml"))

    assert [plugins[stage].__name__ for stage in Stage][2:] == ["Idle", "Economics"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("tactics: no_such_module:Idle", "tactics: cannot load 'no_such_module:Idle'"),
        ("tactics: json:JSONDecoder", "not a class with a play(turn) method"),
        ("tactic: a:B", "Did you mean 'tactics'?"),
    ],
)
def test_mistakes_in_plugins_yaml(write, monkeypatch, text, message):
    monkeypatch.setattr(sys, "path", sys.path[:])

    assert message in complaint(load_plugins, write(text, "plugins.yaml"))
