"""Protoss power fields, from Pylons and Warp Prisms."""

from collections.abc import Iterator

from protocol.geometry import Point
from sc2sim.engine.entities import SimPlayer, SimUnit
from sc2sim.engine.world import World

RADIUS = {"PYLON": 6.5, "WARPPRISMPHASING": 3.75}


def power_sources(player: SimPlayer) -> list[SimUnit]:
    return [unit for unit in player.units.values() if unit.kind.name in RADIUS and unit.ready]


def powering(world: World, sources: list[SimUnit], pos: Point) -> Iterator[SimUnit]:
    """A Pylon's field does not reach up a cliff."""
    levels, cell = world.ground.levels, world.ground.cell
    for source in sources:
        if source.distance(pos) <= RADIUS[source.kind.name] and (
            source.kind.flying or levels[cell(source.x, source.y)] >= levels[cell(*pos)]
        ):
            yield source


def refresh_power(world: World) -> None:
    world.power_changed = False
    for player in world.players:
        sources = power_sources(player)
        for unit in player.units.values():
            if unit.kind.needs_power:
                unit.powered = any(powering(world, sources, unit.pos))
