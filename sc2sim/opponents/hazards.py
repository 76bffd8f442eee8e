"""Clearing the ground under a nuke or a Liberator. `sc2sim.handling` dodges what is quicker."""

from protocol.catalogue import Category
from protocol.geometry import Point
from sc2sim.abilities.nukes import RINGS
from sc2sim.abilities.seen_zones import zones_seen
from sc2sim.engine.entities import SimUnit
from sc2sim.engine.world import Zone
from sc2sim.handling import Handler
from sc2sim.opponents.side import Side

NUKE = "NUKEPERSISTENT"
CIRCLES = ("LIBERATORTARGETMORPHPERSISTENT", "LIBERATORTARGETMORPHDELAYPERSISTENT")
MARGIN = 2


class Hazards:
    def __init__(self, side: Side, handler: Handler) -> None:
        self._side, self._handler = side, handler
        self._fled: dict[SimUnit, Point] = {}  # With the middle of what each has left.

    def avoid(self) -> None:
        side, world = self._side, self._side.world
        in_view = zones_seen(world, side.player) if world.zones or side.player.in_sight else ()
        zones = [z for z in in_view if z.effect in (NUKE, *CIRCLES) and z.player is not side.player]
        places = [zone.pos for zone in zones]
        for unit in [unit for unit, place in self._fled.items() if place not in places]:
            del self._fled[unit]
            side.busy.discard(unit)
        for zone in zones:
            radius = RINGS[-1][0] if zone.effect == NUKE else zone.radius
            for unit in world.near(*zone.pos, radius):
                if unit.player is side.player and self._must_leave(unit, zone):
                    self._leave(unit, zone.pos, radius + MARGIN)

    def _must_leave(self, unit: SimUnit, zone: Zone) -> bool:
        """In a battle, a circle is fought through. Those that can shoot its Liberator do that."""
        if unit.kind.category not in (Category.ARMY, Category.WORKER):
            return False
        if unit in self._side.busy and unit not in self._fled:
            return False
        spared = unit.kind.flying or unit.stats.air or unit.engaged
        return zone.effect == NUKE or not spared

    def _leave(self, unit: SimUnit, middle: Point, distance: float) -> None:
        side = self._side
        self._fled[unit] = middle
        side.busy.add(unit)
        self._handler.pack_up(unit)
        away = unit.pos if unit.pos != middle else side.player.start
        side.send(
            unit, side.world.ground.clamp(*middle.towards(away, distance + 2)), fighting=False
        )
