"""Where a structure may stand."""

from math import floor

from protocol.catalogue import Category, Race, UnitType
from protocol.geometry import Point
from protocol.terrain import too_near_for_townhall
from sc2sim.engine.entities import SimPlayer, SimUnit
from sc2sim.engine.orders import RefusalError, require
from sc2sim.engine.power import power_sources, powering
from sc2sim.engine.world import World
from sc2sim.maps.layout import rectangle


def snap(kind: UnitType, pos: SimUnit | Point) -> Point:
    """The nearest place at which the footprint lies on whole cells."""
    if kind.footprint % 2:
        return Point(floor(pos.x) + 0.5, floor(pos.y) + 0.5)
    return Point(float(floor(pos.x + 0.5)), float(floor(pos.y + 0.5)))


def free_geyser(world: World, pos: SimUnit | Point) -> SimUnit:
    for geyser in world.geysers:
        if geyser.distance(pos) < 1 and geyser.gas_building is None:
            return geyser
    raise RefusalError("CantBuildOnThat")


def check_site(world: World, player: SimPlayer, kind: UnitType, pos: Point) -> None:
    """`pos` is snapped already. Units in the way are left to `check_vacant`."""
    if kind.category is Category.GAS:
        free_geyser(world, pos)
        return
    ground, size = world.ground, kind.footprint
    left, bottom, right, top = world.layout.playable
    half = size / 2
    inside = left + half <= pos.x <= right - half and bottom + half <= pos.y <= top - half
    require(inside, "CantBuildLocationInvalid")
    cells = ground.number(rectangle(pos, size, size))
    require(not any(map(ground.unbuildable.__getitem__, cells)), "CantBuildLocationInvalid")
    creep = sum(map(world.creep.cells.__getitem__, cells))
    if kind.needs_creep:
        require(creep == len(cells), "CantBuildTooFarFromCreepSource")
    elif kind.race is not Race.ZERG and kind.category is not Category.TRANSIENT:
        require(not creep, "CantBuildTooCloseToCreepSource")
    if kind.needs_power:
        powered = any(powering(world, power_sources(player), pos))
        require(powered, "CantBuildTooFarFromBuildPowerSource")
    if kind.category is Category.TOWNHALL:
        for resources, geyser in ((world.minerals, False), (world.geysers, True)):
            crowded = any(too_near_for_townhall(pos, r.pos, geyser=geyser) for r in resources)
            require(not crowded, "CantBuildTooCloseToResources")


def check_vacant(world: World, builder: SimUnit, kind: UnitType, pos: Point) -> None:
    """The builder's own side steps out of the way, if it can move."""
    half = kind.footprint / 2
    for unit in world.near(*pos, half):
        if unit is builder or unit.rooted or unit.kind.flying:
            continue
        yields = unit.player is builder.player and unit.kind.speed
        require(
            yields or max(abs(unit.x - pos.x), abs(unit.y - pos.y)) > half,
            "CantBuildLocationInvalid",
        )


def can_place(world: World, player: SimPlayer, kind: UnitType, pos: Point) -> bool:
    try:
        check_site(world, player, kind, snap(kind, pos))
    except RefusalError:
        return False
    return True


def exit_point(world: World, structure: SimUnit, towards: SimUnit | Point | None) -> Point:
    """Where something that leaves a structure comes out."""
    ground = world.ground
    goal = Point(towards.x, towards.y) if towards else Point(structure.x - 1, structure.y - 9)
    edge = structure.pos.towards(goal, structure.kind.radius + 0.5)
    region = ground.regions[ground.cell(structure.x, structure.y)]
    return ground.nearest_open(*ground.clamp(*edge), region=region)
