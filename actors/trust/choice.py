"""Discounted Thompson sampling, with an advisor's disposition as the prior."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from actors.trust.phases import assess, tries
from protocol.features import Temper
from protocol.trust import Standing, Subject, Tally, TrustPhase

FAVOURED_RISK = {Temper.AGGRESSIVE: "measured", Temper.GREEDY: "bold"}
PRIOR_LEAN = 0.12
PRIOR_WEIGHT = 6  # In observations: a few dozen real ones overturn it.
OTHER_SITUATIONS_WEIGHT = 0.5
OUTCOME_WEIGHT = 0.15
PROBATION_CHANCE = 0.03
CATCH_UP_CHANCE = 0.5
CATCH_UP_GAP = 5


class Candidate(NamedTuple):
    standing: Standing
    prior: float = 0.5

    @property
    def phase(self) -> TrustPhase:
        return assess(self.standing).phase


class Choice(NamedTuple):
    subject: Subject
    reasons: tuple[str, ...]


def disposition_prior(risk: str, temper: Temper) -> float:
    if temper not in FAVOURED_RISK:
        return 0.5
    return 0.5 + (PRIOR_LEAN if FAVOURED_RISK[temper] == risk else -PRIOR_LEAN)


def choose(candidates: Sequence[Candidate], situation: str, random: Random) -> Choice:
    chosen, how = _pick(candidates, situation, random)
    phase, why = assess(chosen.standing)
    reasons = [how, f"{phase}: {why}"]
    if chosen.prior > 0.5:
        reasons.append(f"its disposition suits this {situation} enemy")
    if fit := chosen.standing.fit.get(situation):
        reasons.append(f"quality {fit.mean():.2f} against {situation} enemies")
    return Choice(chosen.standing.subject, tuple(reasons))


def _pick(candidates: Sequence[Candidate], situation: str, random: Random) -> tuple[Candidate, str]:
    if len(candidates) == 1:
        return candidates[0], "the only one to ask"
    excluded = [each for each in candidates if each.phase is TrustPhase.EXCLUDED]
    trusted = [each for each in candidates if each.phase is not TrustPhase.EXCLUDED]
    if excluded and trusted and random.random() < PROBATION_CHANCE:
        return random.choice(excluded), "on probation"

    newest = min(candidates, key=lambda each: tries(each.standing))
    behind = max(tries(each.standing) for each in candidates) - tries(newest.standing)
    owed = newest.phase is TrustPhase.BOOTSTRAP and behind >= CATCH_UP_GAP
    if owed and random.random() < CATCH_UP_CHANCE:
        return newest, "owed a fair trial"

    best = max(trusted or excluded, key=lambda each: _draw(each, situation, random))
    return best, "the most promising" if trusted else "the best of an excluded role"


def _draw(candidate: Candidate, situation: str, random: Random) -> float:
    standing = candidate.standing
    here, overall = standing.fit.get(situation, Tally()), standing.quality
    # The two tallies fade at different paces, so their difference can dip under zero.
    elsewhere = OTHER_SITUATIONS_WEIGHT * max(0, overall.weight - here.weight)
    good = candidate.prior * PRIOR_WEIGHT + here.total + elsewhere * overall.mean()
    quality = random.betavariate(good, PRIOR_WEIGHT + here.weight + elsewhere - good)
    timeliness = standing.latency.mean(prior=1)
    return quality * (0.5 + 0.5 * timeliness) + OUTCOME_WEIGHT * standing.outcome.mean(0.5, 10)
