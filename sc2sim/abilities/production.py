"""Training, morphing and research: paid for, queued, and finished after a build time."""

from protocol.catalogue import UNITS, Category, UnitType, Upgrade
from sc2sim.abilities.prices import check_price, pay
from sc2sim.abilities.smart import send_to_rally
from sc2sim.engine.ability_info import Aim
from sc2sim.engine.addons import addon_place, has_addon
from sc2sim.engine.entities import SimOrder, SimPlayer, SimUnit, Target
from sc2sim.engine.orders import Ability, RefusalError, require
from sc2sim.engine.placement import check_site, exit_point
from sc2sim.engine.upkeep import CHRONO, CHRONO_GAIN
from sc2sim.engine.world import World

QUEUE_LENGTH, REACTOR_QUEUE_LENGTH = 5, 8
FAST_BUILD = 20
REFUND = 0.75  # For a structure, an add-on or a morph.
MORPH_ALERTS = {
    "WARPGATE": "TransformationComplete",
    "ORBITALCOMMAND": "UpgradeComplete",
    "PLANETARYFORTRESS": "UpgradeComplete",
}
COCOONS = {
    "BANELING": "BANELINGCOCOON",
    "RAVAGER": "RAVAGERCOCOON",
    "LURKERMP": "LURKERMPEGG",
    "BROODLORD": "BROODLORDCOCOON",
    "OVERSEER": "OVERLORDCOCOON",
    "OVERLORDTRANSPORT": "TRANSPORTOVERLORDCOCOON",
}


class ProductionAbility(Ability):
    """Supply is taken when work begins: until there is room, the order waits.

    One ability serves every game, so `product` only names what is made. Its figures are those of
    the player's patch.
    """

    exclusive = True
    number = 1
    refund = 1.0

    def __init__(self, product: UnitType | Upgrade) -> None:
        super().__init__(product.ability or "")
        self.product = product

    def supply(self, player: SimPlayer) -> float:
        return 0

    def build_loops(self, unit: SimUnit) -> float:
        return unit.player.patch.product(self.product.name).build_loops

    def check(self, world: World, unit: SimUnit) -> None:
        super().check(world, unit)
        require(unit.powered, "CantTrainTooFarFromTrainPowerSource")
        product = unit.player.patch.product(self.product.name)
        require(unit.player.has(product.requires), "TechRequirementsNotMet")
        rebuilding = any(order.ability.becomes or order.site for order in unit.orders)
        require(not (rebuilding and unit.kind.footprint), "NotWhileOccupied")

    def check_cost(self, unit: SimUnit) -> None:
        check_price(unit.player, self.product, self.number)
        waits = unit.kind.footprint and unit.orders
        require(waits or unit.player.can_feed(self.supply(unit.player)), "NotEnoughFood")
        longest = REACTOR_QUEUE_LENGTH if has_addon(unit, "REACTOR") else QUEUE_LENGTH
        require(not waits or len(unit.orders) < longest, "QueueIsFull")

    def issue(self, world: World, unit: SimUnit, target: Target, *, queue: bool) -> None:
        pay(unit.player, self.product, self.number)
        order = self.order(world)
        unit.orders.append(order)
        if len(unit.orders) <= 1 + has_addon(unit, "REACTOR"):
            self._begin(world, unit, order)

    def run(self, world: World, unit: SimUnit, order: SimOrder, dt: float) -> float | None:
        if unit.addon and len(unit.orders) > 1 and has_addon(unit, "REACTOR"):
            second = unit.orders[1]
            if isinstance(second.ability, ProductionAbility) and second.worked_at != world.loop:
                second.worked_at = world.loop  # So that it is not worked on again as the first.
                if second.ability.work(world, unit, second, dt) is not None:
                    unit.orders.remove(second)
        if order.worked_at == world.loop:
            return None
        return self.work(world, unit, order, dt)

    def work(self, world: World, unit: SimUnit, order: SimOrder, dt: float) -> float | None:
        if not unit.powered or not (order.begun or self._begin(world, unit, order)):
            return None
        rate = (1 + CHRONO_GAIN * (CHRONO in unit.buffs)) / self.build_loops(unit)
        rate *= FAST_BUILD if "fast_build" in unit.player.cheats else 1
        needed = (1 - order.progress) / rate
        if needed > dt + 1e-9:
            order.progress += rate * dt
            return None
        order.progress = 1
        unit.player.supply_used -= self.supply(unit.player)
        self.deliver(world, unit, order)
        return max(0, dt - needed)

    def binds(self, *, begun: bool) -> bool:
        return True

    def abandon(self, world: World, unit: SimUnit, order: SimOrder) -> None:
        if order.progress < 1:
            unit.player.supply_used -= self.supply(unit.player) * order.begun
            if unit.health > 0 or unit.kind.footprint:
                pay(unit.player, self.product, -self.number * self.refund)

    def deliver(self, world: World, unit: SimUnit, order: SimOrder) -> None:
        raise NotImplementedError

    def _begin(self, world: World, unit: SimUnit, order: SimOrder) -> bool:
        if unit.player.can_feed(supply := self.supply(unit.player)):
            unit.player.supply_used += supply
            order.begun = True
        return order.begun


class Train(ProductionAbility):
    def __init__(self, kind: UnitType) -> None:
        super().__init__(kind)
        self.kind = kind
        self.number = 2 if kind.name == "ZERGLING" else 1

    def supply(self, player: SimPlayer) -> float:
        return player.patch.units[self.kind.name].supply * self.number

    def build_loops(self, unit: SimUnit) -> float:
        quickened = unit.kind.name == "GATEWAY" and "WARPGATERESEARCH" in unit.player.upgrades
        factor = unit.player.patch.mechanics.gateway_time if quickened else 1
        return super().build_loops(unit) * factor

    def check(self, world: World, unit: SimUnit) -> None:
        super().check(world, unit)
        if unit.player.patch.units[self.kind.name].needs_techlab:
            require(has_addon(unit, "TECHLAB"), "TechRequirementsNotMet")
        if self.kind.name == "MOTHERSHIP":
            ordered = (o.ability is self for hall in unit.player.halls for o in hall.orders)
            require(not (unit.player.tech["MOTHERSHIP"] or any(ordered)), "CantQueueThatOrder")

    def deliver(self, world: World, unit: SimUnit, order: SimOrder) -> None:
        worker = self.kind.category is Category.WORKER
        home = unit.hatchery or unit
        rally = unit.rally or (home.worker_rally if worker else home.rally)
        if unit.kind.footprint:
            place = exit_point(world, unit, rally)
        else:
            place = world.ground.nearest_open(unit.x, unit.y)
            world.remove(unit)
        for _ in range(self.number):
            send_to_rally(world, world.spawn(self.kind, unit.player, place), rally)
            unit.player.alerts.append("TrainWorkerComplete" if worker else "TrainUnitComplete")


class Hatch(Train):
    def issue(self, world: World, unit: SimUnit, target: Target, *, queue: bool) -> None:
        world.transform(unit, "EGG")
        super().issue(world, unit, target, queue=queue)


class Research(ProductionAbility):
    def __init__(self, upgrade: Upgrade) -> None:
        super().__init__(upgrade)
        self._follows = upgrade.follows

    def check(self, world: World, unit: SimUnit) -> None:
        super().check(world, unit)
        player, name = unit.player, self.product.name
        require(not player.patch.upgrades[name].absent, "NotSupported")
        require(
            name not in player.upgrades and name not in player.researching, "CantQueueThatOrder"
        )
        require(self._follows is None or self._follows in player.upgrades, "TechRequirementsNotMet")

    def issue(self, world: World, unit: SimUnit, target: Target, *, queue: bool) -> None:
        unit.player.researching.add(self.product.name)
        super().issue(world, unit, target, queue=queue)

    def abandon(self, world: World, unit: SimUnit, order: SimOrder) -> None:
        unit.player.researching.discard(self.product.name)
        super().abandon(world, unit, order)

    def deliver(self, world: World, unit: SimUnit, order: SimOrder) -> None:
        unit.player.researching.discard(self.product.name)
        unit.player.learn(self.product.name)
        unit.player.alerts.append("UpgradeComplete" if "LEVEL" in self.name else "ResearchComplete")


class Morph(ProductionAbility):
    """A structure changes where it stands; a unit does so inside a cocoon."""

    refund = REFUND

    def __init__(self, kind: UnitType) -> None:
        super().__init__(kind)
        self.becomes = self._kind = kind
        self.exclusive = kind.is_structure
        self._source = UNITS[kind.made_by[0]]

    def supply(self, player: SimPlayer) -> float:
        units = player.patch.units
        return units[self._kind.name].supply - units[self._source.name].supply

    def check(self, world: World, unit: SimUnit) -> None:
        super().check(world, unit)
        researched = self._kind.name != "WARPGATE" or unit.player.has("WARPGATERESEARCH")
        require(researched, "TechRequirementsNotMet")
        require(not (unit.passengers or (unit.rooted and unit.orders)), "NotWhileOccupied")

    def issue(self, world: World, unit: SimUnit, target: Target, *, queue: bool) -> None:
        if cocoon := COCOONS.get(self._kind.name):
            unit.drop_orders()
            world.transform(unit, cocoon)
        super().issue(world, unit, target, queue=queue)

    def abandon(self, world: World, unit: SimUnit, order: SimOrder) -> None:
        super().abandon(world, unit, order)
        if unit.health > 0 and not unit.kind.footprint:
            world.transform(unit, self._source)

    def deliver(self, world: World, unit: SimUnit, order: SimOrder) -> None:
        world.transform(unit, self._kind)
        if not unit.kind.footprint:
            unit.health = unit.stats.health
            send_to_rally(world, unit, unit.rally)
        unit.player.alerts.append(MORPH_ALERTS.get(self._kind.name, "MorphComplete"))


class AddOn(ProductionAbility):
    aim = Aim.POINT_OR_NOTHING
    refund = REFUND

    def __init__(self, kind: UnitType) -> None:
        super().__init__(kind)
        self._kind = self.places = kind

    def check(self, world: World, unit: SimUnit) -> None:
        super().check(world, unit)
        require(unit.addon is None and not unit.orders, "NotWhileOccupied")

    def check_target(self, world: World, unit: SimUnit, target: Target) -> None:
        require(target is None or unit.distance(target) < 1, "AddOnTooFarFromBuilding")
        try:
            check_site(world, unit.player, self._kind, addon_place(unit))
        except RefusalError:
            raise RefusalError("CantFindPlacementLocation") from None

    def issue(self, world: World, unit: SimUnit, target: Target, *, queue: bool) -> None:
        super().issue(world, unit, target, queue=queue)
        addon = world.spawn(self._kind, unit.player, addon_place(unit), ready=False)
        addon.host, unit.addon, unit.orders[-1].site = unit, addon, addon

    def work(self, world: World, unit: SimUnit, order: SimOrder, dt: float) -> float | None:
        if order.site is None or not order.site.alive:
            return dt
        world.build_up(order.site, dt / self.build_loops(unit))
        order.progress = order.site.progress
        return 0 if order.site.ready else None

    def abandon(self, world: World, unit: SimUnit, order: SimOrder) -> None:
        if order.site and order.site.alive:
            super().abandon(world, unit, order)
            world.dying.setdefault(order.site, None)


def production_of(product: UnitType | Upgrade) -> ProductionAbility:
    if isinstance(product, Upgrade):
        return Research(product)
    if product.category is Category.ADDON:
        return AddOn(product)
    if product.morph:
        return Morph(product)
    return Hatch(product) if product.made_by == ("LARVA",) else Train(product)
