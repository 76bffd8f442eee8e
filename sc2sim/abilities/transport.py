"""Bunkers and dropships."""

from protocol.catalogue import Category
from protocol.geometry import Point
from sc2sim.engine.ability_info import Aim
from sc2sim.engine.entities import SimOrder, SimUnit, Target
from sc2sim.engine.movement import approach, travel
from sc2sim.engine.orders import Ability, require, unit_in
from sc2sim.engine.placement import exit_point
from sc2sim.engine.terrain import CLIFF
from sc2sim.engine.world import World

CAPACITY = {"BUNKER": 4, "MEDIVAC": 8, "WARPPRISM": 8, "OVERLORDTRANSPORT": 8}
BUNKER_UNITS = ("MARINE", "MARAUDER", "REAPER", "GHOST", "SCV")
PICK_UP_RANGE = {"WARPPRISM": 5.0}
UNLOAD_LOOPS = 16


def space_taken(carrier: SimUnit) -> int:
    return sum(passenger.kind.cargo_size for passenger in carrier.passengers)


def fits(carrier: SimUnit, unit: SimUnit) -> bool:
    room = CAPACITY.get(carrier.kind.base, 0) - space_taken(carrier)
    return (
        unit.player is carrier.player
        and carrier.alive and carrier.ready and unit.alive and unit.ready
        and not (unit.inside or unit.kind.flying or unit.burrowed)
        and unit.kind.category is not Category.TRANSIENT
        and unit.stats.speed > 0
        and not any(order.ability.binds(begun=order.begun) for order in unit.orders)
        and 0 < unit.kind.cargo_size <= room
        and (carrier.kind.flying or unit.kind.name in BUNKER_UNITS)
    )  # fmt: skip


class Board(Ability):
    """A passenger's side of loading. It shows as a move."""

    aim = Aim.UNIT

    def run(self, world: World, unit: SimUnit, order: SimOrder, dt: float) -> float | None:
        carrier = unit_in(order.target)
        if not fits(carrier, unit):
            return dt
        if approach(world, unit, carrier, PICK_UP_RANGE.get(carrier.kind.base, 1), dt) is None:
            return None
        _embark(world, carrier, unit)
        return 0


class Load(Ability):
    aim = Aim.UNIT

    def check_target(self, world: World, unit: SimUnit, target: Target) -> None:
        require(fits(unit, unit_in(target)), "CantLoadThatUnit")

    def issue(self, world: World, unit: SimUnit, target: Target, *, queue: bool) -> None:
        if unit.stats.speed:
            super().issue(world, unit, target, queue=queue)
        else:
            BOARD.issue(world, unit_in(target), unit, queue=False)

    def run(self, world: World, unit: SimUnit, order: SimOrder, dt: float) -> float | None:
        passenger = unit_in(order.target)
        if not fits(unit, passenger):
            return dt
        left = approach(world, unit, passenger, PICK_UP_RANGE.get(unit.kind.base, 1), dt)
        if left is not None:
            _embark(world, unit, passenger)
        return left


class Unload(Ability):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.aim = Aim.POINT_OR_UNIT if "ALLAT" in name else Aim.NOTHING

    def check(self, world: World, unit: SimUnit) -> None:
        require(unit.passengers, "NoCargoToUnload")

    def run(self, world: World, unit: SimUnit, order: SimOrder, dt: float) -> float | None:
        if isinstance(order.target, Point) and travel(world, unit, order.target, dt) is None:
            return None
        ground = world.ground
        require(ground.blocked[ground.cell(unit.x, unit.y)] != CLIFF, "CantUnloadUnitsThere")
        while unit.passengers and order.until <= world.loop:
            passenger, unit.passengers = unit.passengers[0], unit.passengers[1:]
            passenger.inside = None
            if unit.rooted:
                passenger.x, passenger.y = exit_point(world, unit, unit.rally)
            else:
                passenger.x, passenger.y = ground.nearest_open(unit.x, unit.y)
                order.until = max(order.until, world.loop - dt) + UNLOAD_LOOPS
        return None if unit.passengers else 0


def _embark(world: World, carrier: SimUnit, passenger: SimUnit) -> None:
    passenger.drop_orders()
    passenger.inside, passenger.route = carrier, None
    passenger.x, passenger.y = carrier.x, carrier.y
    carrier.passengers += (passenger,)


BOARD = Board("MOVE_MOVE")
TRANSPORT = {
    "BUNKER": (Load("LOAD_BUNKER"), Unload("UNLOADALL_BUNKER")),
    "MEDIVAC": (Load("LOAD_MEDIVAC"), Unload("UNLOADALLAT_MEDIVAC")),
    "WARPPRISM": (Load("LOAD_WARPPRISM"), Unload("UNLOADALLAT_WARPPRISM")),
    "OVERLORDTRANSPORT": (Load("LOAD_OVERLORD"), Unload("UNLOADALLAT_OVERLORD")),
}
