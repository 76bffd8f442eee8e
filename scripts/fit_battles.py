"""Fit the free constants of handling to real fights.

    python -m scripts.fit_battles DATA/battles/train.jsonl [--runs 11000]

One run is too noisy to compare two settings by. So each run draws its own setting, and a
regression then tells how the simulator's margin follows the armies under any setting. The best
setting is that whose margins agree best with the real ones. The regression is then thrown away:
copy the constants into `Habits` and `Meeting`. Runs are kept, so a stopped fit goes on.
"""

import argparse
import json
import os
from pathlib import Path
from random import Random

import numpy as np
from scipy.optimize import minimize
from scipy.stats import norm

from benchmarks.battle_scores import cost_leads, groups, margins, read_fights
from bot.workers.pool import WorkerPool
from protocol.catalogue import DEFAULT_PATCH, UNITS
from sc2sim.battles import RUNS, Battle, read_matchups
from sc2sim.battles.meeting import Meeting
from sc2sim.handling import Habits

# What a tournament player might plausibly do.
BOUNDS = {
    "kiting": (0.25, 0.8),
    "focus": (0.1, 0.9),
    "spreading": (0.05, 0.25),
    "saving": (0.1, 0.5),
    "nerve": (0.35, 0.6),
    "readiness": (0.2, 0.9),
    "disorder": (10, 50),
    "chase_s": (1, 5),
}
LOW, HIGH = np.array(list(BOUNDS.values())).T
RIDGE = 15  # On how a constant changes a unit's worth.
WOBBLE = 0.1  # Of the average margin about the regression's.
GROUP_WEIGHT, LOSS_WEIGHT, MIDDLE_WEIGHT = 2, 0.3, 0.001


def setting(point):
    """From -1 to 1 for each constant."""
    return dict(
        zip(BOUNDS, (LOW + (HIGH - LOW) * (np.asarray(point) + 1) / 2).tolist(), strict=True)
    )


def play(job):
    number, matchup = job
    random = Random(number)
    point = [random.uniform(-1, 1) for _ in BOUNDS]
    values = setting(point)
    habits, meeting = (
        kind(**{name: values[name] for name in kind.__struct_fields__})
        for kind in (Habits, Meeting)
    )
    seed = random.randrange(10**6)
    battle = Battle(matchup.armies, patch=matchup.patch, seed=seed, habits=habits, meeting=meeting)
    while not battle.over:
        battle.step()
    return [*point, *battle.lost_share]


def kept_runs(file, count, store, jobs):
    matchups = list(read_matchups(file, DEFAULT_PATCH).values())
    done = len(store.read_text().splitlines()) if store.exists() else 0
    with WorkerPool(jobs) as pool, store.open("a") as out:
        for row in pool.map(play, ((n, matchups[n % len(matchups)]) for n in range(done, count))):
            print(json.dumps(row), file=out, flush=True)
    return np.array([json.loads(line) for line in store.read_text().splitlines()])


def features(fights):
    """The lead in cost, in levels of upgrades, and in each unit's share of the army."""
    kinds = sorted({name for fight in fights for side in fight.sides for name in side.army})

    def describe(side):
        shares = [side.army.get(name, 0) * UNITS[name].value / side.value for name in kinds]
        return np.array([sum("LEVEL" in each for each in side.upgrades) / 10, *shares])

    leads = [describe(fight.sides[0]) - describe(fight.sides[1]) for fight in fights]
    return np.c_[cost_leads(fights), leads]


def ridge(x, y, penalties):
    return np.linalg.solve(x.T @ x + np.diag(penalties), x.T @ y)


def best_setting(fights, runs):
    x, real = features(fights), margins(fights)
    points, lost = np.c_[np.ones(len(runs)), runs[:, :-2]], runs[:, -2:]
    margin, rows = lost[:, 1] - lost[:, 0], x[np.arange(len(runs)) % len(x)]
    crossed = (points[:, :, None] * rows[:, None, :]).reshape(len(runs), -1)
    penalties = np.full((points.shape[1], x.shape[1]), float(RIDGE))
    penalties[0], penalties[:, 0] = 0.3, 0
    weights = ridge(crossed, margin, penalties.ravel())
    noise = (margin - crossed @ weights) ** 2
    log_noise = np.linalg.lstsq(points, noise / noise.mean() - 1)[0]
    losses = np.linalg.lstsq(points, lost.mean(axis=1))[0]
    real_loss = np.mean([side.lost_share for fight in fights for side in fight.sides])
    smooth = x @ ridge(x, real, [0, 0] + [1] * (x.shape[1] - 2))
    signs = groups(fights).values()

    def scores(point):
        point = np.r_[1, point]
        predicted = x @ (point @ weights.reshape(penalties.shape))
        variance = predicted.var() + noise.mean() * np.exp(log_noise @ point) * 1.5 / RUNS
        correlation = np.cov(predicted, smooth)[0, 1] / np.sqrt(variance * real.var())
        misses = [
            (norm.cdf(predicted * sign / WOBBLE) - (np.sign(real * sign) + 1) / 2)[sign != 0].mean()
            for sign in signs
        ]
        return correlation, np.array(misses), losses @ point - real_loss

    def cost(point):
        correlation, misses, loss = scores(point)
        strays = GROUP_WEIGHT * np.mean(misses**2) + LOSS_WEIGHT * loss**2
        return -correlation + strays + MIDDLE_WEIGHT * point @ point

    point = minimize(cost, np.zeros(len(BOUNDS)), bounds=[(-1, 1)] * len(BOUNDS)).x
    return setting(point), scores(point)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("file", type=Path)
    parser.add_argument("--runs", type=int, default=11_000)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--store", type=Path, default=Path("battle-runs.jsonl"))
    args = parser.parse_args()
    fights, runs = read_fights(args.file), kept_runs(args.file, args.runs, args.store, args.jobs)
    values, (correlation, misses, loss) = best_setting(fights, runs)
    for name, value in values.items():
        print(f"{name} = {value:.2f}")
    print(
        f"From {len(runs)} runs, expect a correlation of {correlation:.3f}, losses {loss:+.2f} off,"
    )
    print("and wins off by", {g: f"{m:+.2f}" for g, m in zip(groups(fights), misses, strict=True)})


if __name__ == "__main__":
    main()
