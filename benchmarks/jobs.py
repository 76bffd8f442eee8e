"""What a league's second job adds, in simulated games against hard opponents.

uv run python benchmarks/jobs.py --games 16 --max-minutes 5 --out jobs
"""

import argparse
import time
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.stats import bootstrap

from bot.cli.league.run import LeagueCommand
from bot.game.options import Difficulty
from bot.league.design import Arm, Fixtures
from bot.league.folder import Folder
from bot.league.job import PlayedGame
from bot.league.summary import in_order


def play(args: argparse.Namespace, arms: Sequence[Arm], out: Path, jobs: int) -> list[PlayedGame]:
    """The first arm's games. A folder that holds some already is resumed."""
    fixtures = Fixtures(difficulty=Difficulty.HARD, seed=args.seed, max_minutes=args.max_minutes)
    LeagueCommand(jobs=jobs, cluster=None, out=out, json=False).play(
        fixtures, arms, args.games, None, None
    )
    return in_order(Folder.read(out).played(arms[0].name))


def jobs(args: argparse.Namespace) -> None:
    """Timed from the start of the command to its report, so give it a new --out."""
    games, took = {}, {}
    for count in (1, 2):
        began = time.perf_counter()
        games[count] = play(args, [Arm(strategy=args.strategy)], args.out / str(count), count)
        took[count] = time.perf_counter() - began
    alone, beside = (np.array([game.report.wall_s for game in games[n]]) for n in (1, 2))
    same = sum(a.orders == b.orders for a, b in zip(games[1], games[2], strict=True))
    low, high = ratio_interval(beside, alone)
    print(f"One job {took[1]:.0f} s, two {took[2]:.0f} s: {took[1] / took[2]:.2f} times the games")
    print(f"A game beside another takes {low:.2f} to {high:.2f} times as long (95% interval)")
    print(f"{same} of {args.games} games were the same, order for order")


def ratio_interval(parts: np.ndarray, wholes: np.ndarray) -> tuple[float, float]:
    def ratio(part: np.ndarray, whole: np.ndarray) -> float:
        return part.sum() / max(1, whole.sum())

    found = bootstrap((parts, wholes), ratio, paired=True, method="percentile", random_state=0)
    return found.confidence_interval


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--games", type=int, default=16)
    parser.add_argument("--seed", type=int, default=920_000, help="nothing was tuned on these")
    parser.add_argument("--max-minutes", type=float, default=Fixtures().max_minutes)
    parser.add_argument("--strategy", default="gateway-robo")
    jobs(parser.parse_args())


if __name__ == "__main__":
    main()
