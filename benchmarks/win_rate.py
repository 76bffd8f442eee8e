"""How often the bot beats the simulator's opponents, over every race and build.

uv run python benchmarks/win_rate.py --difficulty hard --seeds 4
"""

import argparse
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import cycle, product
from pathlib import Path
from statistics import median

from bot.game.match import play
from bot.game.options import BUILDS, RACES, Difficulty, Match, OpponentChoice, Runtime
from bot.game.report import GameReport
from bot.game.room_config import room_config_for
from protocol.catalogue import Race
from protocol.clock import timestamp
from protocol.game import Result
from protocol.strategy import DEFAULT_STRATEGIES
from protocol.win_rate import wilson

EVERY_OPPONENT = [OpponentChoice(*pair) for pair in product(RACES, BUILDS) if "random" not in pair]


def options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    add = parser.add_argument
    add("--difficulty", type=Difficulty, choices=list(Difficulty), default=Difficulty.EASY)
    add("--seeds", type=int, default=2, help="games against each opponent")
    add("--first-seed", type=int, default=1)
    add(
        "--opponents",
        type=OpponentChoice.parse,
        nargs="+",
        default=EVERY_OPPONENT,
        metavar="RACE:BUILD",
    )
    add("--advisors", default="none", help="a folder of advisor files, or none")
    add("--strategy", default=DEFAULT_STRATEGIES[Race.PROTOSS])
    add("--maps", nargs="+", default=[None], help="names or files, taken in turn")
    add("--jobs", type=int, default=1)
    return parser.parse_args()


def play_afresh(match: Match, *, advisors: str, strategy: str) -> GameReport:
    """With a ledger of its own, so that no game depends on another."""
    with tempfile.TemporaryDirectory() as data:
        room_config = room_config_for(match, advisors=advisors, strategy=strategy, data=Path(data))
        return play(match, room_config)


def row(name: str, reports: list[GameReport]) -> str:
    results = Counter(report.result for report in reports)
    length = timestamp(round(median(report.loops for report in reports)))
    counts = (results[result] for result in (Result.VICTORY, Result.DEFEAT, Result.TIE))
    return f"{name:16}" + "".join(f"{cell:>8}" for cell in (*counts, length))


def main() -> None:
    args = options()
    seeds = range(args.first_seed, args.first_seed + args.seeds)
    matches = [
        Match(
            opponent=opponent,
            difficulty=args.difficulty,
            map=game_map,
            seed=seed,
            runtime=Runtime.INLINE,
        )
        for (seed, opponent), game_map in zip(product(seeds, args.opponents), cycle(args.maps))
    ]
    one_game = partial(play_afresh, advisors=args.advisors, strategy=args.strategy)
    reports = []
    with ProcessPoolExecutor(args.jobs) as pool:
        for report in pool.map(one_game, matches):
            reports.append(report)
            where = f"{report.opponent}, seed {report.seed}, {report.map}"
            end = f"{report.result} at {timestamp(report.loops)}"
            print(f"{end}: {where}", *report.notices, flush=True)

    print(f"\nSimulated: {args.strategy} against {args.difficulty}, advisors: {args.advisors}")
    print(f"{'':16}" + "".join(f"{title:>8}" for title in ("wins", "losses", "ties", "length")))
    for name in map(str, args.opponents):
        print(row(name, [report for report in reports if report.opponent == name]))
    print(row("all", reports))
    wins = sum(report.result is Result.VICTORY for report in reports)
    low, high = wilson(wins, len(reports))
    print(f"Won {wins / len(reports):.0%} (95% Wilson interval {low:.0%} to {high:.0%})")


if __name__ == "__main__":
    main()
