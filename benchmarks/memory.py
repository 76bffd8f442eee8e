"""What memory's choice of strategy is worth, and a pivot, in played hard games. It resumes.

    uv run python -m benchmarks.memory DATA/maps/*.sc2rec --out memory

There are no advisors. Memory starts empty, and is paired with each race's default strategy. It
pivots too seldom to measure, so the default's games are also played with a pivot forced at the
first confident read, to the strategy that won most in `win_rate.py`.
"""

import json
from dataclasses import replace
from multiprocessing import Pool

from actors.strategy_memory.memory import PIVOT_UNTIL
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
from bot.game.direct import DirectMatch
from bot.game.interpreter import tune_interpreter
from bot.league.design import Arm
from bot.league.folder import Folder
from protocol.cases import StrategyChosen
from protocol.game import Result
from protocol.playbook import OpponentRead
from protocol.strategy import DEFAULT_STRATEGIES

PIVOT_TO = {"Protoss": "chargelot-archon", "Terran": "stim-timing", "Zerg": "lurkers"}
PIVOTED = 32  # Games of each race.


def wins_after_pivot(job):
    """None if there was no read to pivot at."""
    match, race = job
    config = RoomConfig.load(advisors="none", strategy=DEFAULT_STRATEGIES[race])
    (better,) = RoomConfig.load(strategy=PIVOT_TO[race]).strategies
    reads = []
    with DirectMatch(match, replace(config, seed=match.seed)) as game:
        game.room.subscribe(OpponentRead, reads.append)
        while not any(each.read.confident for each in reads):
            if game.over or game.loop > PIVOT_UNTIL:
                return None
            game.step()
        game.room.send(StrategyChosen(game.loop, better, "forced", game=game.room.game))
        game.run()
        return game.result is Result.VICTORY


def forced_pivots(args, played):
    """For each game with a read: whether it was won with the pivot, and without."""
    file = args.out / "forced-pivots.json"
    kept = json.loads(file.read_bytes()) if file.exists() else {}
    games, jobs = {}, {}
    for race, arms in played.items():
        fixtures = Folder.read(args.out / "none" / race.lower()).manifest.fixtures
        for game in arms["none"][:PIVOTED]:
            games[key := f"{race} {game.number}"] = game
            if key not in kept:
                jobs[key] = fixtures.match(game.number), race
    with Pool(args.jobs, tune_interpreter) as pool:
        for key, won in zip(jobs, pool.imap(wins_after_pivot, jobs.values()), strict=True):
            kept[key] = won
            file.write_text(json.dumps(kept), encoding="utf-8")
    read = [key for key in games if kept[key] is not None]
    return [kept[key] for key in read], [games[key].won for key in read]


def main():
    args = parser_for(__doc__, games=64).parse_args()
    arms = [Arm(name="memory", advisors="none"), NO_ADVISORS]
    played = by_race(args, FIRST_SEED, arms, memory=["memory"])
    print("Simulated, with 95% intervals")
    for arm in arms:
        print(f"{arm.name}: {win_rate(wins_of(arm.name, *played.values()))}")
    half = args.games // 2
    parts = {"whole": slice(None), "first half": slice(half), "second half": slice(half, None)}
    for name, part in parts.items():
        won = [wins_of(arm.name, *played.values(), part=part) for arm in arms]
        print(f"Memory against the default, in the {name}: {lead(*won)}")
    pivots = sum(len(g.report.strategies) > 1 for its in played.values() for g in its["memory"])
    pivoted, kept = forced_pivots(args, played)
    print(f"It pivoted in {pivots}. {len(pivoted)} forced pivots: {lead(pivoted, kept)}")


if __name__ == "__main__":
    main()
