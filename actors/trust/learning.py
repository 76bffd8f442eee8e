"""How evidence adds up, and how it fades: with each new observation, and by date."""

from collections.abc import Callable

from msgspec.structs import replace

from protocol.trust import Dimension, Evidence, Standing, Tally

FADE_PER_OBSERVATION = 0.99
HALF_LIFE_DAYS = 90


def counted(tally: Tally, value: float, weight: float = 1) -> Tally:
    old = _scaled(tally, FADE_PER_OBSERVATION**weight)
    return Tally(old.total + value * weight, old.weight + weight, old.count + weight)


def learn(standing: Standing, evidence: Evidence) -> Standing:
    value, weight, fit = evidence.value, evidence.weight, standing.fit
    if evidence.dimension is Dimension.QUALITY:
        # Every situation fades, or what was once true of a rare one would stand for ever.
        fit = _each(fit, lambda tally: _scaled(tally, FADE_PER_OBSERVATION**weight))
        if evidence.situation:
            before = standing.fit.get(evidence.situation, Tally())
            fit[evidence.situation] = counted(before, value, weight)
    tally = counted(getattr(standing, evidence.dimension), value, weight)
    return replace(standing, fit=fit, **{evidence.dimension.value: tally})


def aged(tally: Tally, days: int) -> Tally:
    return _scaled(tally, 0.5 ** (max(0, days) / HALF_LIFE_DAYS))


def aged_standing(standing: Standing, days: int) -> Standing:
    overall = {each.value: aged(getattr(standing, each), days) for each in Dimension}
    return replace(standing, fit=_each(standing.fit, lambda tally: aged(tally, days)), **overall)


def _scaled(tally: Tally, kept: float) -> Tally:
    return Tally(tally.total * kept, tally.weight * kept, tally.count)


def _each(tallies: dict[str, Tally], change: Callable[[Tally], Tally]) -> dict[str, Tally]:
    return {situation: change(tally) for situation, tally in tallies.items()}
