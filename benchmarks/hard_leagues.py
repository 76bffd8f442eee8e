"""Leagues of hard games for the other benchmarks: one for each arm and race."""

import argparse
import shutil
from collections import defaultdict
from pathlib import Path

from msgspec.structs import replace

from actors.config.folder import PACKAGED
from bot.cli.league.run import packed
from bot.game.options import Difficulty, RaceChoice
from bot.league.design import Arm, Fixtures
from bot.league.folder import Folder
from bot.league.intervals import paired
from bot.league.run import LeagueRun
from bot.league.summary import in_order
from bot.league.workers import local_workers
from protocol.strategy import DEFAULT_STRATEGIES
from protocol.win_rate import wilson

SETS = Path(__file__).parent / "advisor_sets"
SIX = sorted((PACKAGED / "advisors").glob("*.yaml"))
PLANT_SETS = {name: sorted((SETS / name).glob("*.yaml")) for name in ("plants", "other_plants")}
PLANTS = PLANT_SETS["plants"]
FIRST_SEED = 250_000
NO_ADVISORS = Arm(name="none", advisors="none")
MAX_MINUTES = 25  # A longer game is no win.
A_ROUND = 16  # Games of one race before the next has its turn. Two whole waves.


def parser_for(description, games):
    parser = argparse.ArgumentParser(description=description.splitlines()[0])
    parser.add_argument("maps", nargs="+", help="names or files")
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--games", type=int, default=games, help="for each arm and race")
    parser.add_argument("--jobs", type=int, default=2)
    return parser


def folder_of(files, folder):
    """An advisor set of these files."""
    folder.mkdir(parents=True, exist_ok=True)
    for file in files:
        shutil.copy(file, folder)
    return str(folder)


def packaged(*names):
    return [file for file in SIX if file.stem in names]


def hard_fixtures(args, seed, races, **more):
    return Fixtures(
        races=tuple(RaceChoice(race.lower()) for race in races),
        difficulty=Difficulty.HARD,
        maps=tuple(args.maps),
        seed=seed,
        **{"max_minutes": MAX_MINUTES} | more,
    )


def play(path, fixtures, arm, games, workers):
    """Its games so far, after playing on to this many."""
    bundles = packed(fixtures, [arm], None, needs_key=False)
    games = max(games, len(Folder.read(path).played(arm.name)) if path.exists() else 0)
    with Folder.open(path, fixtures, bundles, games=games, data=None, budget_usd=None) as folder:
        results = LeagueRun(folder, games).play(workers)
    if results.crashed or results.stopped:
        raise SystemExit(results.stopped or str(results.crashed[0]))
    return in_order(results.games[arm.name])


def by_race(args, seed, arms, *, memory=()):
    """Each race's games in each arm. Arms play the race's default strategy, but for `memory`.

    The races take turns, so that a run that is cut short is a fair sample. Each arm has a folder
    of its own, so that benchmarks with the same seed and `--out` share its games.
    """
    played = defaultdict(dict)
    with local_workers(args.jobs) as workers:
        for games in (*range(A_ROUND, args.games, A_ROUND), args.games):
            for number, (race, usual) in enumerate(DEFAULT_STRATEGIES.items()):
                fixtures = hard_fixtures(args, seed + 1000 * number, [race])
                for arm in arms:
                    its = arm if arm.name in memory else replace(arm, strategy=usual)
                    path = args.out / arm.name / race.lower()
                    played[race][arm.name] = play(path, fixtures, its, games, workers)[:games]
    return played


def wins_of(arm, *leagues, part=slice(None)):
    """Whether each game was won."""
    return [game.won for arms in leagues for game in arms[arm][part]]


def win_rate(won):
    low, high = wilson(sum(won), len(won))
    return f"{sum(won)} of {len(won)}, {sum(won) / len(won):.0%} ({low:.0%} to {high:.0%})"


def lead(ours, theirs):
    differences = [a - b for a, b in zip(ours, theirs, strict=True)]
    low, high = (100 * each for each in paired(differences))
    return f"{100 * sum(differences) / len(differences):+.1f} points ({low:+.1f} to {high:+.1f})"
