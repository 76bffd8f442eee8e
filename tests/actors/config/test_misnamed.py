"""What was meant as a config stops the command if its name keeps it out. Nothing else does."""

import pytest

from actors.advisors.folder import load_advisor_folder, reread
from actors.coach.schema import load_voices
from actors.commentary.schema import load_commentators
from actors.config.folder import PACKAGED, locate, own_or_packaged
from actors.config.yaml_file import ConfigError
from actors.opponent.schema import load_playbook
from actors.plugins.strategy.schema import load_strategies
from tests.actors.config.test_odd_yaml import ADVISOR, STRATEGY

MODELS = "models: {mine: {model: small}}\n"
EXPERIMENT = "arms: [{name: a}]\n"
PROSE = "Try this next:\n\trole: none\n"
LITTER = {
    "README.md": ADVISOR,
    **dict.fromkeys(["notes", "notes.txt", "LICENSE", "desktop.ini", "a.py", "a.json"], PROSE),
    **dict.fromkeys([".DS_Store", "Thumbs.db", "__pycache__/a.cpython-311.pyc"], "\0\1"),
    **{
        form.format(name): text
        for name, text in (("models.yaml", MODELS), ("sage.yaml", ADVISOR))
        for form in (
            *("{}~", "#{}#", ".#{}", ".{}.swp", "._{}", "~${}", "{}.bak", "{}.orig", "{}.off"),
            *("{}.1", "{}.example", "{}___jb_tmp___", "{}~RF1a2b.TMP", ".git/{}"),
        )
    },
}


def lay_out(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return folder


def complaint(load, *args):
    with pytest.raises(ConfigError) as caught:
        load(*args)
    return str(caught.value)


@pytest.mark.parametrize("beside", [{}, {"coaches/a.yaml": ""}])
@pytest.mark.parametrize(
    ("name", "text", "meant"),
    [
        *(
            (name, text, "models.yaml")
            for name in (
                *("models.yaml.txt", "Models.YML.txt", "model.yaml", "modles.yaml", "models"),
                *("models.yam", "models.ymal", "models.yaml.yaml", "models.json", "models,yaml"),
                *("models .yaml", "models (1).yaml", "models - Copy.yaml", "models/models.yaml"),
            )
            for text in (MODELS, "half: [written")
        ),
        ("llm.yaml", MODELS, "models.yaml"),
        ("models.txt", MODELS, "models.yaml"),
        ("plugin.yml", "tactics: a:B", "plugins.yaml"),
        ("advisor/sage.yaml", ADVISOR, "advisors"),
        ("Advisers/sage.yaml.txt", ADVISOR, "advisors"),
        ("advisors.yaml", ADVISOR, "advisors"),
        ("sage.yaml", ADVISOR, "advisors"),
        ("strategy/mine.yaml", STRATEGY, "strategies"),
        ("strategys/mine.yaml", STRATEGY, "strategies"),
        ("playbooks/a.yaml", "", "playbook"),
        ("commentator/a.yaml", "", "commentators"),
        ("coach/a.yaml", "", "coaches"),
        ("classifiers/manifest.json", "{}", "classifier"),
        ("advisors", ADVISOR, "where a folder is wanted"),
        ("models.yaml/a.yaml", MODELS, "where a file is wanted"),
    ],
)
def test_a_near_miss_of_a_known_name_is_named(tmp_path, beside, name, text, meant):
    told = complaint(locate, "playbook", lay_out(tmp_path, {name: text, **beside}))

    assert meant in told.partition(str(tmp_path / name.partition("/")[0]))[2]


@pytest.mark.parametrize("name", ["models.yaml.txt", "model.yaml", "advisor/sage.yaml"])
def test_an_edit_saved_under_a_near_name_is_noticed_beside_the_original(tmp_path, name):
    lay_out(tmp_path, {"models.yaml": MODELS, "advisors/sage.yaml": ADVISOR, name: MODELS})

    assert "would be ignored" in complaint(locate, "models.yaml", tmp_path)


@pytest.mark.parametrize("name", ["models.yaml", "advisors/sage.yaml"])
def test_a_config_folder_one_level_too_deep_is_pointed_out(tmp_path, name):
    lay_out(tmp_path, {f"mine/{name}": MODELS})

    assert complaint(locate, "coaches", tmp_path).endswith(f"Give {tmp_path / 'mine'}")
    assert own_or_packaged("coaches", tmp_path) == PACKAGED / "coaches"


def test_what_else_lies_beside_the_configs_is_harmless(tmp_path):
    neighbours = {
        **dict.fromkeys(["experiment.yaml", "strategies.yaml", "model.yaml"], EXPERIMENT),
        **dict.fromkeys(["models - Copy.yaml", "models-local.yaml", "arm/models.yaml"], MODELS),
        **dict.fromkeys(["advisors-b/a.yaml", "advisors2/a.yaml", "my-advisors/a.yaml"], ADVISOR),
        **dict.fromkeys(["strategy.py", "models.py", "advisors.md", "strategies.txt"], PROSE),
        **dict.fromkeys(["plugins/__init__.py", "plugins/own.yaml", "strategy/rush.py"], ""),
        **dict.fromkeys(["models/net.onnx", "data/trained/classifier/manifest.json"], ""),
        "compose.yaml": "services: {}",
    }
    lay_out(tmp_path, {"models.yaml": MODELS, **LITTER, **neighbours})

    assert locate("models.yaml", tmp_path) == tmp_path / "models.yaml"
    assert locate("advisors", tmp_path) == PACKAGED / "advisors"


@pytest.mark.parametrize(
    "load", [load_advisor_folder, load_strategies, load_voices, load_commentators, load_playbook]
)
@pytest.mark.parametrize(
    "name",
    [
        *("b.yaml.txt", "B.YML.TXT", "b.yam", "b.ymal", "b.yaml.rtf", "b,yaml", "b", "b.txt"),
        *("b.json", "more/b.yaml", "more/still/b.yml"),
    ],
)
def test_a_file_that_would_be_left_out_of_its_set_is_named(tmp_path, load, name):
    told = complaint(load, lay_out(tmp_path, {name: ADVISOR}))

    assert told.startswith(f"{tmp_path / name} would be ignored")


def test_litter_and_what_is_set_aside_are_no_part_of_a_set(tmp_path):
    aside = dict.fromkeys(["old/a.yaml", "_ideas/a.yaml", "data/leagues/a/b/c.yaml"], ADVISOR)

    advisor_folder = load_advisor_folder(
        lay_out(tmp_path, {"sage.yaml": ADVISOR, **LITTER, **aside})
    )

    assert [each.name for each in advisor_folder.advisors] == ["sage"]
    assert reread(advisor_folder).complaints == ()


def test_a_misnamed_file_in_mid_game_is_a_complaint_that_holds_back_no_edit(tmp_path):
    advisor_folder = load_advisor_folder(lay_out(tmp_path, {"sage.yaml": ADVISOR}))
    lay_out(tmp_path, {"sage.yaml": ADVISOR.replace("wise", "rash"), "b.yaml.txt": ADVISOR})

    advisor_folder = reread(advisor_folder)

    assert [each.persona for each in advisor_folder.advisors] == ["Be rash."]
    assert ["b.yaml.txt would be ignored" in each for each in advisor_folder.complaints] == [True]
