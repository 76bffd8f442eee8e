"""Reads a file of real fights, and scores predictions of how they ended.

A prediction is one number a fight, above 0 where the first side should do better.
"""

from collections.abc import Callable, Sequence
from itertools import combinations
from pathlib import Path

import numpy as np
from msgspec import Struct
from msgspec.json import Decoder
from numpy.typing import ArrayLike

from protocol.catalogue import UNITS
from protocol.wording import plural

DECISIVE = 0.2  # The least difference between the sides' lost shares.
WATCHED = ("BANELING", "HYDRALISK", "ZERGLING", "ZEALOT", "SIEGETANK", "IMMORTAL")
MORE = 0.2  # Of its army's value, for a side to have more of a unit.
RESAMPLES = 2000

Score = Callable[[ArrayLike, ArrayLike], float]


class Side(Struct, frozen=True):
    race: str
    army: dict[str, int]
    upgrades: list[str]
    value: float
    lost_share: float


class Fight(Struct, frozen=True):
    replay: str
    patch: str
    sides: tuple[Side, Side]


def read_fights(path: Path) -> list[Fight]:
    return Decoder(Fight).decode_lines(path.read_bytes())


def margins(fights: Sequence[Fight]) -> np.ndarray:
    """How much more of its army the second side lost than the first."""
    lost = np.array([[side.lost_share for side in fight.sides] for fight in fights])
    return (lost[:, 1] - lost[:, 0]).round(9)  # Or 0.7 - 0.5 would fall short of 0.2.


def cost_leads(fights: Sequence[Fight]) -> np.ndarray:
    """The prediction to beat: the log of the ratio of the armies' cost."""
    return np.log([fight.sides[0].value / fight.sides[1].value for fight in fights])


def groups(fights: Sequence[Fight]) -> dict[str, np.ndarray]:
    """For each match-up and watched unit: 1 where the first side is the one named, -1, or 0."""

    def share(side: Side, kind: str) -> float:
        return side.army.get(kind, 0) * UNITS[kind].value / side.value

    races = [tuple(side.race for side in fight.sides) for fight in fights]
    found = {
        f"{one} v {other}": np.array([(r == (one, other)) - (r == (other, one)) for r in races])
        for one, other in combinations(("Protoss", "Terran", "Zerg"), 2)
    }
    for kind in WATCHED:
        lead = np.array([share(f.sides[0], kind) - share(f.sides[1], kind) for f in fights])
        found[f"More {plural(UNITS[kind])}"] = np.sign(lead) * (abs(lead) >= MORE)
    return found


def decisive(real: ArrayLike) -> np.ndarray:
    return np.abs(real) >= DECISIVE


def winner_share(predicted: ArrayLike, real: ArrayLike) -> float:
    """The share of decisive fights whose winner is named. A predicted draw gets half."""
    agreement = np.sign(predicted) * np.sign(real)
    return float((agreement[decisive(real)].mean() + 1) / 2)


def correlation(predicted: ArrayLike, real: ArrayLike) -> float:
    return float(np.corrcoef(predicted, real)[0, 1])


def lead_interval(
    score: Score, predicted: ArrayLike, rival: ArrayLike, fights: Sequence[Fight]
) -> tuple[float, float]:
    """The 95% bootstrap interval of `predicted`'s score less `rival`'s, drawing whole replays."""
    predicted, rival, real = np.asarray(predicted), np.asarray(rival), margins(fights)
    replays, replay_of = np.unique([fight.replay for fight in fights], return_inverse=True)
    random = np.random.default_rng(0)
    leads = []
    for _ in range(RESAMPLES):
        draws = np.bincount(
            random.integers(len(replays), size=len(replays)), minlength=len(replays)
        )
        rows = np.repeat(np.arange(len(fights)), draws[replay_of])
        leads.append(score(predicted[rows], real[rows]) - score(rival[rows], real[rows]))
    low, high = np.percentile(leads, [2.5, 97.5])
    return float(low), float(high)


def print_beside_cost(name: str, predicted: ArrayLike, fights: Sequence[Fight]) -> None:
    real, cost = margins(fights), cost_leads(fights)
    print(f"{len(fights)} fights, {decisive(real).sum()} decisive")
    for title, score in (("Winner named", winner_share), ("Correlation", correlation)):
        ours, theirs = score(predicted, real), score(cost, real)
        low, high = lead_interval(score, predicted, cost, fights)
        print(
            f"{title:<13} {name} {ours:.4f}, counting cost {theirs:.4f}, "
            f"difference {ours - theirs:+.4f} (95%: {low:+.4f} to {high:+.4f})"
        )
