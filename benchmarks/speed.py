"""Whole-game speed against its ceiling, memory, and Ctrl-C.

uv run python benchmarks/speed.py game [MAP ...] | ceiling RECORDING | interrupt
"""

import argparse
import asyncio
import json
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from functools import partial
from itertools import cycle
from pathlib import Path
from statistics import median

import psutil
from frozen_server import frozen_server
from sc2.bot_ai import BotAI

from actors.trust.ledger import check
from bot.game.interpreter import tune_interpreter
from bot.game.launchers import attached
from bot.game.match import launch_and_play, play
from bot.game.options import Match
from bot.game.room_config import ledger_path, room_config_for
from protocol.clock import TICK_LOOPS, seconds
from sc2sim.launch import GENERATED_MAPS

RACES = ("protoss", "terran", "zerg")


def command(data: Path, *options: str) -> psutil.Popen:
    line = [sys.executable, "-m", "bot.cli", "play", "--data", str(data), *options]
    return psutil.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8")


def game(data: Path, *maps: Path) -> None:
    for seed, (map, race) in enumerate(zip(maps or GENERATED_MAPS, cycle(RACES)), 1):
        options = ("--map", str(map), "--opponent", f"{race}:macro", "--seed", str(seed))
        peak, cpu = 0, {}
        with command(data, "--json", *options) as run:
            while run.poll() is None:
                with suppress(psutil.Error):
                    both = [run, *run.children()]
                    peak = max(peak, sum(each.memory_info().rss for each in both))
                    cpu |= {each.pid: sum(each.cpu_times()[:2]) for each in both}
                time.sleep(0.2)
            report = json.load(run.stdout)
        played = seconds(report["loops"])
        print(
            f"{report['map']}, {race}: {report['result']} after {played:.0f} s of game, "
            f"{report['late_ticks']} ticks late, in {report['wall_s']} s: "
            f"{played / report['wall_s']:.0f}x real time. {sum(cpu.values()):.1f} s of CPU with "
            f"start-up; {peak / 2**20:.0f} MB at most for both processes"
        )


class Idle(BotAI):
    async def on_step(self, iteration: int) -> None:
        self.client.game_step = TICK_LOOPS


def ceiling(data: Path, recording: Path) -> None:
    tune_interpreter()
    match = Match(max_minutes=10)
    with frozen_server(recording) as url:
        launcher = partial(attached, url)
        began = time.perf_counter()
        asyncio.run(launch_and_play(match, Idle(), launcher=launcher))
        idle_s = time.perf_counter() - began
        report = play(match, room_config_for(match, data=data), launcher=launcher)
    for name, wall_s in (("An empty burnysc2 bot", idle_s), ("Warroom", report.wall_s)):
        print(f"{name} on a frozen frame: {60 * match.max_minutes / wall_s:.0f}x real time")


def interrupt(data: Path) -> None:
    waits, left = [], 0
    for seed, runtime in enumerate(["pykka", "inline"] * 5):
        with command(data, "--seed", str(seed), "--runtime", runtime, "--verbose") as run:
            next(line for line in run.stderr if " tries" in line or "its advice" in line)
            time.sleep(seed / 10)
            children, began = run.children(), time.perf_counter()
            run.send_signal(signal.SIGINT)
            run.communicate()
            waits.append(time.perf_counter() - began)
        left += sum(child.is_running() for child in children)
        check(ledger_path(data), "any")
    print(f"Ctrl-C in {len(waits)} games: median {median(waits):.2f} s, worst {max(waits):.2f} s")
    print(f"{left} processes left behind; the ledger was readable after each")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    measures = {each.__name__: each for each in (game, ceiling, interrupt)}
    parser.add_argument("what", choices=measures)
    parser.add_argument("recordings", type=Path, nargs="*", help=".sc2rec files")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as data:
        measures[args.what](Path(data), *args.recordings)


if __name__ == "__main__":
    main()
