"""Changes of form that cost nothing: siege, burrow, lift and the like."""

from collections.abc import Iterator

from protocol.catalogue import UNITS, Category, UnitType
from protocol.geometry import Point
from sc2sim.abilities.prices import check_price
from sc2sim.abilities.production import AddOn
from sc2sim.engine.ability_info import Aim
from sc2sim.engine.addons import addon_place, attach, detach
from sc2sim.engine.entities import SimOrder, SimUnit, Target
from sc2sim.engine.movement import travel
from sc2sim.engine.orders import Ability, RefusalError, require
from sc2sim.engine.placement import check_site, check_vacant, snap
from sc2sim.engine.targeting import LIBERATOR_ZONE
from sc2sim.engine.world import World

LANDING_LOOPS, ROOTING_LOOPS = 48, 96
# The usual form, the ability that leaves it, the other form, and the ability that comes back.
PAIRS = (
    ("SUPPLYDEPOT", "MORPH_SUPPLYDEPOT_LOWER", "SUPPLYDEPOTLOWERED", "MORPH_SUPPLYDEPOT_RAISE"),
    ("SIEGETANK", "SIEGEMODE_SIEGEMODE", "SIEGETANKSIEGED", "UNSIEGE_UNSIEGE"),
    ("VIKINGFIGHTER", "MORPH_VIKINGASSAULTMODE", "VIKINGASSAULT", "MORPH_VIKINGFIGHTERMODE"),
    ("THOR", "MORPH_THORHIGHIMPACTMODE", "THORAP", "MORPH_THOREXPLOSIVEMODE"),
    ("LIBERATOR", "MORPH_LIBERATORAGMODE", "LIBERATORAG", "MORPH_LIBERATORAAMODE"),
    ("WIDOWMINE", "BURROWDOWN_WIDOWMINE", "WIDOWMINEBURROWED", "BURROWUP_WIDOWMINE"),
    ("LURKERMP", "BURROWDOWN_LURKER", "LURKERMPBURROWED", "BURROWUP_LURKER"),
    ("WARPPRISM", "MORPH_WARPPRISMPHASINGMODE", "WARPPRISMPHASING", "MORPH_WARPPRISMTRANSPORTMODE"),
    ("OBSERVER", "MORPH_SURVEILLANCEMODE", "OBSERVERSIEGEMODE", "MORPH_OBSERVERMODE"),
    ("OVERSEER", "MORPH_OVERSIGHTMODE", "OVERSEERSIEGEMODE", "MORPH_OVERSEERMODE"),
)
BACK_LOOPS = {"LIBERATOR": 32, "WIDOWMINE": 20, "LURKERMP": 11}  # Where it is the quicker way.
QUICKER = {"BURROWDOWN_WIDOWMINE": ("DRILLCLAWS", 18), "BURROWDOWN_LURKER": ("DIGGINGCLAWS", 24)}
BURROWERS = (
    "DRONE",
    "QUEEN",
    "ZERGLING",
    "BANELING",
    "ROACH",
    "RAVAGER",
    "HYDRALISK",
    "INFESTOR",
    "SWARMHOSTMP",
    "ULTRALISK",
)
LIFTERS = ("COMMANDCENTER", "ORBITALCOMMAND", "BARRACKS", "FACTORY", "STARPORT")


class FormChange(Ability):
    def __init__(self, name: str, form: str, loops: float, requires: str | None = None) -> None:
        super().__init__(name)
        self.becomes = self.form = UNITS[form]
        self._loops = loops
        self._requires = requires

    def check(self, world: World, unit: SimUnit) -> None:
        super().check(world, unit)
        require(unit.player.has(self._requires), "TechRequirementsNotMet")

    def run(self, world: World, unit: SimUnit, order: SimOrder, dt: float) -> float | None:
        if unit.kind.name == self.form.name:
            return dt
        if not order.begun:
            upgrade, quicker = QUICKER.get(self.name, ("", 0))
            takes = quicker if upgrade in unit.player.upgrades else self._loops
            order.begun, order.until = True, world.loop - dt + takes
        if order.until > world.loop:
            return None
        self.change(world, unit)
        return min(dt, world.loop - order.until)

    def binds(self, *, begun: bool) -> bool:
        return begun

    def change(self, world: World, unit: SimUnit) -> None:
        if self.form.name == "SUPPLYDEPOT":
            check_vacant(world, unit, self.form, unit.pos)
        elif unit.kind.flying and not self.form.flying:
            unit.x, unit.y = world.ground.nearest_open(unit.x, unit.y)
        elif self.form.name == "GATEWAY":  # One that is made on purpose is left as one.
            unit.toggled |= {"MORPH_WARPGATE"}
        unit.buffs.pop("LURKERHOLDFIREB", None)
        world.transform(unit, self.form)


class DefenderMode(FormChange):
    """A Liberator flies to within reach of a place, and then covers a circle about it."""

    aim = Aim.POINT

    def run(self, world: World, unit: SimUnit, order: SimOrder, dt: float) -> float | None:
        place = order.target if isinstance(order.target, Point) else unit.pos
        if not order.begun:
            reach: float = LIBERATOR_ZONE
            if "LIBERATORAGRANGEUPGRADE" in unit.player.upgrades:
                reach += world.patch.mechanics.liberator_upgrade_range
            if (left := travel(world, unit, place, dt, reach)) is None:
                return None
            dt = left
        if (left := super().run(world, unit, order, dt)) is not None:
            unit.zone = place
        return left


class Lift(FormChange):
    def check_target(self, world: World, unit: SimUnit, target: Target) -> None:
        idle = all(isinstance(order.ability, FormChange) for order in unit.orders)
        require(idle and not (unit.addon and unit.addon.orders), "NotWhileOccupied")

    def change(self, world: World, unit: SimUnit) -> None:
        detach(world, unit)
        super().change(world, unit)


class Land(FormChange):
    def __init__(self, name: str, form: str, loops: float) -> None:
        super().__init__(name, form, loops)
        self.aim, self.places = Aim.POINT, self.form

    def check_target(self, world: World, unit: SimUnit, target: Target) -> None:
        if not unit.rooted:  # Otherwise it may be in its own way until it has lifted.
            check_site(world, unit.player, self.form, self._site(target))

    def run(self, world: World, unit: SimUnit, order: SimOrder, dt: float) -> float | None:
        if not order.begun:
            left = travel(world, unit, self._site(order.target), dt)
            if left is None:
                return None
            require(unit.distance(self._site(order.target)) < 1, "CouldntReachTarget")
            dt = left
        return super().run(world, unit, order, dt)

    def change(self, world: World, unit: SimUnit) -> None:
        site = self._site(unit)
        check_site(world, unit.player, self.form, site)
        check_vacant(world, unit, self.form, site)
        unit.x, unit.y = site
        world.transform(unit, self.form)
        if self.form.category is Category.PRODUCTION:
            attach(world, unit)

    def _site(self, target: Target) -> Point:
        if target is None:
            raise RefusalError("CantLandLocationInvalid")
        return snap(self.form, target)


class LandAndAddOn(Land):
    def __init__(self, addon: UnitType) -> None:
        super().__init__(addon.ability or "", addon.made_by[0], LANDING_LOOPS)
        self._addon, self.places = AddOn(addon), None

    def check_cost(self, unit: SimUnit) -> None:
        check_price(unit.player, self._addon.product)

    def check_target(self, world: World, unit: SimUnit, target: Target) -> None:
        super().check_target(world, unit, target)
        check_site(world, unit.player, UNITS["TECHLAB"], addon_place(self._site(target)))

    def change(self, world: World, unit: SimUnit) -> None:
        super().change(world, unit)
        self.check_cost(unit)
        self._addon.check_target(world, unit, None)
        self._addon.issue(world, unit, None, queue=True)


class AddOnAnywhere(AddOn):
    """Aimed at another place, the structure lifts off and builds it there."""

    def __init__(self, addon: UnitType) -> None:
        super().__init__(addon)
        self._lift, self._land = _lift_of(addon.made_by[0]), LandAndAddOn(addon)

    def check_target(self, world: World, unit: SimUnit, target: Target) -> None:
        if _is_elsewhere(unit, target):
            self._land.check_target(world, unit, target)
        else:
            super().check_target(world, unit, target)

    def issue(self, world: World, unit: SimUnit, target: Target, *, queue: bool) -> None:
        if _is_elsewhere(unit, target):
            unit.orders += self._lift.order(world), self._land.order(world, target)
        else:
            super().issue(world, unit, target, queue=queue)


def addon_abilities() -> Iterator[tuple[str, Ability]]:
    """Each with the kind of structure that has it."""
    for addon in UNITS.values():
        if addon.category is Category.ADDON and addon.ability:
            yield addon.made_by[0], AddOnAnywhere(addon)
            yield f"{addon.made_by[0]}FLYING", LandAndAddOn(addon)


def form_changes() -> Iterator[tuple[str, FormChange]]:
    """Each with the kind of unit that has it."""
    for usual, leave, other, come_back in PAIRS:
        way, takes = DefenderMode if usual == "LIBERATOR" else FormChange, UNITS[other].build_loops
        yield usual, way(leave, other, takes)
        yield other, FormChange(come_back, usual, BACK_LOOPS.get(usual, takes))
    for kind in BURROWERS:
        name = kind.removesuffix("MP")
        burrowed = UNITS[kind.replace(name, f"{name}BURROWED")]
        yield kind, FormChange(f"BURROWDOWN_{name}", burrowed.name, burrowed.build_loops, "BURROW")
        yield burrowed.name, FormChange(f"BURROWUP_{name}", kind, burrowed.build_loops / 2)
    for kind in LIFTERS:
        yield kind, _lift_of(kind)
        yield f"{kind}FLYING", Land(f"LAND_{kind}", kind, LANDING_LOOPS)
    for kind in ("SPINECRAWLER", "SPORECRAWLER"):
        uprooted = UNITS[f"{kind}UPROOTED"]
        yield kind, FormChange(f"{kind}UPROOT_{kind}UPROOT", uprooted.name, uprooted.build_loops)
        yield uprooted.name, Land(f"{kind}ROOT_{kind}ROOT", kind, ROOTING_LOOPS)
    yield "HELLION", FormChange("MORPH_HELLBAT", "HELLIONTANK", 64, "ARMORY")
    yield "HELLIONTANK", FormChange("MORPH_HELLION", "HELLION", 64, "ARMORY")
    yield "WARPGATE", FormChange("MORPH_GATEWAY", "GATEWAY", UNITS["WARPGATE"].build_loops)


def _lift_of(kind: str) -> Lift:
    return Lift(f"LIFT_{kind}", f"{kind}FLYING", UNITS[f"{kind}FLYING"].build_loops)


def _is_elsewhere(unit: SimUnit, target: Target) -> bool:
    return target is not None and unit.distance(target) >= 1
