"""`warroom sim run`, with the options that watch and log a bot."""

import json
import os
import subprocess
import sys
from pathlib import Path

from actors.recording.files import check_log

FAILS_TO_START = """
os.system("echo noise")
raise ValueError("no \\x1b[2J pillars")
"""


def test_json_is_alone_and_holds_a_crash_that_burnysc2_swallows(write_bot, tmp_path):
    script = write_bot("fragile", on_start=FAILS_TO_START)
    script.write_text("import sys; sys.path.remove(sys.argv[1])\n" + script.read_text())
    (old := tmp_path / "old").mkdir()
    (old / "sc2.py").write_text("raise SystemExit('This burnysc2 is for the bot alone')")
    options = ["--json", "--data", tmp_path, "--opponent", "zerg:air", "--seed", "9"]

    done = subprocess.run(
        [sys.executable, "-m", "bot.cli", "sim", "run", *options, script, old],
        env=os.environ | {"PYTHONPATH": str(old)},
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )

    (game,) = json.loads(done.stdout)["games"]
    ours, theirs = game["sides"]
    assert (ours["result"], ours["departure"]) == ("defeat", "crashed")
    assert "in on_start\n    raise ValueError" in ours["crash"]["traceback"]
    assert (game["seed"], theirs["race"], theirs["name"]) == (9, "Zerg", "built-in easy air")
    assert Path(game["log"]).parent == tmp_path / "games"
    assert check_log(Path(game["log"]))["visitor"]
    assert "noise" in done.stderr
    assert "sc2sim:   at 0:00: ValueError: no  [2J pillars" in done.stderr
