"""Our units and theirs, as the forces that `protocol.odds` weighs."""

from collections import Counter
from collections.abc import Iterable

from protocol.catalogue import Category
from protocol.intel import Sighting
from protocol.odds import Force, life_of
from protocol.snapshot import Unit


def force_of(units: Iterable[Unit]) -> Force:
    """Structures under fog and hidden units report no health, and count as whole."""
    force: dict[str, float] = {}
    for unit in units:
        left = (unit.health + unit.shields) / life_of(unit.kind)
        force[unit.kind] = force.get(unit.kind, 0) + (left or 1)
    return force


def army_seen(sightings: Iterable[Sighting]) -> Force:
    return Counter(each.kind for each in sightings if each.type.category is Category.ARMY)
