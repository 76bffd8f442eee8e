"""What a count of wins says of the true rate."""

from math import sqrt
from statistics import NormalDist

Z = NormalDist().inv_cdf(0.975)

Interval = tuple[float, float]


def wilson(hits: int, tries: int) -> Interval:
    """The 95% interval."""
    if not tries:
        return 0, 1
    middle = (hits + Z**2 / 2) / (tries + Z**2)
    margin = Z * sqrt(hits * (tries - hits) / tries + Z**2 / 4) / (tries + Z**2)
    return middle - margin if hits else 0.0, middle + margin if hits < tries else 1.0
