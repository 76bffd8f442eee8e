"""How well the cascade and the win probability do on a set of games."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from random import Random
from typing import NamedTuple

import numpy as np
from msgspec import Struct, structs
from numpy.typing import ArrayLike

from actors.opponent.cascade import Cascade
from actors.opponent.classifier_models import ClassifierModels
from actors.opponent.observed_build import PHASES, Clue, ObservedBuild, PhaseWindow
from bot.reading.plain_leads import baseline_inputs
from bot.reading.win_model import chances, probability
from bot.training.corpus import WINDOWS, TrainingBuild, TrainingGame
from bot.training.views import thinned, visited
from protocol.catalogue import Race
from protocol.clock import loops
from protocol.moments import Phase
from protocol.playbook import Read

MINUTES = {Phase.OPENING: (3, 4, 5), Phase.MID_GAME: (8, 10, 12), Phase.LATE_GAME: (14, 16)}
BINS = 10
RESAMPLES = 2000

View = Callable[[TrainingBuild, int], list[Clue]]


class ClassScore(Struct):
    name: str
    support: int
    recall: float
    precision: float


class ReadScore(Struct):
    """An unknown counts as wrong. Rules alone fall back on the match-up's commonest archetype."""

    samples: int
    accuracy: float
    macro_f1: float
    ece: float
    majority_accuracy: float
    rules_accuracy: float
    onnx_accuracy: float
    confident_share: float
    confident_accuracy: float
    tiers: dict[str, int]
    classes: list[ClassScore]


class WinScore(Struct):
    """Each game weighs the same. The interval is a 95% bootstrap over games, of a paired gap."""

    games: int
    brier: float
    baseline_brier: float
    difference_ci: tuple[float, float]
    ece: float


class Scores(Struct):
    """By minute, over the players whose game lasted that long."""

    openings: dict[str, ReadScore]
    mid_game: dict[str, ReadScore]
    late_game: dict[str, ReadScore]


class Evaluation(Scores):
    """Its own scores are for the thinned view."""

    games: int
    trained_on: int
    full: Scores
    visited: Scores
    win_probability: WinScore | None


class Trial(NamedTuple):
    label: str
    read: Read
    commonest: str | None
    rules: str | None
    onnx: str | None


def evaluation(games: Sequence[TrainingGame], classifiers: ClassifierModels) -> Evaluation:
    return Evaluation(
        **structs.asdict(score_reads(games, classifiers, half_seen)),
        games=len(games),
        trained_on=len({game.fingerprint for game in games} & {*classifiers.manifest.games}),
        full=score_reads(games, classifiers, TrainingBuild.until),
        visited=score_reads(games, classifiers, _on_visits),
        win_probability=score_winning(games, classifiers),
    )


def half_seen(build: TrainingBuild, now: int) -> list[Clue]:
    return thinned(build.until(now), build.seed)


def _on_visits(build: TrainingBuild, now: int) -> list[Clue]:
    return visited(build.until(now), now, Random(build.seed))


def score_reads(games: Sequence[TrainingGame], classifiers: ClassifierModels, view: View) -> Scores:
    @cache
    def cascade_for(race: Race, against: Race) -> Cascade:
        return Cascade(classifiers, race, against)

    def trial(build: TrainingBuild, label: str, now: PhaseWindow) -> Trial:
        cascade = cascade_for(build.race, build.against)
        observed = ObservedBuild(build.race, view(build, now.end))
        rules, onnx = cascade.by_rules(observed, now), cascade.by_classifier(observed, now)
        commonest = _commonest(classifiers, build, now.phase)
        by_rules = rules.archetype.name if rules else commonest
        read = cascade.read(observed, now.end)
        return Trial(label, read, commonest, by_rules, onnx.archetype.name if onnx else None)

    builds = [build for game in games for build in game.builds]
    scores: dict[Phase, dict[str, ReadScore]] = {phase: {} for phase in Phase}
    for phase, window in zip(PHASES, WINDOWS, strict=False):
        for minute in MINUTES[phase]:
            now = PhaseWindow.ending(loops(60 * minute))
            playing = [(b, b.labels.get(window)) for b in builds if b.loops >= now.end]
            if trials := [trial(build, label, now) for build, label in playing if label]:
                scores[phase][str(minute)] = score(trials)
    return Scores(*scores.values())


def score(trials: Sequence[Trial]) -> ReadScore:
    right = [trial.read.archetype == trial.label for trial in trials]
    sure = [hit for hit, trial in zip(right, trials, strict=True) if trial.read.confident]
    support = Counter(trial.label for trial in trials)
    named = Counter(trial.read.archetype for trial in trials if trial.read.confidence)
    hits = Counter(trial.label for trial in trials if trial.read.archetype == trial.label)
    return ReadScore(
        samples=len(trials),
        accuracy=_mean(right),
        macro_f1=_mean([2 * hits[name] / total for name, total in (support + named).items()]),
        ece=calibration_error([trial.read.confidence for trial in trials], right),
        majority_accuracy=_mean([trial.commonest == trial.label for trial in trials]),
        rules_accuracy=_mean([trial.rules == trial.label for trial in trials]),
        onnx_accuracy=_mean([trial.onnx == trial.label for trial in trials]),
        confident_share=round(len(sure) / len(trials), 4),
        confident_accuracy=_mean(sure or [0]),
        tiers=dict(Counter(trial.read.tier.value for trial in trials)),
        classes=[
            ClassScore(name, n, round(hits[name] / n, 4), round(hits[name] / (named[name] or 1), 4))
            for name, n in sorted(support.items())
        ],
    )


def calibration_error(confidences: ArrayLike, outcomes: ArrayLike) -> float:
    """The mean gap between confidence and frequency, over ten bins of equal width."""
    claimed = np.asarray(confidences, float)
    bins = np.minimum((claimed * BINS).astype(int), BINS - 1)
    gaps = np.bincount(bins, claimed - np.asarray(outcomes, float))
    return round(float(abs(gaps).sum() / len(claimed)), 4)


def score_winning(games: Sequence[TrainingGame], classifiers: ClassifierModels) -> WinScore | None:
    decided = [game for game in games if game.won is not None]
    if not decided:
        return None
    ours = [chances(game.positions, classifiers) for game in decided]
    weights = np.array(classifiers.manifest.baseline)
    plain = [probability(baseline_inputs(game.positions) @ weights) for game in decided]
    won = [float(bool(game.won)) for game in decided]
    model, baseline = (
        np.array(
            [((curve - result) ** 2).mean() for curve, result in zip(curves, won, strict=True)]
        )
        for curves in (ours, plain)
    )
    random = np.random.default_rng(0)
    gaps = [random.choice(model - baseline, len(decided)).mean() for _ in range(RESAMPLES)]
    low, high = (round(float(each), 4) for each in np.quantile(gaps, [0.025, 0.975]))
    ece = calibration_error(np.concatenate(ours), np.repeat(won, [len(each) for each in ours]))
    return WinScore(len(decided), _mean(model), _mean(baseline), (low, high), ece)


def _commonest(classifiers: ClassifierModels, build: TrainingBuild, phase: Phase) -> str | None:
    names = (each.name for each in classifiers.playbook.of(build.race, phase))
    return max(
        names, key=lambda n: classifiers.figures(n).games.get(build.against, 0), default=None
    )


def _mean(values: ArrayLike) -> float:
    return round(float(np.mean(np.asarray(values, float))), 4)
