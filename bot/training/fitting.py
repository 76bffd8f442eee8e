"""Fitting the models with scikit-learn, and exporting them to ONNX."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax
from skl2onnx import to_onnx
from sklearn.model_selection import GroupKFold
from sklearn.neural_network import MLPClassifier

from actors.opponent.classifier_models import (
    ClassifierModels,
    ModelLayout,
    ModelManifest,
    model_name,
)
from actors.opponent.features import RACES
from actors.opponent.observed_build import PHASES, PhaseWindow
from actors.opponent.playbook import Playbook
from bot.training.corpus import WINDOWS, TrainingBuild, TrainingGame
from bot.training.examples import examples, kinds_in
from bot.training.figures import survey
from bot.training.win_fitting import fit_baseline, fit_winning
from protocol.catalogue import Race
from protocol.moments import Phase

FEWEST_BUILDS = 10  # With fewer, a race's phase gets no model, and the tells read it alone.
FOLDS = 3
BATCHES = (256,) * 8 + (2048,) * 2  # An epoch each. The large ones settle the weights.
FEWEST_ROWS = 4000  # A smaller set is gone through more often, or it gets too few steps.

Rows = NDArray[np.float32]
Numbers = NDArray[np.int_]


def train(
    games: Sequence[TrainingGame],
    playbook: Playbook,
    report: Callable[[str], None] = lambda _: None,
) -> ClassifierModels:
    decided = [game for game in games if game.won is not None]
    sides = [(build, game) for game in games for build in game.builds]
    layouts: dict[Race, dict[Phase, ModelLayout]] = {race: {} for race in RACES}
    models: dict[str, bytes] = {}
    for race in RACES:
        for phase, window in zip(PHASES, WINDOWS, strict=False):
            chosen = [(b, game) for b, game in sides if b.race is race and b.labels.get(window)]
            names = tuple(each.name for each in playbook.of(race, phase))
            if len(chosen) >= FEWEST_BUILDS and len(names) > 1:
                report(f"{race} {phase.replace('_', ' ')}: {len(chosen)} builds")
                builds = [build for build, _ in chosen]
                layout = ModelLayout(kinds_in(builds, window), names)
                if fitted := _classifiers(builds, [game for _, game in chosen], window, layout):
                    layouts[race][phase] = layout
                    models |= fitted
    figures = survey([build for build, _ in sides], playbook)
    fingerprints = tuple(sorted(game.fingerprint for game in games))
    manifest = ModelManifest(1, layouts, figures, fit_baseline(decided), fingerprints)
    return ClassifierModels(playbook, manifest, models, fit_winning(decided))


def _groups(games: Sequence[TrainingGame]) -> Numbers:
    """Whole events are held out where there are enough of them, and else whole games."""
    events = [game.event for game in games]
    keys = events if len(set(events)) >= FOLDS else [str(game.fingerprint) for game in games]
    return np.unique(keys, return_inverse=True)[1]


def _classifiers(
    builds: Sequence[TrainingBuild],
    games: Sequence[TrainingGame],
    window: PhaseWindow,
    layout: ModelLayout,
) -> dict[str, bytes]:
    """One for each match-up, calibrated on games that the model in question had not seen."""
    rows, owners = examples(builds, window, layout.kinds)
    if len(set(owners)) < FEWEST_BUILDS:  # The others built too little to be read.
        return {}
    labels = np.array([layout.archetypes.index(str(b.labels[window])) for b in builds])[owners]
    against = np.array([RACES.index(build.against) for build in builds])[owners]
    classes = len(layout.archetypes)
    held_out = np.zeros((len(rows), classes))
    for fit, held in GroupKFold(FOLDS).split(rows, groups=_groups([games[i] for i in owners])):
        for race, model in enumerate(_networks(rows[fit], labels[fit], against[fit], classes)):
            if len(theirs := held[against[held] == race]):
                held_out[theirs] = model.predict_proba(rows[theirs])
    exported = {}
    for race, model in enumerate(_networks(rows, labels, against, classes)):
        scale = _inverse_temperature(held_out[against == race], labels[against == race])
        model.coefs_[-1] *= scale
        model.intercepts_[-1] *= scale
        exported[model_name(builds[0].race, RACES[race], window.phase)] = _export(model, rows)
    return exported


def _networks(rows: Rows, labels: Numbers, against: Numbers, classes: int) -> list[Any]:
    """A match-up has few games, so each network learns from all three before its own."""
    shared = MLPClassifier((64,), alpha=0.05, learning_rate_init=0.002, random_state=0)
    for batch in BATCHES * max(1, FEWEST_ROWS // len(rows)):
        _epoch(shared, rows, labels, batch, classes)
    networks = [deepcopy(shared) for _ in RACES]
    for race, network in enumerate(networks):
        if (own := against == race).any():
            _epoch(network, rows[own], labels[own], BATCHES[-1], classes)
    return networks


def _epoch(network: Any, rows: Rows, labels: Numbers, batch: int, classes: int) -> None:
    network.set_params(batch_size=min(batch, len(rows)))
    network.partial_fit(rows, labels, classes=range(classes))


def _inverse_temperature(probabilities: NDArray[np.float64], labels: Numbers) -> float:
    """Temperature scaling: the factor on the logits that makes the true labels likeliest."""
    if not len(labels):
        return 1
    logits = np.log(probabilities + 1e-12)

    def surprise(scale: float) -> float:
        return -float(log_softmax(scale * logits, axis=1)[np.arange(len(labels)), labels].mean())

    return float(minimize_scalar(surprise, bounds=(0.2, 2)).x)


def _export(model: Any, rows: Rows) -> bytes:
    graph = to_onnx(model, rows[:1], name="warroom", options={"zipmap": False}, target_opset=17)
    return bytes(graph.SerializeToString())
