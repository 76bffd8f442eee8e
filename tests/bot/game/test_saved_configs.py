"""Every kind of YAML file, as editors on any system really save it."""

import sys

import pytest

from actors.coach.schema import load_voices
from actors.config.folder import PACKAGED, locate
from actors.config.yaml_file import read_yaml
from actors.llm.models import ModelsFile
from bot.game.options import Match
from bot.game.room_config import room_config_for
from bot.league.design import Arm, load_experiment

EXPERIMENT = "arms:\n  - {name: by-lot, routing: uniform}\n  - {name: alone, advisors: none}\n"


def everything_in(config):
    room_config = room_config_for(Match(), config=config)
    return (
        room_config.advisors,
        room_config.commentators,
        room_config.strategies,
        room_config.plugins,
        room_config.classifiers.playbook,
        load_voices(locate("coaches", config)),
        read_yaml(locate("models.yaml", config), ModelsFile),
    )


@pytest.mark.parametrize(("encoding", "suffix"), [("utf-8-sig", ".YAML"), ("utf-16", ".yml")])
def test_a_windows_copy_gives_what_the_clean_files_give(tmp_path, monkeypatch, encoding, suffix):
    def save(text, path):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.with_suffix(suffix).write_text(f"# Réglé par Zoë\n{text}", encoding, newline="\r\n")
        return path.with_suffix(suffix)

    monkeypatch.setattr(sys, "path", list(sys.path))
    folder = tmp_path / "Mes réglages (2)"
    for path in PACKAGED.rglob("*.yaml"):
        save(path.read_text("utf-8"), folder / path.relative_to(PACKAGED))
    clean = tmp_path / "clean.yaml"
    clean.write_text(EXPERIMENT)
    saved = save(EXPERIMENT, tmp_path / "un essai")

    assert locate("plugins.yaml", folder).parent == folder
    assert everything_in(folder) == everything_in(None)
    assert load_experiment(saved, Arm(name="usual")) == load_experiment(clean, Arm(name="usual"))
