"""One unattended game of someone's bot."""

import gzip
import json
import os
import sys
from pathlib import Path

import psutil
import pytest

from actors.recording.files import check_log
from bot.workbench.options import BotMatch
from bot.workbench.play import play_bot
from protocol.game import Result
from sc2sim.bot_process import INTERPRETER, BotProgram
from sc2sim.launch import SimulatorError

DRAWS_LOTS = """
import numpy
lots = random.random(), numpy.random.rand(), numpy.random.default_rng().random(), hash("a")
await self.chat_send(json.dumps([os.path.basename(os.getcwd()), *lots]))
"""
ORPHANS_A_CHILD_AND_HANGS = """
if iteration == 8:
    sleeper = "import os, time; print(os.getpid(), flush=True); time.sleep(60)"
    parent = f"import subprocess, sys; subprocess.Popen([sys.executable, '-c', {sleeper!r}])"
    pipe = subprocess.Popen([sys.executable, "-c", parent], stdout=subprocess.PIPE).stdout
    with open("orphan", "wb") as file:
        file.write(pipe.readline())
while iteration == 9:
    time.sleep(0.01)  # Stuck here.
"""


def chat_in(report):
    with gzip.open(report.log) as log:
        entries = [json.loads(line)[1] for line in list(log)[1:]]
    return [(e["ours"], json.loads(e["text"])) for e in entries if e["type"] == "Chat"]


def is_running(pid):
    return psutil.pid_exists(pid) and psutil.Process(pid).status() != psutil.STATUS_ZOMBIE


def test_a_bot_that_hangs_loses_to_another_and_a_seed_repeats_a_bots_lots(write_bot, tmp_path):
    hanger = write_bot(
        "hanger", on_start=DRAWS_LOTS, on_step=ORPHANS_A_CHILD_AND_HANGS, ladder=True
    )
    hoster = BotProgram.find(write_bot("hoster", on_start=DRAWS_LOTS))
    logs = tmp_path / "logs"

    duel = play_bot(BotProgram.find(hanger), BotMatch(seed=4, step_limit_s=2, logs=logs), hoster)
    solo = play_bot(hoster, BotMatch(seed=5, max_minutes=0.02, logs=logs))

    hung, winner = duel.sides
    assert (hung.name, hung.result, hung.outcome) == ("hanger", Result.DEFEAT, "hung")
    assert (hung.crash.cause, hung.crash.loop) == ("a step took over 2 s", 36)
    assert "# Stuck here." in hung.crash.traceback
    assert (winner.name, winner.result, winner.crash) == ("hoster", Result.VICTORY, None)
    assert not is_running(int((hanger / "orphan").read_text()))
    assert check_log(Path(duel.log))["players"] == ["hanger", "hoster"]

    # The second bot of a game has the next seed.
    (_, first), (_, second) = sorted(chat_in(duel), reverse=True)
    assert chat_in(solo) == [(True, second)]
    assert all(one != other for one, other in zip(first, second, strict=True))
    assert first[0] == "hanger"
    assert (solo.map, solo.seed, solo.sides[1].name) == ("Crossing", 5, "built-in easy macro")


def test_a_bot_that_cannot_start_loses(tmp_path):
    (script := tmp_path / "broken.py").write_text("import no_such_library")

    report = play_bot(BotProgram.find(script), BotMatch())

    side = report.sides[0]
    assert (side.name, side.result, side.outcome) == ("broken", Result.DEFEAT, "crashed")
    assert side.crash.cause == "ModuleNotFoundError: No module named 'no_such_library'"
    assert 'broken.py", line 1' in side.crash.traceback


@pytest.mark.skipif(os.name == "nt", reason="It makes a symbolic link")
def test_a_bots_own_environment_is_found_unless_another_is_named(write_bot):
    folder = write_bot("mine", ladder=True)
    assert BotProgram.find(folder).python == sys.executable
    (own := folder / "venv" / INTERPRETER).parent.mkdir(parents=True)
    own.symlink_to(sys.executable)
    assert BotProgram.find(folder) == BotProgram(folder / "run.py", str(own), ladder=True)
    assert BotProgram.find(folder / "run.py") == BotProgram.find(folder)
    assert BotProgram.find(folder, python=sys.executable).python == sys.executable
    with pytest.raises(SimulatorError, match="Cannot run lost-python: it is not a program"):
        BotProgram.find(folder, python="lost-python")
    with pytest.raises(SimulatorError, match=r"There is no run\.py in the folder"):
        BotProgram.find(folder / "venv")
