"""Where an advisor stands, and why."""

from math import sqrt
from typing import NamedTuple

from protocol.trust import Standing, Tally, TrustPhase

FAIR_TRIES = 30
# Quality is scored against what is usual, so an ordinary advisor has 0.5.
QUALITY_FLOOR, QUALITY_BAR = 0.38, 0.45
LATENCY_FLOOR, LATENCY_BAR = 0.5, 0.75


class Assessment(NamedTuple):
    phase: TrustPhase
    reason: str


def tries(standing: Standing) -> int:
    return standing.latency.count


def assess(standing: Standing) -> Assessment:
    if tries(standing) < FAIR_TRIES:
        return Assessment(TrustPhase.BOOTSTRAP, f"{tries(standing)} of {FAIR_TRIES} tries so far")
    quality = f"quality {standing.quality.mean():.2f}"
    timely = f"on time {standing.latency.mean():.0%}"
    if _surely_under(standing.quality, QUALITY_FLOOR):
        return Assessment(TrustPhase.EXCLUDED, f"{quality} is under the floor of {QUALITY_FLOOR}")
    if _surely_under(standing.latency, LATENCY_FLOOR):
        return Assessment(
            TrustPhase.EXCLUDED, f"{timely} is under the floor of {LATENCY_FLOOR:.0%}"
        )
    if standing.quality.mean() < QUALITY_BAR:
        return Assessment(TrustPhase.BORDERLINE, f"{quality} is near the floor of {QUALITY_FLOOR}")
    if standing.latency.mean() < LATENCY_BAR:
        return Assessment(
            TrustPhase.BORDERLINE, f"{timely} is near the floor of {LATENCY_FLOOR:.0%}"
        )
    return Assessment(TrustPhase.QUALIFIED, f"{quality}, {timely}")


def _surely_under(tally: Tally, floor: float) -> bool:
    """By a standard error, so that a short run of bad luck, or faded evidence, excludes nobody."""
    mean = tally.mean()
    return mean + sqrt(mean * (1 - mean) / (tally.weight + 3)) < floor
