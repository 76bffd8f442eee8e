"""A tick's time at 190 to 200 supply, for each race, beside an earlier commit's Protoss.

    uv run python -m benchmarks.tick_at_full_supply [--commit 3a85da5] [--games 3]

Each is `warroom play` with its defaults (threads, six advisors) against medium macro opponents, on
one core and in turn. The army waits at home until 45 s after it is full, and then attacks.
"""

import argparse
import os
import tempfile
from pathlib import Path
from random import Random
from statistics import quantiles

from benchmarks.beside_release import CHECKOUT, checked_out, timed

CONFIG = Path(__file__).parent / "full_supply"
RACES = ("protoss", "terran", "zerg")
OPTIONS = {"zerg": ["--strategy", "lurkers"]}  # Its default, made to wait, loses before it is full.
FIRST_SEED = 17001
TRIES = 4  # A bot that waits may lose before it is full. It is then given another seed.
RESAMPLES = 1000


def ticks(tree, number, options):
    with tempfile.TemporaryDirectory() as data:
        file = Path(data, "ticks")
        file.touch()
        os.environ["TICKS_FILE"] = str(file)
        game = ["--opponent", f"{RACES[number % 3]}:macro", "--seed", str(FIRST_SEED + number)]
        common = ["--config", str(CONFIG), "--data", data, "--max-minutes", "14", "--json"]
        timed(tree, ["play", *game, *common, *options])
        return [float(line) for line in file.read_text(encoding="utf-8").split()]


def p99(times):
    return quantiles(times, n=100)[98]


def ratio_interval(now, then):
    """Ticks are drawn one by one, though neighbours are alike, so the interval is too narrow."""
    draw = Random(0).choices
    ratios = (p99(draw(now, k=len(now))) / p99(draw(then, k=len(then))) for _ in range(RESAMPLES))
    cuts = quantiles(ratios, n=40)
    return f"{cuts[0]:.2f} to {cuts[-1]:.2f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--commit", default="3a85da5")
    parser.add_argument("--games", type=int, default=3)
    parser.add_argument("--races", nargs="+", choices=RACES, default=RACES)
    args = parser.parse_args()
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    with checked_out(args.commit) as old:
        players = {args.commit: (old, [])} | {
            race: (CHECKOUT, ["--race", race, *OPTIONS.get(race, ())]) for race in args.races
        }
        times = {name: [] for name in players}
        for number in range(args.games):
            for name, (tree, options) in players.items():
                tries = range(number, TRIES * args.games, args.games)
                times[name] += next(filter(None, (ticks(tree, n, options) for n in tries)), [])
    then = times[args.commit]
    for name, now in times.items():
        ratio = f"ratio {p99(now) / p99(then):.2f} ({ratio_interval(now, then)})"
        figures = f"{len(now)} ticks, p50 {quantiles(now)[1]:.2f} ms, p99 {p99(now):.2f} ms"
        print(f"{name}: {figures}" + ("" if now is then else f"; {ratio}"))


if __name__ == "__main__":
    main()
