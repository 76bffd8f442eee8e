"""Write bot/drill/judge.json: python -m scripts.fit_drill_judge GAMES.jsonl

It plays hard games with no advisors, as all three races, and keeps them in the file, so that a
second run plays only what is missing. Start a new file when the bot or the simulator has changed.
Each game is then scored by a fit that left it out.
"""

import argparse
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np
from msgspec import Struct, json
from scipy.optimize import minimize
from scipy.special import expit

from actors.wiring import RoomConfig
from bot.drill.judge import ENDINGS, Judge, leads, setting
from bot.game.direct import DirectMatch
from bot.game.interpreter import tune_interpreter
from bot.game.options import Difficulty, PlayedRace, RaceChoice
from bot.league.design import Fixtures
from protocol.advice import RULES, Advice, Directive, Expansion, Role, Stance
from protocol.clock import loops, seconds
from protocol.roles import ROLES
from sc2sim.seat import Assets

TABLE = Path(__file__).parent.parent / "bot" / "drill" / "judge.json"
FIXTURES = Fixtures(
    races=tuple(map(RaceChoice, PlayedRace)),
    difficulty=Difficulty.HARD,
    seed=7_000_000,  # Far from any drill's.
    max_minutes=18,  # A game that is still open then counts as half a win.
)
EVERY = loops(20)
ROUT = 3  # A game is cut short once one side's army and workers are worth this many of the other's.
WORKER = 50
# Left alone, the bot is never short of workers or out too early, and a fit could not price that.
UPSETS = (
    Directive(workers=0),
    Directive(stance=Stance.ATTACK),
    Directive(workers=0, expand=Expansion.HOLD),
    Directive(expand=Expansion.NOW),
)
LEAD_PENALTY, SETTING_PENALTY = 0.15, 1  # Ridge penalties, against a weight of 1 for each game.
FOLDS = 10


class SampledGame(Struct):
    result: float
    samples: list[tuple[Assets, Assets, int]]


def play(number: int, config: RoomConfig) -> SampledGame:
    """Every other game is upset by one piece of advice, and is sampled only once that is over."""
    match, random, samples = FIXTURES.match(number), Random(number), []
    with DirectMatch(match, replace(config, seed=match.seed)) as game:
        game.run(loops(60))
        if number % 2:
            game.run(loops(random.uniform(0, 300)))
            upset = ("upset", "upset", Role.STRATEGIC, RULES, game.loop, random.choice(UPSETS), "")
            game.room.send(Advice(*upset, game=game.room.game))
            game.run(ROLES[Role.STRATEGIC].lifetime_loops)
        while not game.over:
            ours, theirs = game.assets()
            samples.append((ours, theirs, game.loop))
            us, them = (each.army + WORKER * each.workers for each in (ours, theirs))
            if max(us, them) > ROUT * min(us, them):
                return SampledGame(float(us > them), samples)
            game.run(EVERY)
        return SampledGame(ENDINGS[game.result], samples)


def games_in(path: Path, wanted: int) -> list[SampledGame]:
    lines = path.read_bytes().splitlines() if path.exists() else []
    games = [json.decode(line, type=SampledGame) for line in lines]
    config = RoomConfig.load(advisors="none")
    tune_interpreter()
    for number in range(len(games), wanted):
        games.append(play(number, config))
        with path.open("ab") as file:
            file.write(json.encode(games[-1]) + b"\n")
    return [game for game in games[:wanted] if game.samples]


def fit(games: list[SampledGame]) -> Judge:
    """A game's samples share one result, and so they share a weight of 1."""
    rows = [leads(*each[:2]) | setting(*each) for game in games for each in game.samples]
    terms = np.array([list(row.values()) for row in rows])
    results = np.array([game.result for game in games for _ in game.samples])
    shares = np.array([1 / len(game.samples) for game in games for _ in game.samples])
    is_lead = [name in leads(*games[0].samples[0][:2]) for name in rows[0]]
    penalties = np.where(is_lead, LEAD_PENALTY, SETTING_PENALTY)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        logits = terms @ weights
        value = shares @ (np.logaddexp(0, logits) - results * logits) + penalties @ weights**2 / 2
        return value, terms.T @ (shares * (expit(logits) - results)) + penalties * weights

    bounds = [(0 if each else None, None) for each in is_lead]
    best = minimize(loss, np.zeros(len(bounds)), jac=True, bounds=bounds).x
    return Judge(dict(zip(rows[0], best.round(3).tolist(), strict=True)))


def print_held_out(games: list[SampledGame]) -> None:
    rows = []
    for fold in range(FOLDS):
        others = [game for number, game in enumerate(games) if number % FOLDS != fold]
        judge, usual = fit(others), np.mean([game.result for game in others])
        rows += [
            (seconds(each[2]) / 60, judge.chance(*each), usual, game.result, 1 / len(game.samples))
            for game in games[fold::FOLDS]
            for each in game.samples
        ]
    minutes, chances, usuals, results, shares = np.array(rows).T

    def mean(values: np.ndarray, chosen: np.ndarray) -> str:
        return f"{np.average(values[chosen], weights=shares[chosen]):.3f}" if chosen.any() else "-"

    counts = [sum(game.result == each for game in games) for each in ENDINGS.values()]
    print("{} games: {} won, {} lost, {} open".format(len(games), *counts))
    for low, high in ((0, 99), (0, 4), (4, 8), (8, 99)):
        chosen = (low <= minutes) & (minutes < high)
        ours, plain = (mean((each - results) ** 2, chosen) for each in (chances, usuals))
        print(f"Minutes {low} to {high}: Brier {ours}, and by the win rate alone {plain}")
    for fifth in range(5):
        chosen = np.minimum(4, chances * 5 // 1) == fifth
        print(f"Said {mean(chances, chosen)}, won {mean(results, chosen)} ({chosen.sum()} samples)")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="Where the games are kept.")
    parser.add_argument("--games", type=int, default=120)
    arguments = parser.parse_args()
    played = games_in(arguments.file, arguments.games)
    TABLE.write_bytes(json.format(json.encode(fit(played))) + b"\n")
    print_held_out(played)
