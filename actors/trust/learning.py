"""How evidence adds up, and how it fades: with each new observation, and by date."""

from msgspec.structs import replace

from protocol.trust import Dimension, Evidence, Gains, Standing, Tally

FADE_PER_OBSERVATION = 0.99
HALF_LIFE_DAYS = 90
GAINS_KEPT = 60


def _counted(tally: Tally, value: float, weight: float = 1) -> Tally:
    old = _scaled(tally, FADE_PER_OBSERVATION**weight)
    return Tally(old.total + value * weight, old.weight + weight, old.count + weight)


def learn(standing: Standing, evidence: Evidence) -> Standing:
    value, weight, fit = evidence.value, evidence.weight, standing.fit
    if evidence.dimension is Dimension.QUALITY:
        # Every situation fades, or what was once true of a rare one would stand for ever.
        fit = _all_scaled(fit, FADE_PER_OBSERVATION**weight)
        if evidence.situation:
            before = standing.fit.get(evidence.situation, Tally())
            fit[evidence.situation] = _counted(before, value, weight)
    tally = _counted(getattr(standing, evidence.dimension), value, weight)
    return replace(standing, fit=fit, **{evidence.dimension.value: tally})


def remembered(gains: Gains, gain: float) -> Gains:
    return (*gains, gain)[-GAINS_KEPT:]


def aged(standing: Standing, days: int) -> Standing:
    kept = 0.5 ** (max(0, days) / HALF_LIFE_DAYS)
    overall = {each.value: _scaled(getattr(standing, each), kept) for each in Dimension}
    return replace(standing, fit=_all_scaled(standing.fit, kept), **overall)


def _scaled(tally: Tally, kept: float) -> Tally:
    return Tally(tally.total * kept, tally.weight * kept, tally.count)


def _all_scaled(tallies: dict[str, Tally], kept: float) -> dict[str, Tally]:
    return {situation: _scaled(tally, kept) for situation, tally in tallies.items()}
