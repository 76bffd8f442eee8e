"""When units change form in a fight: sieging, burrowing, landing."""

from typing import NamedTuple

from sc2sim.engine.entities import SimUnit
from sc2sim.engine.targeting import LIBERATOR_ZONE
from sc2sim.handling.hands import STANDOFF, Hands


class Emplacement(NamedTuple):
    dig_in: str
    pack_up: str
    within: float  # How near an enemy on the ground must be.


EMPLACED = {
    "SIEGETANK": Emplacement("SIEGEMODE_SIEGEMODE", "UNSIEGE_UNSIEGE", 14),
    "LURKERMP": Emplacement("BURROWDOWN_LURKER", "BURROWUP_LURKER", 9),
    "WIDOWMINE": Emplacement("BURROWDOWN_WIDOWMINE", "BURROWUP_WIDOWMINE", 11),
    "LIBERATOR": Emplacement("MORPH_LIBERATORAGMODE", "MORPH_LIBERATORAAMODE", 11),
}
TOO_CLOSE_TO_SIEGE = 4
PATIENCE = 2  # How much further off the enemy must be before it packs up again.


def emplace(hands: Hands, unit: SimUnit, foe: SimUnit) -> bool:
    way, dug_in = EMPLACED[unit.kind.base], not unit.stats.speed
    if foe.kind.flying and unit.kind.base != "WIDOWMINE":
        walkers = (u for u in hands.enemies_near(unit, way.within + PATIENCE) if not u.kind.flying)
        foe = min(walkers, key=unit.distance, default=foe)
    distance = unit.distance(foe) if not foe.kind.flying or unit.kind.base == "WIDOWMINE" else 99
    if dug_in:
        idle = unit.engaged is None and distance > way.within + PATIENCE
        return idle and hands.order(unit, way.pack_up)
    if distance > way.within or (unit.kind.base == "SIEGETANK" and distance < TOO_CLOSE_TO_SIEGE):
        return False
    return hands.order(unit, way.dig_in, unit.pos.towards(foe.pos, min(distance, LIBERATOR_ZONE)))


def viking(hands: Hands, unit: SimUnit, foe: SimUnit) -> bool:
    if unit.kind.flying:
        idle = not hands.foes_fly and unit.distance(foe) < STANDOFF + 1
        return idle and hands.order(unit, "MORPH_VIKINGASSAULTMODE")
    return hands.foes_fly and hands.order(unit, "MORPH_VIKINGFIGHTERMODE")


def thor(hands: Hands, unit: SimUnit, foe: SimUnit) -> bool:
    """Before the fight, it takes the weapon that suits the enemy's flyers."""
    if unit.kind.name == "THORAP" or unit.distance(foe) < 12:
        return False
    light = sum(
        each.kind.value * (1 if "light" in each.kind.attributes else -1)
        for each in hands.foes
        if each.kind.flying and each.stats.reach
    )
    return light < 0 and hands.order(unit, "MORPH_THORHIGHIMPACTMODE")
