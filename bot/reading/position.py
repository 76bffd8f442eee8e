"""Both players' standing at each stats sample: the input of the win-probability model."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from actors.opponent.features import RACES
from bot.replay import Player
from protocol.catalogue import Category
from protocol.clock import loops

# Each is added to both sides of its ratio, so that small numbers do not make large leads.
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
}
TALLY_SMOOTHING = (500, 8, 1, 3)  # In the order of `_tallies`.
TREND_SAMPLES = 6
MEMORY = 0.9  # The weight that the running average of a lead keeps from one sample to the next.
PLAIN_LEADS = 8  # The baseline model has only the first of the leads, and no sense of time.
KNOTS = tuple(loops(60 * minute) for minute in (0, 5, 10, 20))


class Positions(NamedTuple):
    """A row for each sample. Swapping the players changes the sign of every lead."""

    loops: NDArray[np.int_]
    leads: NDArray[np.float32]

    def plain(self) -> NDArray[np.float32]:
        return self.leads[:, :PLAIN_LEADS]

    def timed(self) -> NDArray[np.float32]:
        """Each lead once for each knot, since five workers matter more at 4:00 than at 20:00."""
        weights = [np.interp(self.loops, KNOTS, knot) for knot in np.eye(len(KNOTS))]
        return np.hstack([self.leads * weight[:, None] for weight in weights], dtype=np.float32)


def positions(me: Player, them: Player) -> Positions:
    """Log-ratios, their trends and averages, and the races. No row looks past its loop."""
    length = min(len(me.samples), len(them.samples))
    at = np.array([sample.loop for sample in me.samples[:length]])
    ours, theirs = _standing(me, at), _standing(them, at)
    lead = np.log(ours / theirs)
    earlier = lead[np.maximum(0, np.arange(length) - TREND_SAMPLES)]
    races = [(me.race is race) - (them.race is race) for race in RACES]
    leads = np.hstack([lead, lead - earlier, _running_average(lead), np.tile(races, (length, 1))])
    return Positions(at, leads.astype(np.float32))


def _running_average(rows: NDArray[np.float64]) -> NDArray[np.float64]:
    average = (1 - MEMORY) * rows
    for index in range(1, len(rows)):
        average[index] += MEMORY * average[index - 1]
    return average


def _standing(player: Player, at: NDArray[np.int_]) -> NDArray[np.float64]:
    stats = [[getattr(sample, name) for name in SMOOTHING] for sample in player.samples[: len(at)]]
    figures = np.column_stack([np.maximum(0, stats), *_tallies(player, at)])
    return np.asarray(figures + np.array([*SMOOTHING.values(), *TALLY_SMOOTHING], float))


def _tallies(player: Player, at: NDArray[np.int_]) -> list[NDArray[np.float64]]:
    """Value lost, workers lost, town halls lost and upgrades finished."""
    lost = [
        (life.death.loop, life.type_at(life.death.loop))
        for life in player.lives
        if life.death and life.lost
    ]
    streams = [
        [(loop, kind.value) for loop, kind in lost],
        [(loop, 1) for loop, kind in lost if kind.category is Category.WORKER],
        [(loop, 1) for loop, kind in lost if kind.category is Category.TOWNHALL],
        [(upgrade.loop, 1) for upgrade in player.upgrades],
    ]
    return [_running_total(stream, at) for stream in streams]


def _running_total(events: list[tuple[int, int]], at: NDArray[np.int_]) -> NDArray[np.float64]:
    when, amount = np.array(events, int).reshape(-1, 2).T
    totals = np.bincount(np.searchsorted(at, when), amount, len(at) + 1)
    return totals.cumsum(dtype=float)[:-1]
