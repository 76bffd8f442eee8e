"""The effects that a player sees: zones, and auras, which only show a unit's own state."""

from collections.abc import Iterator

from protocol.geometry import Point
from sc2sim.abilities.forms import DefenderMode
from sc2sim.engine.entities import SimPlayer, SimUnit
from sc2sim.engine.targeting import LIBERATOR_ZONE
from sc2sim.engine.world import World, Zone


def zones_seen(world: World, player: SimPlayer) -> list[Zone]:
    return [
        zone
        for zone in (*world.zones, *_auras(world))
        if zone.effect and (zone.player is player or _sees_part_of(world, player, zone))
    ]


def _sees_part_of(world: World, player: SimPlayer, zone: Zone) -> bool:
    """Its middle or its rim, so that a unit sees the edge of what it could walk into."""
    (x, y), radius = zone.pos, zone.radius
    rim = ((x - radius, y), (x + radius, y), (x, y - radius), (x, y + radius))
    places = zone.line or (zone.pos, *rim)
    return any(world.sees(player, *world.ground.clamp(*place)) for place in places)


def _auras(world: World) -> Iterator[Zone]:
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
