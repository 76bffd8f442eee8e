"""Whether newly trained models are fit to take the place of the old."""

from collections.abc import Collection, Sequence
from math import ceil

from msgspec import Struct

from actors.opponent.classifier_models import ClassifierModels
from bot.training.corpus import TrainingGame
from bot.training.scoring import half_seen, score_reads, score_winning

HELD_OUT = 0.2
FEWEST_HELD_OUT = 4
# A smaller gap counts as level.
ACCURACY_SLACK = 0.01
BRIER_SLACK = 0.005


class ModelScores(Struct, frozen=True):
    """How many games a set was trained on, its size, and its scores on the held-out games."""

    games: int
    models: int
    accuracy: float | None  # Of all reads that `evaluate` scores, with half of the enemy unseen.
    brier: float


class Comparison(Struct, frozen=True):
    games: int
    seen_by_old: int
    old: ModelScores
    new: ModelScores
    worse: tuple[str, ...]  # Each way in which the new set is.


def held_out(games: Sequence[TrainingGame], seen: Collection[int]) -> list[TrainingGame]:
    """The games to compare on: ones that the old models have not `seen`, if there are enough.

    If there are not, but all of their own games are here, nothing can be lost and none is held out.
    """
    decided = sorted((g for g in games if g.won is not None), key=lambda game: game.fingerprint)
    size = ceil(len(decided) * HELD_OUT)
    unseen = [game for game in decided if game.fingerprint not in seen]
    if len(unseen) >= FEWEST_HELD_OUT:
        return unseen[:size]
    return [] if set(seen) <= {game.fingerprint for game in games} else decided[:size]


def compare(
    old: ClassifierModels, new: ClassifierModels, games: Sequence[TrainingGame]
) -> Comparison:
    was, now = _model_scores(old, games), _model_scores(new, games)
    faults = {
        "name fewer builds rightly": (now.accuracy or 0) < (was.accuracy or 0) - ACCURACY_SLACK,
        "foresee the winner less well": now.brier > was.brier + BRIER_SLACK,
        "lack a race or a phase that the old have": bool(old.names - new.names),
    }
    seen = len({game.fingerprint for game in games} & {*old.manifest.games})
    return Comparison(len(games), seen, was, now, tuple(each for each in faults if faults[each]))


def _model_scores(classifiers: ClassifierModels, games: Sequence[TrainingGame]) -> ModelScores:
    reads, winning = score_reads(games, classifiers, half_seen), score_winning(games, classifiers)
    assert winning, "Only games with a winner are held out."
    scores = [*reads.openings.values(), *reads.mid_game.values(), *reads.late_game.values()]
    samples = sum(score.samples for score in scores)
    right = sum(score.accuracy * score.samples for score in scores)
    return ModelScores(
        games=len(classifiers.manifest.games),
        models=len(classifiers.names),
        accuracy=round(right / samples, 4) if samples else None,
        brier=winning.brier,
    )
