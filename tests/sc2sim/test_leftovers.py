"""However a command is stopped, it leaves no process and nothing in the temp folder."""

import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

RUN = """
import signal, sys
from pathlib import Path
from sc2sim.bot_process import BotProgram, started_bot
signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job starts with it ignored.
with started_bot(BotProgram.find(Path(sys.argv[1])), "ws://none", seed=0) as bot:
    bot.exit_code(30)
"""
STUBBORN = """
import signal, subprocess, sys, time
signal.signal(signal.SIGINT, signal.SIG_IGN)
subprocess.Popen([sys.executable, "-c", "import time; time.sleep(30)"])
time.sleep(0.2)
print("running", flush=True)
time.sleep(30)
"""
LAUNCH = """
import asyncio
from bot.game.launchers import installed
asyncio.run(installed(None).__aenter__())
"""


def survivors_of(command, stop, temp, **surroundings):
    temp.mkdir()
    env = os.environ | {"TMPDIR": str(temp)} | surroundings
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline().strip() == b"running"
        family = psutil.Process(process.pid).children(recursive=True)
        time.sleep(0.1)
        process.send_signal(stop)
    deadline = time.monotonic() + 10
    while (left := [each for each in family if is_alive(each)]) and time.monotonic() < deadline:
        time.sleep(0.05)
    for each in left:
        each.kill()
    return left, list(temp.iterdir())


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.skipif(os.name == "nt", reason="It sends POSIX signals")
@pytest.mark.parametrize("stop", ["SIGKILL", "SIGINT"])
def test_a_bots_script_and_its_children_end_with_the_command(tmp_path, stop):
    (script := tmp_path / "stubborn.py").write_text(STUBBORN)
    command = [sys.executable, "-c", RUN, script]

    assert survivors_of(command, signal.Signals[stop], tmp_path / "temp") == ([], [])


@pytest.mark.skipif(sys.platform != "linux", reason="The stand-in is laid out as on Linux")
def test_an_installed_game_ends_with_the_command(tmp_path):
    game = tmp_path / "Versions" / "Base92440" / "SC2_x64"
    for file in (game, tmp_path / "Maps" / "Any.SC2Map"):
        file.parent.mkdir(parents=True)
        file.write_text("#!/bin/sh\necho running\nexec sleep 30\n")
    game.chmod(0o755)
    command = [sys.executable, "-c", LAUNCH]

    left = survivors_of(command, signal.SIGKILL, tmp_path / "temp", SC2PATH=str(tmp_path))

    assert left == ([], [])
