"""Whole games, cut short, against the simulator."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from actors.testing import advises

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and shell scripts")

RUSHED = ("--opponent", "zerg:rush", "--difficulty", "hard", "--seed", "3")


def launch(*arguments, **environment):
    command = [sys.executable, "-m", "bot.cli", "play", "--data", "data", *arguments]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    return subprocess.Popen(command, env=os.environ | environment, **pipes)


def test_a_game_shows_its_advice_and_a_summary_and_leaves_trust(warroom, model_server, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "dummy")
    monkeypatch.setenv("ANTHROPIC_BASE_URL", model_server.url)

    run = warroom("play", *RUSHED, "--max-minutes", "1.5")

    assert "economic-" in run.err
    assert "Chosen" not in run.err
    assert "Tie at 1:30 on Highlands (simulated, seed 3)" in run.out
    assert "warroom play --opponent zerg:rush --difficulty hard --seed 3" in run.out
    assert "ticks" not in run.out
    assert any(each["observations"] for each in warroom("trust", "--json").json)
    assert model_server.requests == []  # A key alone spends nothing.


def test_a_models_advice_is_used_and_its_words_stay_text(warroom, model_server, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "dummy")
    monkeypatch.setenv("ANTHROPIC_BASE_URL", model_server.url)
    model_server.usually = advises(workers=40, why="\x1b[2J[bold]More.")

    run = warroom("play", *RUSHED, "--max-minutes", "1.2", "--llm", "claude", "--verbose")

    assert "(claude): 40 workers" in run.err
    assert "[bold]More." in run.err
    assert "\x1b" not in run.err
    assert "Chosen: by lot; on trial, with 0 of 30 tries." in run.err
    assert " late: p50 " in run.out


def test_json_is_alone_on_standard_output_whatever_a_plugin_prints(warroom):
    Path("plugins.yaml").write_text("tactics: chatty:Chatty", encoding="utf-8")
    plugin = "class Chatty:\n def __init__(self, start): print('Hi')\n def play(self, turn): 1 / 0"
    Path("chatty.py").write_text(plugin, encoding="utf-8")

    report = warroom("play", "--config", ".", "--max-minutes", "0.2", "--json").json

    assert (report["game"], report["result"], report["llm"]["calls"]) == ("sim", "tie", 0)
    assert report["ticks"] >= report["loops"] / 11 > 20
    assert report["tick_ms"].keys() == {"p50", "p99", "max"}
    assert "ZeroDivisionError" in report["notices"][0]


@pytest.mark.parametrize("command", ["coach --game sim --max-minutes 0.1", "doctor"])
def test_other_commands_keep_a_plugins_prints_out_of_their_json(warroom, command):
    name = f"noisy_{command.split()[0]}"
    Path("plugins.yaml").write_text(f"scouting: {name}:Noisy", encoding="utf-8")
    lines = (
        "from actors.plugins.scouting import Scouting",
        "print('Imported')",
        "class Noisy(Scouting):",
        " def play(self, turn): return print('Playing') or super().play(turn)",
    )
    Path(f"{name}.py").write_text("\n".join(lines), encoding="utf-8")

    run = warroom(*command.split(), "--config", ".", "--json")

    assert run.json
    assert "Imported" in run.err


def test_a_seed_gives_the_same_inline_game_whatever_the_hash_seed(warroom):
    options = (*RUSHED, "--runtime", "inline", "--max-minutes", "3.1", "--json")

    with launch(*options, PYTHONHASHSEED="12345") as elsewhere:
        here = warroom("play", *options)
        out, err = elsewhere.communicate()

    assert len(here.json["advice"]) > 3
    assert here.json["advice"] == json.loads(out)["advice"]
    assert here.err == err  # The progress lines: workers, army, kills and losses.


def interrupt(game):
    game.send_signal(signal.SIGINT)


def terminate(game):
    game.terminate()


@posix_only
def test_a_real_time_game_says_when_its_simulator_dies(warroom):
    with launch(*RUSHED, "--realtime") as game:
        while not any(Path("data/games").glob("*")) and game.poll() is None:
            time.sleep(0.05)
        (simulator,) = psutil.Process(game.pid).children()
        simulator.kill()
        err = game.stderr.read()

    assert game.returncode != 0
    assert err.splitlines()[-1].startswith("Error: The simulator ")


@posix_only
@pytest.mark.parametrize("stop", [interrupt, terminate])
def test_a_game_stopped_midway_keeps_its_evidence(warroom, stop):
    with launch(*RUSHED) as game:
        next(line for line in game.stderr if "economic-" in line or "strategic-" in line)
        stop(game)
        err = game.stderr.read()

    assert game.returncode != 0
    assert err.splitlines()[-1] == "Stopped."
    assert "Traceback" not in err
    trust = warroom("trust", "--data", "data", "--json").json
    assert any(each["tries"] for each in trust)
    assert all(each["outcome"] is None for each in trust)


def test_a_missing_install_is_explained(warroom, install, monkeypatch):
    monkeypatch.setenv("SC2PATH", str(install / "nowhere"))

    assert "StarCraft II is not installed here" in warroom("play", "--game", "sc2").code


def test_a_missing_map_is_explained_with_those_that_are_there(warroom, install):
    assert "put a ladder map pack in" in warroom("play", "--game", "sc2").code

    (install / "Maps" / "Acropolis.SC2Map").touch()

    assert "It holds: Acropolis" in warroom("play", "--game", "sc2", "--map", "Atlantis").code


@posix_only
def test_a_game_that_crashes_as_it_starts_is_not_waited_for(warroom, install):
    (install / "Maps" / "Acropolis.SC2Map").touch()
    next(install.rglob("SC2_x64")).write_text("#!/bin/sh\nexit 3\n", encoding="utf-8")

    assert "stopped as it started (exit code 3)" in warroom("play", "--game", "sc2").code


@posix_only
@pytest.mark.filterwarnings("ignore:parameter 'timeout'")  # burnysc2's own use of aiohttp.
def test_an_installed_game_is_launched_played_and_trusted_apart(warroom, install):
    (install / "Maps" / "Acropolis.SC2Map").touch()
    before = psutil.Process().children()

    run = warroom("play", "--game", "sc2", "--map", "acropolis", "--max-minutes", "1.2", "--json")

    assert (run.json["game"], run.json["result"]) == ("sc2", "tie")
    assert psutil.Process().children() == before
    for world, learned in (("sc2", True), ("sim", False)):
        rows = warroom("trust", "--game", world, "--json").json
        assert any(each["tries"] for each in rows) is learned
