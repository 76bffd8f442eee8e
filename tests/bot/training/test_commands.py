import json
import shutil
import sys

import pytest
from typer.testing import CliRunner

import bot.training
from bot.cli.main import app
from protocol.errors import WarroomError
from tests.bot.replay.forge import save
from tests.bot.training.games import game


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
        return CliRunner().invoke(app, arguments, env={"COLUMNS": "200"}, catch_exceptions=False)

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
    monkeypatch.delattr(bot.training, "fitting", raising=False)
    monkeypatch.delitem(sys.modules, "bot.training.fitting", raising=False)
    monkeypatch.setitem(sys.modules, "skl2onnx", None)
    with pytest.raises(WarroomError, match=r"\.\[train\]"):
        run("train", home / "games")


@pytest.mark.parametrize("name", ["zerg_roach_rush", "roach_rush", "Roach Rush"])
def test_an_archetype_is_found_as_players_write_it(run, name):
    shown = run("playbook", name).stdout
    assert "Shield Battery at the natural, then an Immortal." in shown
    assert "Roach Warren by 3:00" in shown


def test_part_of_a_name_lists_and_a_wrong_one_is_corrected(run):
    assert len(json.loads(run("playbook", "--json").stdout)) == 90
    assert run("playbook", "terran").stdout.count("terran_") == 30
    with pytest.raises(WarroomError, match="Did you mean 'zerg_roach_rush'"):
        run("playbook", "zerg_roch_rush")
