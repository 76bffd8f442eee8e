"""One training: a trial against the old models, and then a fit to every game."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from actors.config.yaml_file import ConfigError
from actors.opponent.classifier_models import ClassifierModels, models_folder, read_classifiers
from actors.opponent.playbook import Playbook
from bot.training.comparison import Comparison, compare, held_out
from bot.training.corpus import TrainingGame
from bot.workers.pool import WorkerDiedError, WorkerPool
from protocol.errors import WarroomError

FEWEST_GAMES = 20


class TrainingJob(NamedTuple):
    games: Sequence[TrainingGame]
    playbook: Playbook
    old: Path
    force: bool
    tell: Callable[[str], None]


class Outcome(NamedTuple):
    comparison: Comparison | None
    classifiers: ClassifierModels | None  # None if the trial came out worse.


def run_training(job: TrainingJob) -> Outcome:
    """In a process that can be stopped, because scikit-learn swallows Ctrl-C."""
    if (decided := sum(game.won is not None for game in job.games)) < FEWEST_GAMES:
        raise WarroomError(
            f"Training needs at least {FEWEST_GAMES} games with a winner, and found {decided}."
        )
    with WorkerPool(1) as pool:
        (outcome,) = pool.map(_train, [job])
    if isinstance(outcome, WorkerDiedError):
        raise WarroomError(f"Training failed, and nothing was changed: {outcome}.")
    return outcome


def _train(job: TrainingJob) -> Outcome:
    from threadpoolctl import threadpool_limits

    from bot.training.fitting import train

    threadpool_limits(1)  # The matrices are so small that more threads would only spin.
    try:
        old = read_classifiers(job.old, job.playbook)
    except ConfigError:
        job.tell(f"The models in {job.old} are damaged, so the packaged ones count as the old.")
        old = read_classifiers(models_folder(), job.playbook)
    comparison = None
    if held := held_out(job.games, {*old.manifest.games}):
        job.tell(f"A trial, with {len(held)} games held out:")
        left_out = {game.fingerprint for game in held}
        rest = [game for game in job.games if game.fingerprint not in left_out]
        comparison = compare(old, train(rest, job.playbook, job.tell), held)
        if comparison.worse and not job.force:
            return Outcome(comparison, None)
    job.tell(f"Training on all {len(job.games)} games:")
    return Outcome(comparison, train(job.games, job.playbook, job.tell))
