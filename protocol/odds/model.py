"""The odds: the square root of the ratio of the times that two forces need to kill each other.

A unit's life and its damage both start from its price, which by Lanchester's square law makes the
odds the ratio of the forces' cost. Weights fitted to real fights then move them. A unit can only
lengthen the enemy's time and shorten its own side's, so no weights make it lower the odds.
"""

import math
from collections.abc import Mapping
from functools import cache, partial
from importlib.resources import files
from operator import mul

from msgspec import Struct, json

from protocol.odds.fighters import Terms, access, fighter, terms

Force = Mapping[str, float]  # How many of each kind; a damaged unit is a fraction of one.

OVERWHELMING = 10.0
UNANSWERED = 2  # What units that cannot be hit add to even odds, if they cost as much as the foe.


class Fit(Struct, frozen=True):
    """What `scripts/fit_odds.py` writes."""

    terms: dict[str, float]  # The weight of each of `Terms`.
    worth: dict[str, float]  # By usual form, beside its price and terms. 1 if it is not listed.


class Muster:
    """A force, added up."""

    __slots__ = ("armed", "bodies", "reach", "weights")

    def __init__(self, force: Force, worth: Mapping[str, float]) -> None:
        self.weights: dict[str, float] = {}
        self.armed = 0.0  # The weight of what can attack.
        self.bodies = self.reach = 0  # Of what can attack.
        for kind, number in force.items():
            if number > 0:
                each = fighter(kind)
                self.weights[kind] = weight = each.weight(number, worth.get(each.kind.base, 1))
                if each.reach:
                    self.armed += weight
                    self.bodies |= each.body
                    self.reach |= each.reach


class OddsModel:
    def __init__(self, fit: Fit) -> None:
        self._worth = fit.worth
        self._term_weights = [fit.terms[name] for name in Terms._fields]
        self._kill_rates = cache(lambda target: cache(partial(self._kill_rate, target=target)))

    def odds(self, ours: Force, theirs: Force) -> float:
        if not any(theirs.values()):
            return OVERWHELMING
        us, them = Muster(ours, self._worth), Muster(theirs, self._worth)
        if us.armed and not them.armed:
            return OVERWHELMING
        if not us.armed:
            return 1 / OVERWHELMING if them.armed or not us.weights else 1
        ratio = math.sqrt(self._time_to_kill(us, by=them) / self._time_to_kill(them, by=us))
        if us.bodies & ~them.reach and (least := _unanswered_odds(us, them)):
            ratio = max(ratio, least)
        elif them.bodies & ~us.reach and (least := _unanswered_odds(them, us)):
            ratio = min(ratio, 1 / least)
        return min(OVERWHELMING, max(1 / OVERWHELMING, ratio))

    def _time_to_kill(self, victims: Muster, by: Muster) -> float:
        time = 0.0
        for target, life in victims.weights.items():
            kill_rate, rate = self._kill_rates(target), 0.0
            for attacker, weight in by.weights.items():
                rate += weight * kill_rate(attacker)
            time += life / rate
        return time

    def _kill_rate(self, attacker: str, target: str) -> float:
        pair = fighter(attacker), fighter(target)
        return access(*pair) * math.exp(sum(map(mul, self._term_weights, terms(*pair))))


def _unanswered_odds(us: Muster, them: Muster) -> float | None:
    """If what they cannot hit can hit all that they fight with, we win in the end, however few."""
    safe, reach = 0.0, 0
    for kind, weight in us.weights.items():
        each = fighter(kind)
        if each.reach and not each.body & them.reach:
            safe += weight
            reach |= each.reach
    return None if them.bodies & ~reach else 1 + UNANSWERED * safe / them.armed


@cache
def _fitted_model() -> OddsModel:
    return OddsModel(json.decode(files(__package__).joinpath("fit.json").read_bytes(), type=Fit))


def odds(ours: Force, theirs: Force) -> float:
    """Above 1 we should win; at 2 it is as if we had twice their numbers. From 0.1 to 10.

    With no enemy at all they are 10, whatever we have.

    >>> odds({"STALKER": 8, "IMMORTAL": 2}, {"ROACH": 12}) > 1
    True
    """
    return _fitted_model().odds(ours, theirs)
