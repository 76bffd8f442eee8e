"""How evidence adds up, and how it fades: with each new observation, and by date."""

from msgspec.structs import replace

from protocol.trust import Dimension, Evidence, Gains, Standing, Tally

FADE_PER_OBSERVATION = 0.99
HALF_LIFE_DAYS = 90
GAINS_KEPT = 60
BY_SITUATION = {Dimension.QUALITY: "fit", Dimension.OUTCOME: "record"}  # Fields of `Standing`.


def _counted(tally: Tally, value: float, weight: float = 1) -> Tally:
    old = _scaled(tally, FADE_PER_OBSERVATION**weight)
    return Tally(old.total + value * weight, old.weight + weight, old.count + weight)


def learn(standing: Standing, evidence: Evidence) -> Standing:
    value, weight, situation = evidence.value, evidence.weight, evidence.situation
    if name := BY_SITUATION.get(evidence.dimension):
        # Every situation fades, or what was once true of a rare one would stand for ever.
        before = getattr(standing, name)
        tallies = _all_scaled(before, FADE_PER_OBSERVATION**weight)
        if situation:
            tallies[situation] = _counted(before.get(situation, Tally()), value, weight)
        standing = replace(standing, **{name: tallies})
    tally = _counted(getattr(standing, evidence.dimension), value, weight)
    return replace(standing, **{evidence.dimension.value: tally})


def remembered(gains: Gains, gain: float) -> Gains:
    return (*gains, gain)[-GAINS_KEPT:]


def aged(standing: Standing, days: int) -> Standing:
    kept = 0.5 ** (max(0, days) / HALF_LIFE_DAYS)
    overall = {each.value: _scaled(getattr(standing, each), kept) for each in Dimension}
    apart = {name: _all_scaled(getattr(standing, name), kept) for name in BY_SITUATION.values()}
    return replace(standing, **overall, **apart)


def _scaled(tally: Tally, kept: float) -> Tally:
    return Tally(tally.total * kept, tally.weight * kept, tally.count)


def _all_scaled(tallies: dict[str, Tally], kept: float) -> dict[str, Tally]:
    return {situation: _scaled(tally, kept) for situation, tally in tallies.items()}
