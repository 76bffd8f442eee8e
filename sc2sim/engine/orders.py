"""The base class of abilities, which turn commands into orders, and the error that refuses one."""

from s2clientprotocol import error_pb2

from sc2sim.engine.ability_info import AbilityInfo
from sc2sim.engine.entities import SimOrder, SimUnit, Target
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


class Ability(AbilityInfo):
    """The checks raise `RefusalError`. They are apart because queries ask for only some."""

    def order(self, world: World, target: Target = None) -> SimOrder:
        """A new order to use it, which no unit has yet."""
        return SimOrder(self, world, target)

    def check(self, world: World, unit: SimUnit) -> None:
        """Whether the unit can use it now, whatever the price and the target."""
        require(unit.ready, "BuildingIsUnderConstruction")

    def check_cost(self, unit: SimUnit) -> None:
        """Whether the price can be paid."""

    def check_target(self, world: World, unit: SimUnit, target: Target) -> None:
        """Whether it can be used there, or on that."""

    def issue(self, world: World, unit: SimUnit, target: Target, *, queue: bool) -> None:
        if not queue:
            current = unit.orders[0] if unit.orders else None
            again = current and current.ability is self and current.target == target
            unit.drop_orders(spare=current if again else None)
            if again:
                return
        unit.orders.append(self.order(world, target))

    def run(self, world: World, unit: SimUnit, order: SimOrder, dt: float) -> float | None:
        """Work at the order for `dt` loops. Returns the time left over if that finished it."""
        raise NotImplementedError

    def abandon(self, world: World, unit: SimUnit, order: SimOrder) -> None:
        """Undo what an unfinished order holds, such as its price."""
