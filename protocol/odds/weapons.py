"""What one kind of unit does to another, by the catalogue."""

from functools import cache

from protocol.catalogue import UNITS, UnitType, Weapon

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
    return hit(attacker, target) * volley_rate(kind, weapon)


def volley_rate(kind: UnitType, weapon: Weapon) -> float:
    """How many volleys' worth of damage the weapon lands in a game loop."""
    contact = MELEE_CONTACT if weapon.range <= MELEE_RANGE else 1
    return contact * EFFECT.get(kind.base, 1) / weapon.cooldown


@cache
def life_of(kind: str) -> float:
    return UNITS[kind].health + UNITS[kind].shields or 1
