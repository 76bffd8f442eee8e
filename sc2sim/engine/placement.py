"""Where a structure may stand."""

from collections.abc import Iterator
from math import floor, sqrt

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


def check_site(
    world: World, player: SimPlayer, kind: UnitType, pos: Point, *, as_known: bool = False
) -> None:
    """`pos` is snapped already. Units in the way are left to `check_vacant`.

    `as_known` leaves out the structures and the creep that are hidden from the player.
    """
    if kind.category is Category.GAS:
        free_geyser(world, pos)
        return
    ground, size = world.ground, kind.footprint
    left, bottom, right, top = world.layout.playable
    half = size / 2
    inside = left + half <= pos.x <= right - half and bottom + half <= pos.y <= top - half
    require(inside, "CantBuildLocationInvalid")
    cells = ground.number(rectangle(pos, size, size))
    if kind.name == "CREEPTUMOR":  # It grows on ramps too.
        require(ground.is_bare(cells[0]), "CantBuildLocationInvalid")
    elif any(map(ground.unbuildable.__getitem__, cells)):
        require(as_known and _looks_buildable(world, player, cells), "CantBuildLocationInvalid")
    creep = sum(map(world.creep.cells.__getitem__, cells))
    if kind.needs_creep:
        require(creep == len(cells), "CantBuildTooFarFromCreepSource")
    elif creep and kind.race is not Race.ZERG and kind.category is not Category.TRANSIENT:
        covered = (ground.centre(cell) for cell in cells if world.creep.cells[cell])
        unseen = as_known and not any(world.sees(player, *spot) for spot in covered)
        require(unseen, "CantBuildTooCloseToCreepSource")
    if kind.needs_power:
        powered = any(powering(world, power_sources(player), pos))
        require(powered, "CantBuildTooFarFromBuildPowerSource")
    if kind.category is Category.TOWNHALL:
        for resources, geyser in ((world.minerals, False), (world.geysers, True)):
            crowded = any(too_near_for_townhall(pos, r.pos, geyser=geyser) for r in resources)
            require(not crowded, "CantBuildTooCloseToResources")


def check_vacant(world: World, builder: SimUnit, kind: UnitType, pos: Point) -> None:
    """The builder's own side steps out of the way, if it can move."""
    for unit in _in_the_way(world, builder.player, kind, pos):
        require(unit is builder, "CantBuildLocationInvalid")


def check_looks_vacant(world: World, player: SimPlayer, kind: UnitType, pos: Point) -> None:
    """Like `check_vacant`, but an enemy that is unseen or undetected does not count."""
    for unit in _in_the_way(world, player, kind, pos):
        require(unit.player is not player and not unit.exposed, "CantBuildLocationInvalid")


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


def _looks_buildable(world: World, player: SimPlayer, cells: tuple[int, ...]) -> bool:
    taken = {cell: count for cell in cells if (count := world.ground.unbuildable[cell])}
    for unit in world.enemy_of(player).units.values():
        if unit.cells and not unit.exposed and unit.tag not in player.remembered:
            for cell in taken.keys() & unit.cells:
                taken[cell] -= 1
    return not any(taken.values())


def _in_the_way(world: World, player: SimPlayer, kind: UnitType, pos: Point) -> Iterator[SimUnit]:
    half = kind.footprint / 2
    for unit in world.near(*pos, half * sqrt(2)):
        yields = unit.player is player and unit.kind.speed
        inside = max(abs(unit.x - pos.x), abs(unit.y - pos.y)) <= half
        if inside and not (yields or unit.rooted or unit.kind.flying):
            yield unit
