"""Review every replay of the data set with the real command, and check what it wrote.

python benchmarks/review_sweep.py DATA/replays [--player 2] [--jobs N] [--verify-every N]
"""

import argparse
import json
import os
import platform
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any

import mpyq

from bot.replay import find_replays
from bot.replay.decode import s2protocol

Line = dict[str, Any]

REFUSED = {
    "no-tracker-events": "no tracker events",
    "coop": "not a 1v1",
    "team-game": "not a 1v1",
    "heart-of-the-swarm": "not a Legacy of the Void",
    "empty": "not a readable replay",
    "truncated": "not a readable replay",
}
# For players 1 and 2.
EXPECTED: dict[str, dict[str, tuple[object, object]]] = {
    "09f57a4ceec0": {"supply_blocked_s": (21.4, 78.6)},
    "ef62e8d67d91": {"supply_blocked_s": (64.3, 78.6)},
    "faf882cbbe52": {"supply_blocked_s": (28.6, 28.6)},
    "api-game-aiarena": {
        "race": ("Protoss", "Protoss"),
        "loops": (10916, 10916),
        "result": ("victory", "defeat"),
    },
    "against-computer": {"race": ("Protoss", "Zerg"), "result": ("defeat", "victory")},
    "eight-worker-start": {"starting_workers": (8, 8)},
    "eight-worker-start-2": {"starting_workers": (8, 8)},
    "german-client": {"race": ("Zerg", "Zerg"), "map": ("Dämmertürme", "Dämmertürme")},
    "api-game-short": {"loops": (944, 944), "result": ("unknown", "unknown")},
    "left-after-seconds": {"race": ("Protoss", "Protoss"), "advice": ([], [])},
    "no-winner": {"race": ("Zerg", "Protoss"), "advice": ([], []), "result": ("unknown",) * 2},
}


def faults(line: Line, *, verify: bool) -> Iterator[str]:
    name = Path(line["file"]).stem
    if name in REFUSED or "error" in line:
        if name not in REFUSED or REFUSED[name] not in line.get("error", ""):
            yield line.get("error", "it was not refused")
        return
    yield from line["notices"]
    for key, values in EXPECTED.get(name, {}).items():
        if line[key] != values[line["player"] - 1]:
            yield f"{key} is {line[key]}"
    if line["starting_workers"] == 8 and "ournament" in json.dumps(line["mistakes"]):
        yield "an 8-worker game is compared with tournament games"
    if verify and {each["loop"]: each["workers"] for each in line["economy"]} != workers(line):
        yield "the worker counts are not the replay's own"


def workers(line: Line) -> dict[int, int]:
    """As mpyq and s2protocol read them, with none of our code."""
    with Path(line["file"]).open("rb") as file:
        stream = mpyq.MPQArchive(file, listfile=False).read_file("replay.tracker.events")
    return {
        event["_gameloop"]: event["m_stats"]["m_scoreValueWorkersActiveCount"]
        for event in s2protocol()["decode_replay_tracker_events"](stream)
        if "m_stats" in event and event["m_playerId"] == line["player"]
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("replays", type=Path)
    parser.add_argument("--player", default="1")
    parser.add_argument("--jobs", default=str(os.cpu_count()))
    parser.add_argument(
        "--verify-every", type=int, default=1, help="of the tournament games; s2protocol is slow"
    )
    options = parser.parse_args()
    tally: Counter[str] = Counter()
    began = time.perf_counter()
    with TemporaryDirectory() as data, TemporaryFile() as lines:
        command = [sys.executable, "-m", "bot.cli", "review", str(options.replays), "--json"]
        command += ["--player", options.player, "--jobs", options.jobs, "--data", data]
        run = subprocess.run(command, stdout=lines, stderr=subprocess.PIPE, check=False)
        wall, times = time.perf_counter() - began, os.times()
        tally["faults"] = bool(run.returncode) + run.stderr.count(b"Traceback")
        lines.seek(0)
        for number, line in enumerate(map(json.loads, lines)):
            sampled = number % options.verify_every == 0 or "pro" not in Path(line["file"]).parts
            tally["refused" if "error" in line else "reviewed"] += 1
            tally["checked against s2protocol"] += sampled and "error" not in line
            for fault in faults(line, verify=sampled):
                tally["faults"] += 1
                print(f"{line['file']}: {fault}")
    tally["missing"] = len(find_replays([options.replays])) - tally["reviewed"] - tally["refused"]
    cpu = times.children_user + times.children_system
    print(f"Python {platform.python_version()}: {dict(tally)}; {wall:.0f} s wall, {cpu:.0f} s CPU")
    sys.exit(bool(tally["faults"] or tally["missing"]))


if __name__ == "__main__":
    main()
