"""Fighting many battles, on all the cores."""

import os
from collections.abc import Iterator, Sequence
from functools import partial

from bot.workers.pool import WorkerDiedError, WorkerPool
from sc2sim.battles import Matchup, Outcome, fight

FEWEST_FOR_A_WORKER = 4  # Starting one takes as long as that many fights.


def fight_all(
    matchups: Sequence[Matchup], *, runs: int, seed: int, jobs: int | None
) -> Iterator[Outcome]:
    """In order. An outcome does not depend on the others, or on `jobs`."""
    work = partial(_fight, runs, seed)
    workers = min(jobs or os.cpu_count() or 1, len(matchups) // FEWEST_FOR_A_WORKER)
    if workers < 2:
        yield from map(work, matchups)
        return
    with WorkerPool(workers) as pool:
        for outcome in pool.map(work, matchups):
            if isinstance(outcome, WorkerDiedError):
                raise outcome
            yield outcome


def _fight(runs: int, seed: int, matchup: Matchup) -> Outcome:
    return fight(matchup.armies, patch=matchup.patch, runs=runs, seed=seed)
