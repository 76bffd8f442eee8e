"""Each kind of unit as the odds see it, before anything is fitted."""

import math
from functools import cache
from typing import NamedTuple

from msgspec import Struct

from protocol.catalogue import UNITS, UNKNOWN, Category, UnitType
from protocol.odds.weapons import damage_rate, life_of, volley_rate

# Bits for the kinds of body, and for the bodies that a weapon reaches.
WALKS, FLIES, TALL = 1, 2, 4
GROUND, AIR = WALKS | TALL, FLIES | TALL

# What fights with an ability, of which the catalogue knows nothing. It is taken at its cost.
ABILITY_REACH = {
    "DISRUPTOR": GROUND,
    "HIGHTEMPLAR": GROUND,
    "SWARMHOSTMP": GROUND,
    "WIDOWMINE": GROUND | AIR,
}
HARMLESS = {"CHANGELING", "INTERCEPTOR"}  # One only looks armed; the other counts in its Carrier.
BUNKER_CREW = 4  # Marines. An enemy cannot see inside, so it is taken to be full.

USUAL_RANGE = 5
PRICE_OF_STRENGTH = 13  # About what early units cost, for each unit of sqrt(life x damage rate).
PRICE_OF_BYSTANDER = 0.1  # For each point of life, where a thing only draws fire.
SKIRMISH_PRICE = (
    200  # With this much of a kind, its fitted worth and its bare figures count equally.
)
SKIRMISH_LIMITS = 0.6, 1.7
WORKER_CROWD = 0.5  # Most of a crowd of workers cannot get at the enemy.
# An attacker that cannot hit a target keeps this share of its worth, since it takes the ground or
# kills the escort. At 0, one Banshee would outweigh any army that has a single Stalker.
OUT_OF_REACH = 0.15


class Fighter(Struct, frozen=True):
    kind: UnitType
    price: float  # An army unit's cost. Others are not bought to fight, and go by their figures.
    body: int
    reach: int = 0
    guns: tuple[UnitType, ...] = ()  # The forms whose weapons it can use.
    crew: int = 1
    firepower: float = 0  # Damage a game loop, before armour and bonuses.
    range: float = USUAL_RANGE
    bargain: float = 1  # Its worth by the square law, over its price.

    def weight(self, number: float, worth: float) -> float:
        """What so many count for. A few go by their figures, and a crowd by its fitted worth."""
        price = number * self.price
        return price * (worth + (self.bargain - worth) / (1 + price / SKIRMISH_PRICE))


class Terms(NamedTuple):
    """What may make an attacker worth more than its price against a target. 0 is usual."""

    firepower: float = 0  # For its price.
    bonus: float = 0  # What the target's attributes and armour make of that firepower.
    range: float = 0


@cache
def fighter(name: str) -> Fighter:
    kind = UNITS.get(name, UNKNOWN)
    body = FLIES if kind.flying else TALL if kind.tall else WALKS
    if kind.base in ABILITY_REACH:
        return Fighter(kind, kind.value, body, ABILITY_REACH[kind.base])
    guns, crew = ((UNITS["MARINE"],), BUNKER_CREW) if name == "BUNKER" else (_armed_forms(kind), 1)
    if not guns:
        helps = kind.category in (Category.ARMY, Category.DEFENCE)
        return Fighter(kind, kind.value if helps else life_of(kind.name) * PRICE_OF_BYSTANDER, body)
    weapons = [(form, weapon) for form in guns for weapon in form.weapons]
    firepower = crew * max(w.attacks * w.damage * volley_rate(form, w) for form, w in weapons)
    strength = PRICE_OF_STRENGTH * math.sqrt(life_of(name) * firepower)
    price = kind.value if kind.category is Category.ARMY else strength
    if kind.category is Category.WORKER:
        price *= WORKER_CROWD
    least, most = SKIRMISH_LIMITS
    return Fighter(
        kind,
        price,
        body,
        reach=GROUND * any(w.ground for _, w in weapons) | AIR * any(w.air for _, w in weapons),
        guns=guns,
        crew=crew,
        firepower=firepower,
        range=max(weapon.range for _, weapon in weapons),
        bargain=min(most, max(least, strength / price)),
    )


def access(attacker: Fighter, target: Fighter) -> float:
    """The share of the attacker's worth that tells. An unarmed target need not be reached."""
    if not attacker.reach:
        return 0
    return 1 if attacker.reach & target.body or not target.reach else OUT_OF_REACH


def terms(attacker: Fighter, target: Fighter) -> Terms:
    if not (attacker.guns and attacker.reach & target.body):
        return Terms()
    rate = attacker.crew * max(damage_rate(form.name, target.kind.name) for form in attacker.guns)
    usual_firepower = attacker.price / PRICE_OF_STRENGTH**2
    return Terms(
        firepower=math.log(attacker.firepower / usual_firepower),
        bonus=math.log(rate / attacker.firepower),
        range=attacker.range / USUAL_RANGE - 1,
    )


def _armed_forms(kind: UnitType) -> tuple[UnitType, ...]:
    """A tank can siege and a Roach unburrow, but a Viking that lands is another kind of target."""
    if kind.base in HARMLESS:
        return ()
    return tuple(
        form
        for form in UNITS.values()
        if form.base == kind.base and form.flying == kind.flying and form.weapons
    )
