"""Log-ratios of both sides' figures: the inputs of the baseline, and of a `winning.onnx`."""

import numpy as np
from numpy.typing import NDArray

from actors.opponent.features import RACES
from bot.reading.position import Positions, running_average
from protocol.clock import loops

# Each is added to both sides of its ratio. Stored models depend on the order.
SMOOTHING = {
    "workers": 5,
    "income": 300,
    "army": 500,
    "economy": 500,
    "technology": 500,
    "bank": 500,
    "supply_used": 10,
    "killed": 500,
    "gas_income": 200,
    "supply_made": 10,
    "army_in_progress": 500,
    "economy_in_progress": 500,
    "technology_in_progress": 500,
    "lost": 500,
    "workers_lost": 8,
    "bases_lost": 1,
    "upgrades": 3,
}
BASELINE_LEADS = 8
TREND_SAMPLES = 6
MEMORY = 0.9
KNOTS = tuple(loops(60 * minute) for minute in (0, 5, 10, 20))


def baseline_inputs(known: Positions) -> NDArray[np.float32]:
    return _log_ratios(known)[:, :BASELINE_LEADS]


def onnx_inputs(known: Positions) -> NDArray[np.float32]:
    """The ratios, their trends and averages, and the races, once for each knot."""
    lead, length = _log_ratios(known), len(known.loops)
    earlier = lead[np.maximum(0, np.arange(length) - TREND_SAMPLES)]
    average = running_average(np.vstack([0 * lead[0], lead]), MEMORY)[1:]
    races = [(known.ours.race is race) - (known.theirs.race is race) for race in RACES]
    leads = np.hstack([lead, lead - earlier, average, np.tile(races, (length, 1))])
    weights = [np.interp(known.loops, KNOTS, knot) for knot in np.eye(len(KNOTS))]
    return np.hstack([leads * weight[:, None] for weight in weights], dtype=np.float32)


def _log_ratios(known: Positions) -> NDArray[np.float32]:
    ours, theirs = known.ours.figures, known.theirs.figures
    return np.column_stack([np.log((ours[n] + k) / (theirs[n] + k)) for n, k in SMOOTHING.items()])
