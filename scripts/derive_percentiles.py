"""Write bot/review/tournament.json: python scripts/derive_percentiles.py DATA/replays/pro"""

import argparse
from collections import defaultdict
from pathlib import Path
from statistics import quantiles

from msgspec import json
from split import training_replays

from bot.replay import Replay, map_replays
from bot.review.report import EconomySample
from bot.review.standings import at, standings
from bot.review.tournament import (
    MEASURES,
    PERCENTILES,
    STEP_LOOPS,
    Band,
    Matchup,
    Percentiles,
)
from protocol.errors import WarroomError
from protocol.pace import Pace

TABLE = Path(__file__).parent.parent / "bot" / "review" / "tournament.json"
FEWEST_PLAYERS = 40


def sides(replay: Replay) -> list[tuple[str, list[EconomySample]]]:
    """Each player's match-up, and their standing at each step of the table."""
    found = []
    for player in replay.players:
        series, pace = standings(player), Pace(player.starting_workers)
        matchup = f"{player.race[0]}v{replay.opponent(player.id).race[0]}"
        steps = range(0, pace.usual(series[-1].loop), STEP_LOOPS)
        found.append((matchup, [at(series, pace.actual(loop)) for loop in steps]))
    return found


def bands(games: list[list[EconomySample]], measure: str) -> list[Band]:
    found = []
    for step in range(sorted(map(len, games))[-FEWEST_PLAYERS]):
        values = [getattr(game[step], measure) for game in games if step < len(game)]
        cuts = quantiles(values, n=100, method="inclusive")
        found.append(Band(*(round(cuts[percentile - 1]) for percentile in PERCENTILES)))
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("events", type=Path, help="a folder with a folder of replays per event")
    parser.add_argument("--cache", type=Path)
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    paths = training_replays(options.events)
    games = defaultdict(list)
    for _, found in map_replays(sides, paths, cache=options.cache, jobs=options.jobs):
        for matchup, steps in () if isinstance(found, WarroomError) else found:
            games[matchup].append(steps)
    matchups = {
        matchup: Matchup(len(played), {measure: bands(played, measure) for measure in MEASURES})
        for matchup, played in sorted(games.items())
        if len(played) >= FEWEST_PLAYERS
    }
    TABLE.write_bytes(json.encode(Percentiles(1, matchups)).replace(b']],"', b']],\n"') + b"\n")
    print(len(paths), "games:", {matchup: each.players for matchup, each in matchups.items()})


if __name__ == "__main__":
    main()
