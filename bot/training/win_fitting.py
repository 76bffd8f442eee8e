"""Fitting the win model: a logistic regression that is also penalised for being restless."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import block_diag
from scipy.optimize import minimize

from actors.opponent.win_weights import WinWeights
from bot.reading.leads import Leads, Part, leads
from bot.reading.plain_leads import baseline_inputs
from bot.reading.position import Positions
from bot.reading.win_model import KNOTS, Floats, knot_weights, probability
from bot.training.corpus import TrainingGame

STRIDE = 4  # Neighbouring stats samples say almost the same.
QUIET = 500  # Less value than this dies in a step between samples and the two beside it.
# Penalties, chosen by cross-validation by event.
ON_SIZE, ON_UNITS, ON_CHANGE_BY_STAGE, ON_QUIET_MOVES, ON_BASELINE = 2, 5, 20, 0.45, 0.75


def fit_winning(games: Sequence[TrainingGame]) -> WinWeights:
    """`games` all have a winner."""
    fielded = (
        side.units for game in games for side in (game.positions.ours, game.positions.theirs)
    )
    kinds = sorted({kind for units in fielded for kind in units})
    timed, stages = leads(games[0].positions).timed, len(KNOTS)
    by_stage = np.diff(np.eye(stages), axis=0)
    each_lead = ON_SIZE * np.eye(stages) + ON_CHANGE_BY_STAGE * by_stage.T @ by_stage
    penalty = block_diag(*[each_lead] * len(timed), ON_UNITS * np.eye(len(kinds)))
    rows = []
    for game in games:
        every = _design(game.positions, leads(game.positions), kinds)
        moves = np.diff(every, axis=0)[_quiet(game.positions)][::STRIDE]
        penalty += ON_QUIET_MOVES * moves.T @ moves
        rows.append(_thinned(every))
    floors = [-np.inf if lead.part is Part.RACE else 0 for lead in timed.values()]
    fitted = _logistic(rows, games, penalty, [*np.repeat(floors, stages), *[-np.inf] * len(kinds)])
    numbers = iter(fitted)
    by_lead = {name: (next(numbers), next(numbers), next(numbers)) for name in timed}
    return WinWeights(1, by_lead, dict(zip(kinds, numbers, strict=True)))


def fit_baseline(games: Sequence[TrainingGame]) -> tuple[float, ...]:
    """The plain model that the win model is scored against."""
    rows = [_thinned(baseline_inputs(game.positions)) for game in games]
    size = rows[0].shape[1]
    return _logistic(rows, games, ON_BASELINE * np.eye(size), [-np.inf] * size)


def _design(known: Positions, inputs: Leads, kinds: Sequence[str]) -> NDArray[np.float32]:
    stages, absent = knot_weights(known.loops), np.zeros(len(known.loops))
    timed = [lead.values[:, None] * stages for lead in inputs.timed.values()]
    units = [inputs.units.get(kind, absent) for kind in kinds]
    return np.column_stack([*timed, *units]).astype(np.float32)


def _quiet(known: Positions) -> NDArray[np.bool_]:
    lost = np.pad(known.ours.figures["lost"] + known.theirs.figures["lost"], 1, "edge")
    return lost[3:] - lost[:-3] < QUIET


def _thinned(rows: NDArray[np.float32]) -> NDArray[np.float32]:
    """Counted from the last, which shows what a finished game looks like."""
    return rows[::-STRIDE].copy()


def _logistic(
    rows: Sequence[NDArray[np.float32]],
    games: Sequence[TrainingGame],
    penalty: Floats,
    floors: Sequence[float],
) -> tuple[float, ...]:
    """With no intercept, so the players' chances always add up to one."""
    lengths = np.array([len(each) for each in rows])
    counts = np.repeat(lengths.mean() / lengths, lengths)  # A long game is still one result.
    seats = [each if game.won else -each for each, game in zip(rows, games, strict=True)]
    winners = np.vstack(seats, dtype=float)

    def loss(weights: Floats) -> tuple[float, Floats]:
        odds, pull = winners @ weights, penalty @ weights
        surprise = counts @ np.logaddexp(0, -odds) + weights @ pull / 2
        return float(surprise), pull - (counts * probability(-odds)) @ winners

    bounds = [(floor, np.inf) for floor in floors]
    best = minimize(loss, np.zeros(len(floors)), jac=True, method="L-BFGS-B", bounds=bounds)
    return tuple(round(float(weight), 4) for weight in best.x)
