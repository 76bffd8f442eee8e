"""When a caster is ready for a spell, and which targets suit one: the caster comes first."""

from protocol.catalogue import Category
from sc2sim.abilities.spell import friendly, hostile
from sc2sim.engine.entities import SimUnit

OVERCHARGE_RANGE, RECHARGE_RANGE = 8, 12  # From any Nexus.
STRONG_WILLED = ("ULTRALISK", "MOTHERSHIP")


def unrooted(unit: SimUnit) -> bool:
    return "FUNGALGROWTH" not in unit.buffs


def knows_matrix(raven: SimUnit) -> bool:
    """In most patches it needs no research."""
    player = raven.player
    return player.patch.upgrades["INTERFERENCEMATRIX"].absent or player.has("INTERFERENCEMATRIX")


def salvageable(structure: SimUnit) -> bool:
    allowed = structure.kind.name == "BUNKER" or structure.player.patch.mechanics.towers_salvage
    return allowed and not structure.passengers


def liftable(phoenix: SimUnit, unit: SimUnit) -> bool:
    kind = unit.kind
    return not (kind.flying or kind.footprint or "massive" in kind.attributes or unit.hatchery)


def scramblable(raven: SimUnit, unit: SimUnit) -> bool:
    return not unit.rooted and not {"mechanical", "psionic"}.isdisjoint(unit.kind.attributes)


def overchargeable(nexus: SimUnit, unit: SimUnit) -> bool:
    return unit.kind.name == "SHIELDBATTERY" and _is_by_nexus(nexus, unit, OVERCHARGE_RANGE)


def short_of_energy(nexus: SimUnit, unit: SimUnit) -> bool:
    short = unit.energy < unit.kind.energy and unit.kind.name != "NEXUS"
    return short and _is_by_nexus(nexus, unit, RECHARGE_RANGE)


def contaminable(overseer: SimUnit, unit: SimUnit) -> bool:
    idle = unit.kind.category in (Category.DEFENCE, Category.TRANSIENT)
    return hostile(overseer, unit) and unit.rooted and unit.ready and not idle


def consumable(viper: SimUnit, unit: SimUnit) -> bool:
    structure = unit.kind.is_structure and unit.kind.category is not Category.TRANSIENT
    return structure and friendly(viper, unit)


def controllable(infestor: SimUnit, unit: SimUnit) -> bool:
    kind = unit.kind
    whole = unit.ready and not (kind.footprint or kind.category is Category.TRANSIENT)
    free = not (unit.passengers or unit.buffs.keys() & {"NEURALPARASITE", "GRAVITONBEAM"})
    return hostile(infestor, unit) and whole and free and kind.base not in STRONG_WILLED


def _is_by_nexus(nexus: SimUnit, unit: SimUnit, reach: float) -> bool:
    return friendly(nexus, unit) and any(hall.gap(unit) <= reach for hall in nexus.player.halls)
