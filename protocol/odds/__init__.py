"""Who would win a fight, judged from the catalogue by Lanchester's square law."""

import math
from collections.abc import Mapping
from functools import cache

from protocol.catalogue import UNITS

Force = Mapping[str, float]  # How many of each kind; a damaged unit is a fraction of one.

OVERWHELMING = 10.0
MELEE_RANGE = 1
MELEE_CONTACT = 0.7  # The share of a melee force that reaches something to hit.
LEAST_DAMAGE = 0.5
# What splash, reach, stimulants and a single use make of the damage that the catalogue lists.
EFFECT = {
    "ARCHON": 1.7,
    "BANELING": 0.6,
    "COLOSSUS": 3.6,
    "CARRIER": 1.4,
    "HELLION": 1.5,
    "HELLIONTANK": 1.5,
    "LURKERMP": 2.0,
    "MARAUDER": 1.25,
    "MARINE": 1.25,
    "MUTALISK": 1.3,
    "SIEGETANK": 1.7,
    "ULTRALISK": 1.5,
}


def odds(ours: Force, theirs: Force) -> float:
    """Above 1 we should win; at 2 it is as if we had twice their numbers."""
    against = _strength(theirs, ours)
    if not against:
        return 0 if theirs and not ours else OVERWHELMING
    return min(OVERWHELMING, math.sqrt(_strength(ours, theirs) / against))


@cache
def hit(attacker: str, target: str) -> float:
    """The damage of one volley, after armour."""
    victim = UNITS[target]
    weapon = UNITS[attacker].weapon_against(victim)
    if weapon is None:
        return 0
    return weapon.attacks * max(LEAST_DAMAGE, weapon.damage_to(victim) - victim.armor)


@cache
def damage_rate(attacker: str, target: str) -> float:
    kind = UNITS[attacker]
    weapon = kind.weapon_against(UNITS[target])
    if weapon is None:
        return 0
    contact = MELEE_CONTACT if weapon.range <= MELEE_RANGE else 1
    return hit(attacker, target) / weapon.cooldown * contact * EFFECT.get(kind.base, 1)


@cache
def life_of(kind: str) -> float:
    return UNITS[kind].health + UNITS[kind].shields or 1


def _strength(force: Force, foe: Force) -> float:
    """The force's life, times the rate at which it wears that foe down."""
    targets = [(kind, number * life_of(kind)) for kind, number in foe.items()]
    total = sum(life for _, life in targets)
    if not total:
        return 0
    rate = sum(
        number * life * damage_rate(kind, target)
        for kind, number in force.items()
        for target, life in targets
    )
    return rate / total * sum(number * life_of(kind) for kind, number in force.items())
