"""Going into bunkers, dropships, Command Centers and Nydus Worms."""

from protocol.catalogue import Category
from sc2sim.engine.ability_info import Aim
from sc2sim.engine.buffs import STUNS
from sc2sim.engine.cargo import HALLS, capacity, space_taken, stow
from sc2sim.engine.entities import SimOrder, SimUnit, Target
from sc2sim.engine.movement import approach
from sc2sim.engine.orders import Ability, require, unit_in
from sc2sim.engine.world import World

# The carriers that take only some kinds.
ADMITS = {
    "BUNKER": ("MARINE", "MARAUDER", "REAPER", "GHOST", "SCV"),
    **dict.fromkeys(HALLS, ("SCV",)),
}
PICK_UP_RANGE = {"WARPPRISM": 5.0}
LOAD_ALL_RANGE = 8


def fits(carrier: SimUnit, unit: SimUnit) -> bool:
    """Whether a right click puts it inside. On a town hall it never does."""
    return carrier.kind.base not in HALLS and _has_room(carrier, unit)


class Board(Ability):
    """A passenger's side of loading. It shows as a move."""

    aim = Aim.UNIT

    def run(self, world: World, unit: SimUnit, order: SimOrder, dt: float) -> float | None:
        carrier = unit_in(order.target)
        return _meet(world, unit, carrier, carrier, unit, dt)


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
        return _meet(world, unit, passenger, unit, passenger, dt)


class LoadAll(Ability):
    """A Command Center calls in the nearest SCVs."""

    def check_target(self, world: World, unit: SimUnit, target: Target) -> None:
        require(self._called(world, unit), "LoadAllNoTargetsFound")

    def issue(self, world: World, unit: SimUnit, target: Target, *, queue: bool) -> None:
        for scv in self._called(world, unit):
            BOARD.issue(world, scv, unit, queue=False)

    def _called(self, world: World, hall: SimUnit) -> list[SimUnit]:
        near = [u for u in world.near(hall.x, hall.y, LOAD_ALL_RANGE) if _has_room(hall, u)]
        return sorted(near, key=hall.distance)[: capacity(hall) - space_taken(hall)]


def _has_room(carrier: SimUnit, unit: SimUnit) -> bool:
    return (
        unit.player is carrier.player
        and carrier.alive and carrier.ready and unit.alive and unit.ready
        and 0 < unit.kind.cargo_size <= capacity(carrier) - space_taken(carrier)
        and not (unit.inside or unit.kind.flying or unit.burrowed or carrier.hallucination)
        and unit.kind.category is not Category.TRANSIENT
        and unit.stats.speed > 0
        and not any(order.ability.binds(begun=order.begun) for order in unit.orders)
        and STUNS.isdisjoint(unit.buffs)
        and "NEURALPARASITE" not in (*unit.buffs, *carrier.buffs)
        and unit.kind.name in ADMITS.get(carrier.kind.base, (unit.kind.name,))
    )  # fmt: skip


def _meet(
    world: World, mover: SimUnit, goal: SimUnit, carrier: SimUnit, passenger: SimUnit, dt: float
) -> float | None:
    """Either of the two goes to the other, and the passenger gets in."""
    if not _has_room(carrier, passenger):
        return dt
    left = approach(world, mover, goal, PICK_UP_RANGE.get(carrier.kind.base, 1), dt)
    if left is not None:
        passenger.drop_orders()
        stow(passenger, carrier)
    return left


BOARD = Board("MOVE_MOVE")
LOAD = {
    "BUNKER": Load("LOAD_BUNKER"),
    "MEDIVAC": Load("LOAD_MEDIVAC"),
    "WARPPRISM": Load("LOAD_WARPPRISM"),
    "OVERLORDTRANSPORT": Load("LOAD_OVERLORD"),
    "NYDUSNETWORK": Load("LOAD_NYDUSNETWORK"),
    "NYDUSCANAL": Load("LOAD_NYDUSWORM"),
    **dict.fromkeys(HALLS, LoadAll("LOADALL_COMMANDCENTER")),
}
