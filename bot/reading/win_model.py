"""From positions to chances of winning, and to what each part of the game adds to them."""

import numpy as np
from numpy.typing import NDArray

from actors.opponent.classifier_models import WINNING, ClassifierModels
from actors.opponent.win_weights import WinWeights
from bot.reading.leads import Part, leads
from bot.reading.plain_leads import onnx_inputs
from bot.reading.position import Loops, Positions
from protocol.clock import loops

Floats = NDArray[np.float64]

KNOTS = tuple(loops(60 * minute) for minute in (3, 8, 18))
# Base races are too rare to fit. These keep the estimate of one modest: at most about 70%.
STRUCTURE_SMOOTHING = 5
SUREST_BASE_RACE = 0.85


def chances(known: Positions, classifiers: ClassifierModels) -> Floats:
    if classifiers.winning is None:
        return classifiers.predict(WINNING, onnx_inputs(known))[:, 1].astype(float)
    return probability(np.sum([*log_odds(known, classifiers.winning).values()], axis=0))


def probability(log_odds: Floats) -> Floats:
    """The logistic function, in a form that cannot overflow."""
    return np.asarray((1 + np.tanh(log_odds / 2)) / 2)


def log_odds(known: Positions, weights: WinWeights) -> dict[Part, Floats]:
    """They add up to the log-odds of winning at each sample."""
    inputs, stages = leads(known), knot_weights(known.loops)
    parts = {part: np.zeros(len(known.loops)) for part in Part}
    for name, lead in inputs.timed.items():
        if name in weights.leads:
            parts[lead.part] += lead.values * (stages @ weights.leads[name])
    for kind, share in inputs.units.items():
        parts[Part.ARMY] += share * weights.units.get(kind, 0)
    fitted = np.sum([*parts.values()], axis=0)
    return parts | {Part.NO_BASE: _without_a_base(known, fitted) - fitted}


def knot_weights(at: Loops) -> Floats:
    """How far each sample is early, middle or late: five workers matter more at 4:00 than 20:00.

    All three rise from nothing, so a game starts even.
    """
    return np.column_stack(
        [np.interp(at, (0, *KNOTS), knot) for knot in np.eye(len(KNOTS) + 1)[1:]]
    )


def _without_a_base(known: Positions, fitted: Floats) -> Floats:
    """No town hall, no favourite. If neither has one, the last structure standing wins."""
    ours, theirs = known.ours.figures, known.theirs.figures
    we_lack, they_lack = ours["bases"] == 0, theirs["bases"] == 0
    left = [np.log(side["structures"] + STRUCTURE_SMOOTHING) for side in (ours, theirs)]
    race = (left[0] - left[1]).clip(-SUREST_BASE_RACE, SUREST_BASE_RACE)
    return np.select(
        [we_lack & they_lack, we_lack, they_lack],
        [race, np.minimum(fitted, 0), np.maximum(fitted, 0)],
        fitted,
    )
