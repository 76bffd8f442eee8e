import json
import os
import shutil
import subprocess
import sys
from unittest.mock import patch

import pytest
from typer.testing import CliRunner

from actors.config.folder import PACKAGED
from bot.cli.main import app
from bot.cli.train.command import train
from protocol.errors import WarroomError
from tests.bot.replay.forge import save
from tests.bot.training.games import game
from tests.bot.training.test_destination import contents

CTRL_C_IN_AN_EPOCH = """
import os, signal, sys, threading, time
def press(main=threading.get_ident()):
    while sys._current_frames()[main].f_code.co_name != "_backprop":
        time.sleep(0.005)
    os.killpg(0, signal.SIGINT)
threading.Thread(target=press, daemon=True).start()
"""


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = tmp_path_factory.mktemp("training")
    for event, seeds in {"spring": range(22), "finals": range(22, 28)}.items():
        (home / "games" / event).mkdir(parents=True)
        for seed in seeds:
            save(game(seed), home / "games" / event / f"{seed}.SC2Replay")
    spring = home / "games/spring"
    shutil.copy(spring / "0.SC2Replay", spring / "copy.SC2Replay")
    (spring / "broken.SC2Replay").write_bytes(b"not a replay")
    return home


@pytest.fixture(scope="module")
def run(home):
    def run(*arguments):
        arguments = [*map(str, arguments), "--data", str(home / "data")]
        with patch("signal.signal"):  # `train` ends by turning Ctrl-C off.
            return CliRunner().invoke(
                app, arguments, env={"COLUMNS": "200"}, catch_exceptions=False
            )

    return run


@pytest.fixture(scope="module")
def trained(home, run):
    return run("train", home / "games", "--skip", "finals", "--jobs", 1, "--json")


def test_training_counts_each_game_once_and_names_what_it_could_not_use(trained):
    report = json.loads(trained.stdout)
    assert report["games"] == 22
    assert "terran_three_cc" in report["unplayed"]
    assert "terran_mine_drop" not in report["unplayed"]
    assert "broken.SC2Replay" in trained.stderr


def test_the_comparison_is_on_games_that_neither_set_has_seen(trained):
    comparison = json.loads(trained.stdout)["comparison"]
    assert (comparison["games"], comparison["seen_by_old"]) == (5, 0)
    assert (comparison["old"]["models"], comparison["new"]["games"]) == (28, 17)


def test_a_worse_set_is_shown_beside_the_old_and_kept_out(home, tmp_path, capfd, monkeypatch):
    monkeypatch.setattr("bot.training.run.WorkerPool.map", staticmethod(map))  # In this process,
    monkeypatch.setattr("bot.training.fitting.FEWEST_ROWS", 1)  # and briefly.
    shutil.copytree(PACKAGED / "classifier", tmp_path / "classifier")
    before = contents(tmp_path)

    with pytest.raises(WarroomError, match=r"worse than those in .* add --force"):
        train([home / "games/spring"], config=tmp_path, data=home / "data", jobs=1)

    assert contents(tmp_path) == before
    assert "On 5 games that neither was trained on" in capfd.readouterr().out


@pytest.mark.skipif(sys.platform == "win32", reason="It has no signal to send.")
def test_ctrl_c_while_the_networks_are_fitted_changes_nothing(home, tmp_path):
    """It is pressed during scikit-learn's own loop, which would swallow it."""
    (tmp_path / "sitecustomize.py").write_text(CTRL_C_IN_AN_EPOCH, encoding="utf-8")
    command = [sys.executable, "-m", "bot.cli", "train", home / "games/spring", "--force"]
    command += ["--out", tmp_path / "mine", "--data", home / "data", "--jobs", "1"]
    env = os.environ | {"PYTHONPATH": str(tmp_path)}

    run = subprocess.run(command, env=env, capture_output=True, text=True, start_new_session=True)

    assert run.returncode == 130, run.stderr
    assert "Traceback" not in run.stderr
    assert not (tmp_path / "mine").exists()


def test_what_was_trained_reads_games_that_it_has_not_seen(home, run, trained):
    config = json.loads(trained.stdout)["config"]
    result = run("evaluate", home / "games/finals", "--config", config, "--json")
    scores = json.loads(result.stdout)

    assert (scores["games"], scores["trained_on"]) == (6, 0)
    four = scores["openings"]["4"]
    recall = {each["name"]: (each["support"], each["recall"]) for each in four["classes"]}
    assert recall["terran_mine_drop"] == recall["terran_hellion_opener"] == (3, 1)
    assert four["onnx_accuracy"] == 0.5  # Protoss builds nothing, so it stays unknown.
    assert scores["win_probability"]["brier"] < 0.2


def test_scoring_on_the_training_games_is_called_out(home, run, trained):
    config = json.loads(trained.stdout)["config"]
    result = run("evaluate", home / "games", "--config", config, "--jobs", 1)
    assert "trained on 22 of these games" in result.stderr
    assert "terran_mine_drop" in result.stdout


@pytest.mark.parametrize(
    ("folder", "options", "complaint"),
    [
        ("games/finals", [], "at least 20 games with a winner, and found 6"),
        ("games", ["--skip", "final"], "--skip final: no replay is in a folder of that name"),
        ("games/spring/broken.SC2Replay", [], "None of the replays can be used"),
        ("nowhere", [], "There is no file or folder"),
    ],
)
def test_a_mistake_stops_training(home, run, folder, options, complaint):
    with pytest.raises(WarroomError, match=complaint):
        run("train", home / folder, *options)


def test_without_the_extra_the_error_says_how_to_get_it(home, run, monkeypatch):
    monkeypatch.setitem(sys.modules, "skl2onnx", None)
    with pytest.raises(WarroomError, match=r"\.\[train\]"):
        run("train", home / "games")


@pytest.mark.parametrize("name", ["zerg_roach_rush", "roach_rush", "Roach Rush"])
def test_an_archetype_is_found_as_players_write_it(run, name):
    shown = run("playbook", name).stdout
    assert "Shield Battery at the natural, then an Immortal." in shown
    assert "Roach Warren by 3:00" in shown


def test_part_of_a_name_lists_and_a_wrong_one_is_corrected(run):
    assert len(json.loads(run("playbook", "--json").stdout)) == 101
    assert run("playbook", "terran").stdout.count("terran_") == 34
    with pytest.raises(WarroomError, match="Did you mean 'zerg_roach_rush'"):
        run("playbook", "zerg_roch_rush")
