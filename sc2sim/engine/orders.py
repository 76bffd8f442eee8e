"""What a unit has been told to do, and the shape of everything that it can be told."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum
from typing import TYPE_CHECKING

from s2clientprotocol import error_pb2
from sc2.ids.ability_id import AbilityId

from protocol.catalogue import UnitType
from sc2sim.engine.unit import SimUnit, Target

if TYPE_CHECKING:
    from sc2sim.engine.world import World


class RefusalError(Exception):
    """An order cannot be carried out. The argument names one of the API's action results."""

    @property
    def result(self) -> error_pb2.ActionResult.ValueType:
        return error_pb2.ActionResult.Value(self.args[0])


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise RefusalError(otherwise)


def unit_in(target: Target) -> SimUnit:
    if not isinstance(target, SimUnit):
        raise RefusalError("MustTargetUnit")
    return target


class Aim(IntEnum):
    """Numbered as in the API."""

    NOTHING = 1
    POINT = 2
    UNIT = 3
    POINT_OR_UNIT = 4
    POINT_OR_NOTHING = 5


@dataclass(slots=True, eq=False)
class SimOrder:
    ability: Ability
    target: Target = None
    progress: float = 0
    begun: bool = False
    until: float = 0
    worked_at: int = 0  # When it last had its turn as a Reactor's second.
    site: SimUnit | None = None  # The structure that it is putting up.


class Ability:
    """The checks raise `RefusalError`. They are apart because queries ask for only some."""

    aim = Aim.NOTHING
    reach: float = 0
    becomes: UnitType | None = None  # What the unit is afterwards.
    places: UnitType | None = None  # What it puts down at its target.
    exclusive = False  # Whether only one unit of a group takes it.
    fights = False  # Whether a unit at it picks targets of its own.
    harvests = False  # Whether it is part of mining, at which a unit passes through others.

    def __init__(self, name: str) -> None:
        self.name = name
        self.id: int = AbilityId[name].value

    def check(self, world: World, unit: SimUnit) -> None:
        """Whether the unit can use it now, whatever the price and the target."""
        require(unit.ready, "BuildingIsUnderConstruction")

    def check_means(self, unit: SimUnit) -> None:
        """Whether the price can be paid."""

    def check_target(self, world: World, unit: SimUnit, target: Target) -> None:
        """Whether it can be used there, or on that."""

    def issue(self, world: World, unit: SimUnit, target: Target, *, queue: bool) -> None:
        if not queue:
            current = unit.orders[0] if unit.orders else None
            again = current and current.ability is self and current.target == target
            drop_orders(world, unit, spare=current if again else None)
            if again:
                return
        unit.orders.append(SimOrder(self, target))

    def run(self, world: World, unit: SimUnit, order: SimOrder, dt: float) -> float | None:
        """Work at the order for `dt` loops. Returns the time left over if that finished it."""
        raise NotImplementedError

    def binds(self, order: SimOrder) -> bool:
        """Whether the order outlasts a new one."""
        return False

    def abandon(self, world: World, unit: SimUnit, order: SimOrder) -> None:
        """Undo what an unfinished order holds, such as its price."""


def drop_orders(world: World, unit: SimUnit, *, spare: SimOrder | None = None) -> None:
    for order in list(unit.orders):
        if order is not spare and not order.ability.binds(order):
            cancel(world, unit, order)
    unit.engaged = None


def cancel(world: World, unit: SimUnit, order: SimOrder) -> None:
    unit.orders.remove(order)
    order.ability.abandon(world, unit, order)
