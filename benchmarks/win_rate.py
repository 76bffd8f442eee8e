"""How often each race's strategies beat the fifteen opponents, with no advisors. It resumes.

    uv run python benchmarks/win_rate.py DATA/maps/*.sc2rec --out win_rate.jsonl --jobs 2

The yardstick: each race's default strategy plays every opponent in `ROUNDS` of each difficulty, and
the other strategies play `OTHERS_ROUNDS` against hard. The maps take turns. Tune on other seeds and
maps. A game that lasts over 30 minutes is no win.
"""

import argparse
import json
from collections import Counter, defaultdict
from dataclasses import replace
from functools import cache
from multiprocessing import Pool
from pathlib import Path
from typing import NamedTuple

from actors.config.folder import locate
from actors.plugins.strategy.schema import load_strategies
from actors.strategy_memory.recall import value_of
from actors.wiring import RoomConfig
from bot.game.direct import play
from bot.game.options import Difficulty, Match, OpponentChoice
from bot.league.design import EVERY_OPPONENT
from protocol.game import Result
from protocol.strategy import DEFAULT_STRATEGIES
from protocol.win_rate import wilson

FIRST_SEED = {"easy": 180_000, "medium": 180_000, "hard": 190_000}
ROUNDS = {"easy": 2, "medium": 3, "hard": 4}
OTHERS_ROUNDS = 2
STRATEGIES = load_strategies(locate("strategies"))


class Pairing(NamedTuple):
    strategy: str
    difficulty: str
    opponent: str
    seed: int
    map: str


def pairings(maps):
    """Round by round, so that a run that is cut short is a fair sample."""
    for lap in range(max(ROUNDS.values())):
        for number, opponent in enumerate(EVERY_OPPONENT):
            place = maps[(number + lap) % len(maps)]
            for name in STRATEGIES:
                usual = name in DEFAULT_STRATEGIES.values()
                for difficulty, rounds in (ROUNDS if usual else {"hard": OTHERS_ROUNDS}).items():
                    if lap < rounds:
                        seed = FIRST_SEED[difficulty] + 100 * lap + number + lap
                        yield Pairing(name, difficulty, str(opponent), seed, place)


@cache
def config_for(strategy):
    return RoomConfig.load(advisors="none", strategy=strategy)


def outcome(pairing):
    name, difficulty, opponent, seed, place = pairing
    match = Match(
        race=STRATEGIES[name].race.value.lower(),
        opponent=OpponentChoice.parse(opponent),
        difficulty=Difficulty(difficulty),
        map=place,
        seed=seed,
        max_minutes=30,
    )
    report = play(match, replace(config_for(name), seed=seed))
    return pairing, report.result, report.loops, report.notices


def show_rates(played):
    results = defaultdict(Counter)
    for pairing, (result, *_) in played.items():
        results[STRATEGIES[pairing.strategy].race, pairing.strategy, pairing.difficulty][
            result
        ] += 1
    for key, its in sorted(results.items()):
        wins, games = its[Result.VICTORY], its.total()
        low, high = wilson(wins, games)
        rate = f"{wins / games:.0%} ({low:.0%} to {high:.0%})"
        print(*key, f"won {wins} of {games}: {rate}; tied {its[Result.TIE]}")


def show_best(played):
    """As memory judges: by results, and then by quick wins and slow defeats, on the same seeds."""
    scores = defaultdict(Counter)
    for pairing, (result, length, _) in played.items():
        shared = pairing.seed < FIRST_SEED["hard"] + 100 * OTHERS_ROUNDS
        if pairing.difficulty == "hard" and shared:
            race = STRATEGIES[pairing.strategy].race
            scores[race, pairing.opponent][pairing.strategy] += value_of(Result(result), length)
    best = Counter(its.most_common(1)[0][0] for its in scores.values())
    for name, strategy in sorted(STRATEGIES.items(), key=lambda each: each[1].race):
        print(strategy.race, name, f"is the best against {best[name]} of {len(EVERY_OPPONENT)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    add = parser.add_argument
    add("maps", nargs="+", help="names or files")
    add("--out", type=Path, required=True, help="a line for each game; delete it to start afresh")
    add("--jobs", type=int, default=1)
    args = parser.parse_args()
    args.out.touch()
    kept = map(json.loads, args.out.read_text(encoding="utf-8").splitlines())
    played = {Pairing(*pairing): ending for pairing, *ending in kept}
    waiting = [pairing for pairing in pairings(args.maps) if pairing not in played]
    with Pool(args.jobs) as pool, args.out.open("a", encoding="utf-8") as file:
        for pairing, *ending in pool.imap(outcome, waiting):
            played[pairing] = ending
            print(json.dumps([pairing, *ending]), file=file, flush=True)
    print("Simulated, with 95% Wilson intervals")
    show_rates(played)
    show_best(played)


if __name__ == "__main__":
    main()
