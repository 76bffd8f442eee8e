"""What memory's choice of strategy is worth, and its pivots, in played hard games. It resumes.

    uv run python -m benchmarks.memory DATA/maps/*.sc2rec --out memory

There are no advisors. Memory starts empty, and is paired with each race's default strategy. A game
in which it pivoted is played again with its opening kept, which is the same game until the pivot.
"""

import json
from dataclasses import replace
from multiprocessing import Pool

from actors.wiring import RoomConfig
from benchmarks.hard_leagues import (
    FIRST_SEED,
    NO_ADVISORS,
    by_race,
    lead,
    parser_for,
    win_rate,
    wins_of,
)
from bot.game.direct import play
from bot.league.design import Arm
from bot.league.folder import Folder
from bot.league.summary import opening
from protocol.game import Result


def wins_without_pivot(job):
    match, strategy = job
    config = RoomConfig.load(advisors="none", strategy=strategy)
    return play(match, replace(config, seed=match.seed)).result is Result.VICTORY


def pivots(args, played):
    """For each game with a pivot: whether it was won, and whether it would have been without."""
    file = args.out / "without-pivots.json"
    kept = json.loads(file.read_bytes()) if file.exists() else {}
    games, jobs = {}, {}
    for race, arms in played.items():
        fixtures = Folder.read(args.out / "memory" / race.lower()).manifest.fixtures
        for game in (each for each in arms["memory"] if len(each.report.strategies) > 1):
            games[key := f"{race} {game.number}"] = game
            if key not in kept:
                jobs[key] = fixtures.match(game.number), opening(game)
    with Pool(args.jobs) as pool:
        kept |= dict(zip(jobs, pool.map(wins_without_pivot, jobs.values(), 1), strict=True))
    file.write_text(json.dumps(kept), encoding="utf-8")
    return [game.won for game in games.values()], [kept[key] for key in games]


def main():
    args = parser_for(__doc__, games=90).parse_args()
    arms = [Arm(name="memory", advisors="none"), NO_ADVISORS]
    played = by_race(args, FIRST_SEED, arms, memory=["memory"])
    print("Simulated, with 95% intervals")
    for arm in arms:
        print(f"{arm.name}: {win_rate(wins_of(arm.name, *played.values()))}")
    half = args.games // 2
    for name, part in {"first": slice(half), "second": slice(half, None)}.items():
        halves = [wins_of(arm.name, *played.values(), part=part) for arm in arms]
        print(f"Memory against the default, in the {name} half: {lead(*halves)}")
    pivoted, kept = pivots(args, played)
    print(f"{len(pivoted)} pivots" + (f": {lead(pivoted, kept)}" if pivoted else ""))


if __name__ == "__main__":
    main()
