"""Cancelling an unfinished structure, or the last item in a production queue."""

from protocol.catalogue import UNITS
from sc2sim.abilities.prices import pay
from sc2sim.abilities.production import REFUND, ProductionAbility
from sc2sim.engine.entities import SimUnit, Target
from sc2sim.engine.orders import Ability, require
from sc2sim.engine.world import World


class CancelStructure(Ability):
    def check(self, world: World, unit: SimUnit) -> None:
        require(not unit.ready, "CantFindCancelOrder")

    def issue(self, world: World, unit: SimUnit, target: Target, *, queue: bool) -> None:
        pay(unit.player, UNITS[unit.kind.base], -REFUND)
        world.cancel(unit)


class CancelLast(Ability):
    def check(self, world: World, unit: SimUnit) -> None:
        queued = unit.orders and isinstance(unit.orders[-1].ability, ProductionAbility)
        require(queued, "CantFindCancelOrder")

    def issue(self, world: World, unit: SimUnit, target: Target, *, queue: bool) -> None:
        unit.cancel(unit.orders[-1])
        if unit.kind.name == "EGG":
            world.remove(unit)


CANCEL_STRUCTURE = CancelStructure("CANCEL_BUILDINPROGRESS")
CANCEL_QUEUED = (CancelLast("CANCEL_QUEUE5"), CancelLast("CANCEL"))
