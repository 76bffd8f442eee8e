"""How good and how steady the win curve is, beside the released model's on the same games.

    uv run python benchmarks/win_curve.py DATA/replays [--cache FOLDER] [--commit 3a85da5]

The two players' curves mirror each other, so each game is counted once. A Brier score at a time is
over the games that lasted that long. A jump is 20 points between two samples that no battle of the
review overlaps. Intervals are 95% bootstraps over games, and the difference is paired.
"""

import argparse
import subprocess
from bisect import bisect_right
from collections import defaultdict
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np

from actors.opponent.classifier_models import WINNING, load_classifiers
from bot.reading.winning import Chance, win_curve
from bot.replay import PlayerFacts, Replay, find_replays, load
from bot.review.battles import fights
from protocol.clock import loops
from protocol.errors import WarroomError
from protocol.facts import Side
from protocol.game import Result

TEST_EVENTS = ("olimoleague", "selection")
JUMP = 0.2
RESAMPLES = 2000


def measures(curve: list[Chance], battles: list[tuple[int, int]]) -> dict[str, float]:
    """`curve` is the loser's."""
    at, end = [chance.loop for chance in curve], curve[-1].loop
    times = {"8:00": loops(480), "12:00": loops(720), "end - 1:00": end - loops(60)}
    briers = {
        f"Brier at {name}": curve[bisect_right(at, loop) - 1].p ** 2
        for name, loop in times.items()
        if at[0] <= loop <= end
    }
    jumps = sum(
        round(abs(b.p - a.p), 3) >= JUMP
        and not any(start <= b.loop and a.loop <= stop for start, stop in battles)
        for a, b in pairwise(curve)
    )
    return briers | {
        "Brier, all samples": float(np.mean([chance.p**2 for chance in curve])),
        "losers ending above 60%": curve[-1].p > 0.6,
        "jumps a game, no battle": jumps,
    }


def battles_in(replay: Replay) -> list[tuple[int, int]]:
    sides = map(PlayerFacts, replay.players, Side)
    return [(fight.loop, fight.end) for fight in fights(*sides)]


def groups_of(path: Path) -> tuple[str, ...]:
    if path.parent.name in TEST_EVENTS:
        return "test events", "all"
    return "training events" if path.parent.parent.name == "pro" else path.parent.name, "all"


def interval(values: np.ndarray, sign: str = "") -> str:
    random = np.random.default_rng(0)
    means = [random.choice(values, len(values)).mean() for _ in range(RESAMPLES)]
    low, high = np.quantile(means, [0.025, 0.975])
    return f"{values.mean():{sign}.4f} ({low:{sign}.4f} to {high:{sign}.4f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("replays", type=Path)
    parser.add_argument("--cache", type=Path)
    parser.add_argument("--commit", default="3a85da5")
    arguments, now = parser.parse_args(), load_classifiers()
    show = ["git", "show", f"{arguments.commit}:configs/classifier/{WINNING}.onnx"]
    stored = subprocess.check_output(show, cwd=Path(__file__).parent)
    released = replace(now, models={WINNING: stored}, winning=None)
    rows = defaultdict(lambda: defaultdict(list))
    for path in find_replays([arguments.replays]):
        try:
            replay = load(path, arguments.cache)
        except WarroomError:
            continue
        if loser := next((p.id for p in replay.players if p.result is Result.DEFEAT), None):
            fought = battles_in(replay)
            old, new = (measures(win_curve(replay, loser, m), fought) for m in (released, now))
            for group in groups_of(path):
                for name in new:
                    rows[group][name].append((old[name], new[name]))
    for group, measured in sorted(rows.items()):
        print(f"\n{group:26}{'games':>5}  {'released':27}{'now':27}difference")
        for name, pairs in sorted(measured.items()):
            old, new = np.array(pairs, float).T
            columns = f"{interval(old):27}{interval(new):27}{interval(new - old, '+')}"
            print(f"  {name:24}{len(pairs):5}  {columns}")


if __name__ == "__main__":
    main()
