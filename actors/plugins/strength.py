"""Our units and theirs, as the forces that `protocol.odds` weighs."""

from collections import Counter
from collections.abc import Iterable

from protocol.intel import Sighting
from protocol.odds import Force, life_of
from protocol.snapshot import Unit

STAYS_HOME = "QUEEN"  # Too slow off creep, and needed for larvae.


def force_of(units: Iterable[Unit]) -> dict[str, float]:
    """Structures under fog and hidden units report no health, and count as whole."""
    force: dict[str, float] = {}
    for unit in units:
        left = (unit.health + unit.shields) / life_of(unit.kind)
        force[unit.kind] = force.get(unit.kind, 0) + (left or 1)
    return force


def attackers(force: Force) -> Force:
    return {kind: number for kind, number in force.items() if kind != STAYS_HOME}


def army_seen(army: Iterable[Sighting]) -> Counter[str]:
    return Counter([each.kind for each in army])
