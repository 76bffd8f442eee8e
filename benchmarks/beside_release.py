"""Start-up, leagues and `play` on one core, as ratios beside an earlier commit in the same run.

    uv run python benchmarks/beside_release.py [start|league|play|tick ...] [--commit 3a85da5]

The two take turns on the same seeds, each run in a fresh data folder. CPU time is that of all of a
command's processes. `tick` is measured only when it is named. It needs Linux.
"""

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import fmean, median
from typing import NamedTuple

from protocol.clock import seconds

CHECKOUT = Path(__file__).parent.parent
INSTANT = ("--max-minutes", "0.01")
LEAGUE = ("league", "--jobs", "1")
OPPONENTS = (
    "protoss:timing", "terran:macro", "zerg:rush", "protoss:air", "terran:rush", "zerg:power",
    "protoss:macro", "terran:timing", "zerg:air",
)  # fmt: skip
GAMES_A_ROUND = 3
TICK_GAME = ("--opponent", "terran:macro", "--strategy", "gateway-robo", "--max-minutes", "10")
TICK_CASES = {
    "threads, no advisors": ("--advisors", "none"),
    "threads, six advisors": (),
    "inline, six advisors": ("--runtime", "inline"),
}


class Run(NamedTuple):
    cpu_s: float
    wall_s: float
    games: list[dict]  # Their reports.


def cpu_s():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


@contextmanager
def checked_out(commit):
    with tempfile.TemporaryDirectory() as tree:
        archive = subprocess.check_output(["git", "archive", commit], cwd=CHECKOUT)
        subprocess.run(["tar", "-x", "-C", tree], input=archive, check=True)
        yield tree


def timed(tree, arguments):
    """The CPU and wall seconds of one of this tree's commands, and its output."""
    env = os.environ | {"PYTHONPATH": str(tree), "ORT_DISABLE_TELEMETRY": "1"}
    env.pop("PYTHONDONTWRITEBYTECODE", None)
    command = [sys.executable, "-m", "bot.cli", *arguments]
    before, began = cpu_s(), time.perf_counter()
    done = subprocess.run(command, cwd=tree, env=env, capture_output=True, check=True)
    return cpu_s() - before, time.perf_counter() - began, done.stdout


def run(tree, arguments):
    with tempfile.TemporaryDirectory() as data:
        options = ("--json", "--data", data, "--difficulty", "hard")
        cpu, wall, output = timed(tree, [*arguments, *options])
        kept = sorted(Path(data).glob("leagues/*/arms/*/games/*.json"))
        games = [json.loads(each.read_bytes())["report"] for each in kept]
    return Run(cpu, wall, games or [json.loads(output)])


def in_turn(trees, rounds):
    """Each tree's runs of each round's arguments. Who goes first alternates."""
    runs = {tree: [] for tree in trees}
    for seed, arguments in enumerate(rounds):
        for tree in trees[:: -1 if seed % 2 else 1]:
            runs[tree].append(run(tree, [*arguments, "--seed", str(GAMES_A_ROUND * seed + 1)]))
    return list(runs.values())


def show(name, then, now):
    print(f"  {name}: {then:.2f} then, {now:.2f} now; ratio {now / then:.2f}", flush=True)


def start(trees, rounds):
    """A whole command whose game ends at once. Gives the CPU time that each took."""
    costs = {}
    for name, command in {"play": ["play"], "league": [*LEAGUE, "--games", "1"]}.items():
        both = in_turn(trees, [[*command, *INSTANT]] * rounds)
        costs[name] = [median(each.cpu_s for each in runs) for runs in both]
        print(f"Start-up of {name}")
        show("CPU s", *costs[name])
        show("wall s", *(median(each.wall_s for each in runs) for runs in both))
    return costs


def speed(runs, start_s):
    """A run's CPU time, less start-up, is shared among its games as their wall time is."""
    played = sum(seconds(game["loops"]) for each in runs for game in each.games)
    spent = sum(each.cpu_s for each in runs)
    decided = [
        (each.cpu_s - start_s) * game["wall_s"] / sum(other["wall_s"] for other in each.games)
        for each in runs
        for game in each.games
        if game["result"] != "tie"
    ]
    figures = {
        "game s a CPU s": played / spent,
        "game s a CPU s, less start-up": played / (spent - start_s * len(runs)),
        "game minutes in all": played / 60,
    }
    if decided:
        figures |= {"decided games": len(decided), "CPU s of a decided game": fmean(decided)}
    return figures


def games(name, trees, rounds, start_s):
    then, now = map(speed, in_turn(trees, rounds), start_s)
    print(f"Whole games of {name}")
    for figure in then:
        if figure in now:
            show(figure, then[figure], now[figure])


def tick(trees, rounds):
    for case, options in TICK_CASES.items():
        both = in_turn(trees, [["play", *TICK_GAME, *options]] * rounds)
        print(f"The tick on {case}")
        for rank in ("p50", "p99"):
            times = (median(each.games[0]["tick_ms"][rank] for each in runs) for runs in both)
            show(f"{rank} ms", *times)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("what", nargs="*", default=["start", "league", "play"])
    parser.add_argument("--commit", default="3a85da5")
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()
    if unknown := set(args.what) - {"start", "league", "play", "tick"}:
        parser.error(f"there is no measure '{unknown.pop()}'")
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    rounds = range(args.rounds)
    met = [(OPPONENTS * args.rounds)[GAMES_A_ROUND * n :][:GAMES_A_ROUND] for n in rounds]
    commands = {
        "league": [[*LEAGUE, "--games", str(len(o)), "--opponent", ",".join(o)] for o in met],
        "play": [["play", "--opponent", met[n][n % GAMES_A_ROUND]] for n in rounds],
    }
    with checked_out(args.commit) as old:
        trees = (old, CHECKOUT)
        # So that neither is timed while it compiles.
        in_turn(trees, [["play", *INSTANT], [*LEAGUE, "--games", "1", *INSTANT]])
        start_s = start(trees, args.rounds)
        for name in commands:
            if name in args.what:
                games(name, trees, commands[name], start_s[name])
        if "tick" in args.what:
            tick(trees, args.rounds)


if __name__ == "__main__":
    main()
