"""Our units and theirs, as the forces that `protocol.odds` weighs."""

from collections.abc import Iterable

from protocol.catalogue import UNITS
from protocol.odds import Force, life_of, odds
from protocol.snapshot import Unit

STAYS_HOME = "QUEEN"  # Too slow off creep, and needed for larvae.


def force_of(units: Iterable[Unit]) -> dict[str, float]:
    """Structures under fog and hidden units report no health, and count as whole."""
    force: dict[str, float] = {}
    for unit in units:
        left = (unit.health + unit.shields) / life_of(unit.kind)
        force[unit.kind] = force.get(unit.kind, 0) + (left or 1)
    return force


def chances(ours: Force, theirs: Force) -> float:
    """The odds, but a few flyers that we cannot hit do not keep a whole army from its work."""
    walkers = {kind: number for kind, number in theirs.items() if not UNITS[kind].flying}
    usual = odds(ours, theirs)
    if len(walkers) == len(theirs) or not (our_value := _value(ours)):
        return usual
    in_the_air = _value(theirs) - _value(walkers)
    return max(usual, 1 / (1 / odds(ours, walkers) + in_the_air / our_value))


def attackers(force: Force) -> Force:
    return {kind: number for kind, number in force.items() if kind != STAYS_HOME}


def _value(force: Force) -> float:
    return sum(UNITS[kind].value * number for kind, number in force.items())
