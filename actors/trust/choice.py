"""Discounted Thompson sampling, with an advisor's disposition as the prior."""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from actors.trust.phases import assess, phase_of, timeliness, tries
from protocol.features import Temper
from protocol.trust import Standing, Subject, Tally, TrustPhase

FAVOURED_RISK = {Temper.AGGRESSIVE: "measured", Temper.GREEDY: "bold"}
PRIOR_LEAN = 0.12
PRIOR_WEIGHT = 6  # In observations: a few dozen real ones overturn it.
OTHER_SITUATIONS_WEIGHT = 0.3
SHARPNESS = 2  # Plain Thompson sampling explores more than a game can afford.
# A trial lasts for several questions, and an excluded advisor's may lose the game.
PROBATION_CHANCES = {TrustPhase.BORDERLINE: 0.03, TrustPhase.EXCLUDED: 0.01}
CATCH_UP_CHANCE = 0.5
CATCH_UP_GAP = 5
FIT_WORTH_TELLING = 5


class Candidate(NamedTuple):
    standing: Standing
    prior: float = 0.5
    favour: float = 0  # Added to its worth, for reasons that quality does not show.


class Choice(NamedTuple):
    subject: Subject
    reasons: tuple[str, ...]
    on_trial: bool = False  # It was preferred to others, and is not yet known to be sound.


def disposition_prior(risk: str, temper: Temper) -> float:
    if temper not in FAVOURED_RISK:
        return 0.5
    return 0.5 + (PRIOR_LEAN if FAVOURED_RISK[temper] == risk else -PRIOR_LEAN)


def choose(candidates: Sequence[Candidate], situation: str, random: Random) -> Choice:
    chosen, how = _pick(candidates, situation, random)
    reasons = [how, assess(chosen.standing).reason]
    fit = chosen.standing.fit.get(situation, Tally())
    if fit.weight >= FIT_WORTH_TELLING:
        reasons.append(f"scores {fit.mean():.2f} when the enemy's temper is {situation}")
    elif chosen.prior > 0.5:
        reasons.append(f"its disposition suits {situation} enemies")
    on_trial = len(candidates) > 1 and phase_of(chosen.standing) is not TrustPhase.QUALIFIED
    return Choice(chosen.standing.subject, tuple(reasons), on_trial)


def by_lot(candidates: Sequence[Candidate], situation: str, random: Random) -> Choice:
    """What `choose` is measured against."""
    return Choice(random.choice(candidates).standing.subject, ("by lot",))


def _pick(candidates: Sequence[Candidate], situation: str, random: Random) -> tuple[Candidate, str]:
    if len(candidates) == 1:
        return candidates[0], "the only one to ask"
    phases = [(each, phase_of(each.standing)) for each in candidates]
    trusted = [each for each, phase in phases if phase is not TrustPhase.EXCLUDED]
    # Left to the draw, a doubtful advisor would get too few turns either to recover or to fail.
    for doubt, chance in PROBATION_CHANCES.items():
        doubtful = [each for each, phase in phases if phase is doubt]
        if doubtful and random.random() < chance:
            return random.choice(doubtful), "on probation"

    most = max(tries(each.standing) for each in candidates)
    owed = [
        each
        for each, phase in phases
        if phase is TrustPhase.BOOTSTRAP and most - tries(each.standing) >= CATCH_UP_GAP
    ]
    if owed and random.random() < CATCH_UP_CHANCE:
        return min(owed, key=lambda each: tries(each.standing)), "owed a fair trial"

    pool = trusted or candidates
    best = max(pool, key=lambda each: _worth(each, situation, random.betavariate))
    if not trusted:
        return best, "the best of an excluded role"
    expected = [_worth(each, situation, _mean) for each in pool]
    if _worth(best, situation, _mean) < max(expected):
        return best, "worth another look"
    return best, "by lot" if expected.count(max(expected)) > 1 else "the most promising"


def _worth(
    candidate: Candidate, situation: str, quality_of: Callable[[float, float], float]
) -> float:
    """`quality_of` turns the weight of good and of bad evidence into a quality."""
    standing = candidate.standing
    here, overall = standing.fit.get(situation, Tally()), standing.quality
    good = candidate.prior * PRIOR_WEIGHT + _blend(here.total, overall.total)
    seen = PRIOR_WEIGHT + _blend(here.weight, overall.weight)
    quality = quality_of(SHARPNESS * good, SHARPNESS * (seen - good))
    speed = 0.5 + 0.5 * timeliness(standing)
    return quality * speed + candidate.favour


def _mean(good: float, bad: float) -> float:
    return good / (good + bad)


def _blend(here: float, overall: float) -> float:
    return here + OTHER_SITUATIONS_WEIGHT * (overall - here)
