"""An advisor's phase of trust, with the reason for it."""

from math import sqrt
from typing import NamedTuple

from protocol.roles import NON_ADVISOR_ROLES
from protocol.trust import Standing, Tally, TrustPhase

FAIR_TRIES = 30
FADED_WEIGHT = 5  # With less evidence than this left, an advisor is on trial again.
# Quality is scored against what is usual, so an ordinary advisor has 0.5.
QUALITY_FLOOR, QUALITY_BAR = 0.45, 0.47
LATENCY_FLOOR, LATENCY_BAR = 0.5, 0.75
# In standard errors. One situation of several may look bad by chance, and so needs more.
MARGIN, SITUATION_MARGIN = 0.75, 2


class Assessment(NamedTuple):
    phase: TrustPhase
    reason: str


def tries(standing: Standing) -> int:
    return round(max(standing.latency.count, standing.quality.count))


def timeliness(standing: Standing) -> float:
    return standing.latency.mean(prior=1, prior_weight=0.1)


def phase_of(standing: Standing) -> TrustPhase:
    if tries(standing) < FAIR_TRIES or _faded(standing):
        return TrustPhase.BOOTSTRAP
    if _harmful(standing) or _slow(standing):
        return TrustPhase.EXCLUDED
    if standing.quality.mean() < QUALITY_BAR or timeliness(standing) < LATENCY_BAR:
        return TrustPhase.BORDERLINE
    unjudged = not standing.quality.count and standing.subject.role not in NON_ADVISOR_ROLES
    return TrustPhase.BOOTSTRAP if unjudged else TrustPhase.QUALIFIED


def assess(standing: Standing) -> Assessment:
    """The reason is a clause in plain words."""
    phase, quality = phase_of(standing), standing.quality.mean()
    on_time = f"only {timeliness(standing):.0%} of its answers come in time"
    match phase:
        case TrustPhase.BOOTSTRAP if tries(standing) < FAIR_TRIES:
            reason = f"on trial, with {tries(standing)} of {FAIR_TRIES} tries"
        case TrustPhase.BOOTSTRAP if _faded(standing):
            reason = "on trial again, as its evidence has faded with age"
        case TrustPhase.BOOTSTRAP:
            reason = "on trial, with no verdict on its advice yet"
        case TrustPhase.EXCLUDED if _surely_under(standing.quality, QUALITY_FLOOR):
            reason = f"{effect(standing)}, under the floor of {QUALITY_FLOOR:.2f}"
        case TrustPhase.EXCLUDED if situation := _harmful_in(standing):
            there = standing.fit[situation].mean()
            reason = f"things go badly after its advice against {situation} enemies ({there:.2f})"
        case TrustPhase.EXCLUDED:
            reason = f"{on_time}, under the floor of {LATENCY_FLOOR:.0%}"
        case TrustPhase.BORDERLINE if quality >= QUALITY_BAR:
            reason = on_time
        case _ if standing.quality.count:
            reason = effect(standing)
        case _:
            reason = f"{timeliness(standing):.0%} of its answers come in time"
    return Assessment(phase, reason)


def effect(standing: Standing) -> str:
    quality = standing.quality.mean()
    compared = "worse than" if quality < 0.5 else "better than"
    if QUALITY_BAR <= quality <= 1 - QUALITY_BAR:
        compared = "about as"
    return f"things go {compared} usual after its advice ({quality:.2f})"


def _faded(standing: Standing) -> bool:
    return max(standing.latency.weight, standing.quality.weight) < FADED_WEIGHT


def _harmful(standing: Standing) -> bool:
    return _surely_under(standing.quality, QUALITY_FLOOR) or bool(_harmful_in(standing))


def _harmful_in(standing: Standing) -> str | None:
    """A situation in which it does harm that it makes up for nowhere else."""
    if standing.subject.role in NON_ADVISOR_ROLES or standing.quality.mean() >= QUALITY_BAR:
        return None
    fit = standing.fit
    return next((s for s in fit if _surely_under(fit[s], QUALITY_FLOOR, SITUATION_MARGIN)), None)


def _slow(standing: Standing) -> bool:
    return _surely_under(standing.latency, LATENCY_FLOOR)


def _surely_under(tally: Tally, floor: float, margin: float = MARGIN) -> bool:
    """By a margin, so that a short run of bad luck excludes nobody."""
    mean = tally.mean()
    return mean + margin * sqrt(mean * (1 - mean) / (tally.weight + 3)) < floor
