"""Putting up structures, each race in its own way, and repairing them."""

from protocol.catalogue import UNITS, Category, Race, UnitType
from protocol.geometry import Point
from sc2sim.abilities.harvest import GATHER
from sc2sim.abilities.prices import check_price, pay
from sc2sim.engine.ability_info import Aim
from sc2sim.engine.damage import restore
from sc2sim.engine.entities import SimOrder, SimUnit, Target
from sc2sim.engine.movement import approach
from sc2sim.engine.orders import Ability, RefusalError, require, unit_in
from sc2sim.engine.placement import check_site, check_vacant, free_geyser, snap
from sc2sim.engine.world import World

REPAIR_PRICE = 0.25  # Of the whole price, to mend the whole of a unit's health.


class Build(Ability):
    """It is paid for when ordered, and refunded if it is never started."""

    exclusive = True

    def __init__(self, product: UnitType) -> None:
        super().__init__(product.ability or "")
        self.product = self.places = product
        self.aim = Aim.UNIT if product.category is Category.GAS else Aim.POINT

    def check(self, world: World, unit: SimUnit) -> None:
        require(unit.player.has(self._kind(unit).requires), "BuildTechRequirementsNotMet")

    def check_cost(self, unit: SimUnit) -> None:
        check_price(unit.player, self.product)

    def check_target(self, world: World, unit: SimUnit, target: Target) -> None:
        check_site(world, unit.player, self.product, self._site(target), as_known=True)

    def issue(self, world: World, unit: SimUnit, target: Target, *, queue: bool) -> None:
        target = target if self.aim is Aim.UNIT else self._site(target)
        before = list(unit.orders)
        super().issue(world, unit, target, queue=queue)
        if unit.orders[-1] not in before:
            pay(unit.player, self.product)

    def binds(self, *, begun: bool) -> bool:
        """As in the game, an SCV finishes before it obeys anything but Halt."""
        return begun

    def run(self, world: World, unit: SimUnit, order: SimOrder, dt: float) -> float | None:
        if order.site is None:
            pos = self._site(order.target)
            reach = self.product.footprint / 2 * (1.5 if self.aim is Aim.UNIT else 1)
            left = approach(world, unit, pos, reach, dt)
            if left is None:
                return None
            dt = left
            order.site = self._start_structure(world, unit, order, pos)
        site = order.site
        if self.product.race is not Race.TERRAN:
            site.growth = 1 / self._kind(unit).build_loops
            if self.product.race is Race.ZERG:
                world.remove(unit, becomes=site)
            world.build_up(site, site.growth * dt)
            return dt
        return self._work_on_site(world, unit, site, dt)

    def abandon(self, world: World, unit: SimUnit, order: SimOrder) -> None:
        if not order.begun:
            pay(unit.player, self.product, -1)

    def _kind(self, builder: SimUnit) -> UnitType:
        return builder.player.patch.units[self.product.name]

    def _site(self, target: Target) -> Point:
        if target is None:
            raise RefusalError("CantFindPlacementLocation")
        return snap(self.product, target)

    def _start_structure(self, world: World, unit: SimUnit, order: SimOrder, pos: Point) -> SimUnit:
        check_site(world, unit.player, self.product, pos)
        geyser = free_geyser(world, pos) if self.aim is Aim.UNIT else None
        if geyser is None:
            check_vacant(world, unit, self.product, pos)
        order.begun = True
        site = raise_structure(world, unit, self.product, pos, geyser)
        if geyser:
            order.target = site
        return site

    def _work_on_site(self, world: World, scv: SimUnit, site: SimUnit, dt: float) -> float | None:
        if not site.alive or site.ready:
            return dt
        left = approach(world, scv, site, 0.5, dt)
        if left is None or site.worked_at == world.loop:  # Two SCVs are no quicker than one.
            return None
        site.worked_at = world.loop
        build_loops = self._kind(scv).build_loops
        needed = (1 - site.progress) * build_loops
        world.build_up(site, left / build_loops)
        if not site.ready:
            return None
        if site.geyser:
            site.free_at = world.loop
            if len(scv.orders) == 1:
                scv.orders.append(GATHER["SCV"].order(world, site))
        return max(0, left - needed)


def raise_structure(
    world: World, builder: SimUnit, kind: UnitType, pos: Point, geyser: SimUnit | None
) -> SimUnit:
    if geyser and "RICH" in geyser.kind.name:
        kind = UNITS[f"{kind.name}RICH"]
    site = world.spawn(kind, builder.player, pos, ready=False)
    if geyser:
        site.geyser, geyser.gas_building = geyser, site
    return site


class Resume(Ability):
    """The walk to an unfinished structure. It shows as building, but can still be called off."""

    def issue(self, world: World, unit: SimUnit, target: Target, *, queue: bool) -> None:
        site = unit_in(target)
        super().issue(world, unit, site if site.geyser else site.pos, queue=queue)
        unit.orders[-1].site = site

    def run(self, world: World, unit: SimUnit, order: SimOrder, dt: float) -> float | None:
        site = unit_in(order.site)
        if not site.alive or site.ready:
            return dt
        if (left := approach(world, unit, site, 0.5, dt)) is None:
            return None
        work = BUILD[site.kind.base]
        unit.orders.insert(1, SimOrder(work, world, order.target, begun=True, site=site))
        return left


class Halt(Ability):
    def check(self, world: World, unit: SimUnit) -> None:
        require(unit.orders and unit.orders[0].site, "CantFindCancelOrder")

    def issue(self, world: World, unit: SimUnit, target: Target, *, queue: bool) -> None:
        unit.cancel(unit.orders[0])


class Repair(Ability):
    aim = Aim.UNIT

    def check_target(self, world: World, unit: SimUnit, target: Target) -> None:
        require(repairable(unit, unit_in(target)), "RequiresRepairTarget")

    def run(self, world: World, unit: SimUnit, order: SimOrder, dt: float) -> float | None:
        target = unit_in(order.target)
        if not repairable(unit, target):
            return dt
        left = approach(world, unit, target, 0.5, dt)
        if left is None:
            return None
        kind, full = unit.player.patch.units[target.kind.base], target.stats.health
        share = min(left / kind.build_loops, 1 - target.health / full)
        player, price = unit.player, share * REPAIR_PRICE
        check_price(player, kind, price)
        pay(player, kind, price)
        restore(target, health=share * full)
        return None


def repairable(worker: SimUnit, target: SimUnit) -> bool:
    return (
        target.alive
        and target is not worker
        and target.player is worker.player
        and target.ready
        and target.health < target.stats.health
        and "mechanical" in target.kind.attributes
        and UNITS[target.kind.base].build_loops > 0
    )


BUILD = {
    kind.name: Build(kind)
    for kind in UNITS.values()
    if kind.is_structure and kind.made_by and UNITS[kind.made_by[0]].category is Category.WORKER
}
RESUME = {name: Resume(build.name) for name, build in BUILD.items()}
REPAIR = {kind: Repair(f"EFFECT_REPAIR_{kind}") for kind in ("SCV", "MULE")}
