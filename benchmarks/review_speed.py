"""The CPU time of `warroom review`, as ratios beside an earlier commit in the same run.

    python -m benchmarks.review_speed DATA/replays [one|folder|seen ...] [--games 40] [--rounds 3]

`one` is a 15-minute game with the command's start. `folder` is `--games` replays, spread evenly
over all of them, in a fresh data folder. `seen` is the same folder again, which the earlier commit
is not asked for. It needs Linux.
"""

import argparse
import os
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path
from statistics import fmean, median

from benchmarks.beside_release import CHECKOUT, checked_out, show, timed
from bot.replay import find_replays
from bot.replay.decode import listing
from protocol.clock import loops
from protocol.errors import WarroomError

LENGTHS = range(loops(14 * 60), loops(16 * 60))
ONE_BY_ONE = 5


def cost(tree, data, *arguments):
    return timed(tree, ["review", *arguments, "--player", "1", "--jobs", "1", "--data", data])[0]


def afresh(tree, *arguments):
    with tempfile.TemporaryDirectory() as data:
        return cost(tree, data, *arguments)


def of_middling_length(paths):
    for path in paths:
        with suppress(WarroomError):
            if listing(path.read_bytes()).loops in LENGTHS:
                yield path


def one(trees, paths):
    chosen = zip(range(ONE_BY_ONE), of_middling_length(paths), strict=False)
    costs = [[afresh(tree, path) for tree in trees] for _, path in chosen]
    print(f"One replay with the start, the median of {len(costs)}")
    show("CPU s", *map(median, zip(*costs, strict=True)))


def folder(trees, games, rounds):
    """In turns, since a busy machine's speed drifts."""
    print(f"A folder for the first time, the mean of {rounds}")
    for name, options in (("CPU s", ()), ("CPU s with --json", ("--json",))):
        costs = [[afresh(tree, games, *options) for tree in trees] for _ in range(rounds)]
        show(name, *map(fmean, zip(*costs, strict=True)))


def seen(games):
    with tempfile.TemporaryDirectory() as data:
        print(f"A folder for the first time: {cost(CHECKOUT, data, games, '--json'):.2f} CPU s")
        for options in ([], ["--json"], ["--html", f"{data}/page.html"]):
            name = " ".join(["again", *options[:1]])
            print(f"  {name}: {cost(CHECKOUT, data, games, *options):.2f} CPU s")
        print(f"  kept: {sum(each.stat().st_size for each in Path(data).iterdir()) / 1e6:.1f} MB")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("replays", type=Path)
    parser.add_argument("what", nargs="*", default=["one", "folder", "seen"])
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--commit", default="3a85da5")
    args = parser.parse_args()
    if unknown := set(args.what) - {"one", "folder", "seen"}:
        parser.error(f"there is no measure '{unknown.pop()}'")
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    paths = find_replays([args.replays.absolute()])
    with checked_out(args.commit) as old, tempfile.TemporaryDirectory() as games:
        for number in range(args.games):
            shutil.copy(paths[number * len(paths) // args.games], f"{games}/{number}.SC2Replay")
        trees = (old, CHECKOUT)
        for tree in trees:  # So that neither is timed while it compiles.
            afresh(tree, next(of_middling_length(paths)))
        if "one" in args.what:
            one(trees, paths)
        if "folder" in args.what:
            folder(trees, games, args.rounds)
        if "seen" in args.what:
            seen(games)


if __name__ == "__main__":
    main()
