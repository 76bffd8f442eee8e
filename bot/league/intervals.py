"""95% intervals for win rates, and for the difference between two arms on the same seeds."""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist

from scipy.stats import binomtest

Z = NormalDist().inv_cdf(0.975)
POWER = 0.8
DISAGREEMENT = 0.5  # The share of seeds that two even, unrelated arms split.

Interval = tuple[float, float]


def wilson(hits: int, tries: int) -> Interval:
    if not tries:
        return 0, 1
    low, high = binomtest(hits, tries).proportion_ci(method="wilson")
    return float(low), float(high)


def paired(differences: Sequence[int]) -> Interval:
    """Agresti and Min's, for differences of -1, 0 or 1. It is sound even when all of them are 0."""
    lead, split, pairs = sum(differences), sum(map(abs, differences)), len(differences) + 2
    margin = Z * sqrt(split + 1 - lead**2 / pairs) / pairs
    return max(-1, lead / pairs - margin), min(1, lead / pairs + margin)


def smallest_detectable(pairs: int) -> float:
    """The true difference in win rate that four leagues in five of this size would show."""
    return min(1, (Z + NormalDist().inv_cdf(POWER)) * sqrt(DISAGREEMENT / pairs))
