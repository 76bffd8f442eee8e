"""`warroom sim`, as a bot's author runs it."""

import json
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from sc2.data import Result
from typer.testing import CliRunner

from benchmarks.example_bots import watched
from bot.cli.main import app
from protocol.errors import WarroomError
from sc2sim.testing import play

WARROOM = [sys.executable, "-m", "bot.cli", "sim"]
HERE = Path(__file__).parent
ROOT = HERE.parents[2]
LADDER_SCRIPT = """
import asyncio, sys
from sc2.bot_ai import BotAI
from sc2.data import Race
from sc2.main import play_from_websocket
from sc2.player import Bot

class Idler(BotAI):
    async def on_step(self, iteration): ...

flags = dict(zip(sys.argv[1::2], sys.argv[2::2]))
address = f"ws://{flags['--LadderServer']}:{flags['--GamePort']}/sc2api"
asyncio.run(play_from_websocket(address, Bot(Race.Terran, Idler(), "Idler"), False, None))
"""


def run(*arguments, cwd):
    command = [*WARROOM, "run", "--max-minutes", "0.02", *arguments]
    return subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", timeout=120)


def test_a_ladder_script_is_given_its_flags_and_an_opponent(tmp_path):
    (tmp_path / "run.py").write_text(LADDER_SCRIPT)
    done = run("--ladder", "--opponent", "zerg:air", "run.py", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    assert "sc2sim: Player 1 (Idler, Terran): tie" in done.stderr
    assert "sc2sim: Player 2 (Zerg, built-in medium air): tie" in done.stderr


def test_a_script_plays_every_kind_of_game_that_burnysc2_can_start(tmp_path):
    folder = tmp_path / "my bøt"
    (folder / "bot").mkdir(parents=True)
    (folder / "bot" / "__init__.py").write_text("OWNER = 'theirs'")
    (folder / "protocol.py").write_text("OWNER = 'theirs'")
    script = shutil.copy(HERE / "awkward_script.py", folder)
    done = run("--fast", script, "--map", "its own", cwd=tmp_path)
    assert done.returncode == 3, done.stderr
    assert json.loads(done.stdout) == {
        "arguments": ["--map", "its own"],
        "owners": ["theirs", "theirs"],
        "maps": ["Crossing", "Highlands", "Lowlands"],
        "computer": "Tie",
        "human": ["Tie", "Tie"],
        "matches": [["Tie", "Tie"], ["Tie", "Tie"]],
        "restarts": ["Tie", "Tie"],
    }
    for note in (
        "The map Highlands stands in for (2)Catalyst LE.",
        "The simulator stands in for version 4.10.",
        "The simulator makes no replays, so game.SC2Replay is not written.",
        "  not modelled: the request save_replay",
        "A built-in player stands in for the human.",
    ):
        assert f"sc2sim: {note}" in done.stderr
    assert done.stderr.count("sc2sim: The simulated game") == 6
    assert "sc2sim: Traceback" not in done.stderr
    assert not (tmp_path / "game.SC2Replay").exists()


def test_serve_listens_on_loopback_says_how_to_join_and_leaves_no_process():
    command = [*WARROOM, "serve", "--port", "0", "--players", "2"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as parent:
        try:
            address, advice = parent.stdout.readline(), parent.stdout.readline()
            children = psutil.Process(parent.pid).children(recursive=True)
            (listener,) = (each.laddr for child in children for each in child.net_connections())
        finally:
            parent.kill()
    assert address == f"Listening at ws://127.0.0.1:{listener.port}/sc2api\n"
    assert advice.startswith(f"Start both bots with: --GamePort {listener.port} --LadderServer")
    assert listener.ip == "127.0.0.1"
    _, left = psutil.wait_procs(children, timeout=20)
    assert all(each.status() == psutil.STATUS_ZOMBIE for each in left)


def mistake(*arguments):
    with pytest.raises(WarroomError) as caught:
        CliRunner().invoke(app, ["sim", *arguments], catch_exceptions=False)
    return str(caught.value)


def test_mistakes_are_named():
    assert mistake("run", "lost.py") == "There is no script lost.py"
    assert "'x' is not a port" in mistake("run", __file__, "--GamePort", "x")
    assert "'elf' is not RACE" in mistake("serve", "--opponent", "elf")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert mistake("serve", "--port", str(port)).startswith(
            f"Cannot listen on 127.0.0.1:{port}"
        )


@pytest.fixture
def example(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "examples" / "bots")
    return watched


def test_the_worker_rush_beats_an_opponent_that_only_mines(example):
    assert play(example("worker_rush")[0], minutes=5).result is Result.Victory


def test_the_ramp_wall_goes_up_where_burnysc2_says(example):
    bot, made = example("ramp_wall")
    game = play(bot, minutes=2)
    ramp, places = bot.ai.main_base_ramp, {each.position for each in bot.ai.structures}
    assert {*ramp.corner_depots, ramp.barracks_correct_placement} <= places
    assert made["SUPPLYDEPOTLOWERED"]
    assert not game.unmodelled
