"""The effects that the game shows for a unit's own state, as zones that do nothing."""

from collections.abc import Iterator

from protocol.geometry import Point
from sc2sim.abilities.forms import DefenderMode
from sc2sim.engine.entities import SimUnit
from sc2sim.engine.targeting import LIBERATOR_ZONE
from sc2sim.engine.world import World, Zone


def auras(world: World) -> Iterator[Zone]:
    for player in world.players:
        if player.tech["LIBERATOR"] or player.tech["SENTRY"]:
            for unit in player.units.values():
                if unit.kind.base in ("LIBERATOR", "SENTRY") and (aura := _aura(world, unit)):
                    yield Zone(player, *aura[:2], world.loop, aura[2])


def _aura(world: World, unit: SimUnit) -> tuple[Point, float, str] | None:
    if unit.zone:
        return unit.zone, LIBERATOR_ZONE, "LIBERATORTARGETMORPHPERSISTENT"
    for order in unit.orders[:1]:
        if isinstance(order.ability, DefenderMode) and order.begun and order.target:
            place = Point(order.target.x, order.target.y)
            return place, LIBERATOR_ZONE, "LIBERATORTARGETMORPHDELAYPERSISTENT"
    if unit.kind.base == "SENTRY" and "GUARDIANSHIELD" in unit.buffs and not unit.inside:
        return unit.pos, world.patch.mechanics.guardian_radius, "GUARDIANSHIELDPERSISTENT"
    return None
