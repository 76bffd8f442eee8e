"""Production: finds a named product's maker, its site and the money for it."""

from enum import Enum
from random import Random
from typing import NamedTuple

from protocol.catalogue import PRODUCTS, UNITS, Category, Product, UnitType, Upgrade
from protocol.clock import loops
from protocol.geometry import Point, is_near
from sc2sim.abilities.construction import BUILD
from sc2sim.abilities.production import ProductionAbility
from sc2sim.engine.addons import has_addon
from sc2sim.engine.entities import SimUnit
from sc2sim.engine.power import power_sources
from sc2sim.opponents.side import Side, nearest_free
from sc2sim.opponents.sites import OpponentSites

INCOME = 0.042  # Minerals a loop from each worker.
DETOUR = 1.2  # A walk, against the straight line.
NOTICE = loops(2)  # The next thing is queued when the last has this long to go.
LONGEST_WAIT = loops(25)


class Attempt(Enum):
    ORDERED = "ordered"
    SAVING = "saving"  # Only money or supply is lacking, and the price has been put by.
    BUSY = "busy"  # Nothing that makes it is free.
    LOCKED = "locked"  # The tech for it is not finished.
    NO_ROOM = "no room"


class EarlyBuilder(NamedTuple):
    """A builder that has gone ahead, so as to be there when the money is."""

    worker: SimUnit
    site: SimUnit | Point
    since: int


class Workshop:
    """Call `open`, then `make` for each thing wanted, the most pressing first."""

    def __init__(self, side: Side, sites: OpponentSites, random: Random) -> None:
        self._side, self._sites, self._random = side, sites, random
        self._early_builders: dict[str, EarlyBuilder] = {}
        self.front = side.player.start  # Warp-ins are as near to this as there is power.
        self.open()

    def open(self) -> None:
        """Start a round of spending, with no money reserved."""
        side = self._side
        self.minerals, self.gas = side.player.minerals, side.player.gas
        self._held: set[SimUnit] = set()
        for name, builder in list(self._early_builders.items()):
            if not builder.worker.alive or side.world.loop > builder.since + LONGEST_WAIT:
                side.busy.discard(self._early_builders.pop(name).worker)

    def make(self, name: str, near: Point | None = None) -> Attempt:
        product, player = PRODUCTS[name], self._side.player
        follows = product.follows if isinstance(product, Upgrade) else None
        if not (player.has(product.requires) and player.has(follows)):
            return Attempt.LOCKED
        if name in BUILD:
            return self._build(UNITS[name], near)
        maker = self._maker(product)
        if maker is None:
            return Attempt.BUSY
        number = 2 if name == "ZERGLING" else 1
        if not self._spend(product, number):
            return Attempt.SAVING
        if not self._order(maker, product):
            return Attempt.SAVING
        self._side.coming[name] += number
        return Attempt.ORDERED

    def merge(self, templar: list[SimUnit]) -> None:
        for each in templar:
            if self._side.order(each, "MORPH_ARCHON"):
                self._side.army.remove(each)
                self._side.units[each.kind.base].remove(each)

    def _spend(self, product: Product, number: int = 1) -> bool:
        """Minerals are not reserved for what lacks gas, or they would lie idle."""
        has_gas = not product.gas or self.gas >= product.gas
        self.gas -= product.gas
        if has_gas:
            self.minerals -= product.minerals * number
        return has_gas and (self.minerals >= 0 or not product.minerals)

    def _maker(self, product: Product) -> SimUnit | None:
        side = self._side
        unit_type = product if isinstance(product, UnitType) else None
        alters = unit_type is not None and unit_type.is_structure
        addon = unit_type is not None and unit_type.category is Category.ADDON
        able = [
            unit
            for name in product.made_by
            for unit in side.units[name]
            if unit.ready
            and unit.powered
            and unit.alive
            and unit not in self._held
            and (unit.kind.name in product.made_by or unit.kind.name == "WARPGATE")
            and not (addon and unit.addon)
            and not (unit_type and unit_type.needs_techlab and not has_addon(unit, "TECHLAB"))
        ]
        free = [unit for unit in able if self._free(unit, at_once=alters)]
        if alters and able and not free:
            self._held.add(able[0])  # Or it would never fall idle.
        # Those with a Tech Lab are left for what needs one.
        return min(free, key=lambda unit: has_addon(unit, "TECHLAB"), default=None)

    def _free(self, maker: SimUnit, *, at_once: bool) -> bool:
        if maker.kind.name == "LARVA":
            return True
        if not maker.kind.footprint:
            return maker.engaged is None and not is_near(maker.pos, self._sites.dangers, 12)
        if maker.kind.name == "WARPGATE":
            return not maker.orders and maker.cooldowns.get("WARP", 0) <= self._side.world.loop
        if maker.kind.name == "GATEWAY" and self._side.player.has("WARPGATERESEARCH"):
            return False
        if at_once or not maker.orders:
            return not maker.orders
        first = maker.orders[0]
        if not isinstance(first.ability, ProductionAbility) or first.ability.becomes or first.site:
            return False
        ending = (1 - first.progress) * first.ability.product.build_loops < NOTICE
        return len(maker.orders) < 1 + has_addon(maker, "REACTOR") + ending

    def _order(self, maker: SimUnit, product: Product) -> bool:
        side = self._side
        if maker.kind.name != "WARPGATE":
            return side.order(maker, product.ability or "")
        dangers = self._sites.dangers
        pylon = min(
            power_sources(side.player),
            key=lambda pylon: (is_near(pylon.pos, dangers, 7), pylon.distance(self.front)),
        )
        spot = side.world.ground.clamp(*(at + self._random.uniform(-3, 3) for at in pylon.pos))
        region = side.world.ground.regions[side.world.ground.cell(*pylon.pos)]
        place = side.world.ground.nearest_open(*spot, region=region)
        return side.order(maker, UNITS[product.name].warp_ability or "", place)

    def _build(self, kind: UnitType, near: Point | None) -> Attempt:
        side = self._side
        builder = self._early_builders.get(kind.name)
        if builder is None:
            if self.minerals + INCOME * len(side.workers) * loops(12) < kind.minerals:
                self._spend(kind)
                return Attempt.SAVING
            site, miners = self._sites.find(kind, near), side.miners()
            if site is None or not miners:
                return Attempt.NO_ROOM
            builder = EarlyBuilder(nearest_free(miners, site)[0], site, side.world.loop)
        worker, site, _ = builder
        place = Point(site.x, site.y)
        gas_in_hand = self.gas >= kind.gas or not kind.gas
        if not self._spend(kind):
            walk = DETOUR * worker.distance(site) / worker.stats.speed
            soon = self.minerals + INCOME * len(side.workers) * walk >= 0
            if soon and gas_in_hand and kind.name not in self._early_builders:
                self._early_builders[kind.name] = builder
                side.busy.add(worker)
                side.order(worker, "MOVE_MOVE", place)
            return Attempt.SAVING
        self._early_builders.pop(kind.name, None)
        side.busy.discard(worker)
        if not side.order(worker, kind.ability or "", site):
            return Attempt.NO_ROOM
        self._sites.claim(kind, place)
        side.plots.append((kind, place))
        side.coming[kind.name] += 1
        return Attempt.ORDERED
