"""The base class of spells: caster, target, range and cost."""

from collections.abc import Callable
from dataclasses import dataclass, field

from protocol.catalogue import Mechanics, UnitType
from protocol.clock import loops
from protocol.geometry import Point
from sc2sim.engine.ability_info import Aim
from sc2sim.engine.entities import SimOrder, SimUnit, Target
from sc2sim.engine.movement import approach
from sc2sim.engine.orders import Ability, require
from sc2sim.engine.placement import check_site, snap
from sc2sim.engine.targeting import can_aim_at
from sc2sim.engine.world import World

ANYWHERE = 500


@dataclass(frozen=True)
class Cast:
    world: World
    caster: SimUnit
    target: SimUnit  # The caster itself, unless the spell is aimed at a unit.
    place: Point

    @property
    def mechanics(self) -> Mechanics:
        return self.world.patch.mechanics

    def buff(self, unit: SimUnit, name: str, seconds: float) -> None:
        unit.buffs[name] = self.world.loop + loops(seconds)


Effect = Callable[[Cast], object]


@dataclass(kw_only=True, eq=False)
class Spell(Ability):
    name: str
    casters: tuple[str, ...]
    effect: Effect
    aim: Aim = Aim.NOTHING
    reach: float = 0
    energy: float = 0
    cooldown_s: float = 0
    takes_s: float = 0  # For which the caster stands still before it takes effect.
    fragile: bool = False  # Whether a hit on the caster in that time spoils it.
    by_patch: dict[str, str] = field(default_factory=dict)  # Its figures' names in `Mechanics`.
    requires: str | None = None
    ready_if: Callable[[SimUnit], object] | None = None
    suits: Callable[[SimUnit, SimUnit], object] | None = None  # The caster, then the target.
    places: UnitType | None = None

    def __post_init__(self) -> None:
        super().__init__(self.name)
        self.exclusive = self.energy > 0 and self.aim is not Aim.NOTHING

    def reach_of(self, unit: SimUnit) -> float:
        return self._figure(unit, "reach")

    def energy_for(self, unit: SimUnit) -> float:
        return self._figure(unit, "energy")

    def check(self, world: World, unit: SimUnit) -> None:
        super().check(world, unit)
        require(unit.player.has(self.requires), "TechRequirementsNotMet")
        require(unit.cooldowns.get(self.name, 0) <= world.loop, "Cooldown")
        require("RAVENSCRAMBLERMISSILE" not in unit.buffs, "Error")
        require(self.ready_if is None or self.ready_if(unit), "Error")

    def check_cost(self, unit: SimUnit) -> None:
        require(unit.energy >= self.energy_for(unit), "NotEnoughEnergy")

    def check_target(self, world: World, unit: SimUnit, target: Target) -> None:
        if self.aim is Aim.UNIT and isinstance(target, SimUnit):
            require(can_aim_at(unit, target), "MustTargetVisibleUnit")
            require(self.suits is None or self.suits(unit, target), "CantTargetThatUnit")
        elif self.places and target is not None:
            check_site(world, unit.player, self.places, snap(self.places, target))
        if target is not None and not unit.stats.speed:
            require(unit.distance(target) <= self.reach + unit.extent, "TargetIsOutOfRange")

    def issue(self, world: World, unit: SimUnit, target: Target, *, queue: bool) -> None:
        """One that needs no walk takes effect at once, and leaves the caster's orders alone."""
        if unit.stats.speed and (self.aim is not Aim.NOTHING or (queue and unit.orders)):
            super().issue(world, unit, target, queue=queue)
        else:
            self._cast(world, unit, target)

    def run(self, world: World, unit: SimUnit, order: SimOrder, dt: float) -> float | None:
        if not order.begun:
            target = order.target
            left = dt if target is None else approach(world, unit, target, self.reach_of(unit), dt)
            if left is None:
                return None
            order.begun, order.until = True, world.loop - left + loops(self.takes_s)
        if self.fragile and unit.hurt_at > order.until - loops(self.takes_s):
            return 0
        if order.until > world.loop:
            return None
        self.check(world, unit)
        self.check_cost(unit)
        self.check_target(world, unit, order.target)
        made = self._cast(world, unit, order.target)
        order.site = made if isinstance(made, SimUnit) else None
        return min(dt, world.loop - order.until)

    def _figure(self, unit: SimUnit, name: str) -> float:
        moved = self.by_patch.get(name)
        figure: float = (
            getattr(unit.player.patch.mechanics, moved) if moved else getattr(self, name)
        )
        return figure

    def _cast(self, world: World, unit: SimUnit, target: Target) -> object:
        unit.energy -= self.energy_for(unit)
        if self.cooldown_s and "cooldown" not in unit.player.cheats:
            unit.cooldowns[self.name] = world.loop + loops(self.cooldown_s)
        aimed = target or unit
        place = Point(aimed.x, aimed.y)
        return self.effect(Cast(world, unit, aimed if isinstance(aimed, SimUnit) else unit, place))


@dataclass(kw_only=True, eq=False)
class Channel(Spell):
    """The caster does nothing else while it holds the unit that its effect returns."""

    lasts_s: float
    release: Callable[[World, SimUnit, bool], None]  # With whether it was held to the end.

    def run(self, world: World, unit: SimUnit, order: SimOrder, dt: float) -> float | None:
        if order.site is None:
            if super().run(world, unit, order, dt) is None:
                return None
            order.until += loops(self.lasts_s)
        if not (order.site and order.site.alive):
            return dt
        if order.until > world.loop:
            return None
        self.release(world, order.site, True)
        return 0

    def abandon(self, world: World, unit: SimUnit, order: SimOrder) -> None:
        if order.site and order.site.alive:
            self.release(world, order.site, False)


def friendly(caster: SimUnit, target: SimUnit) -> bool:
    return target.player is caster.player and target.ready


def hostile(caster: SimUnit, target: SimUnit) -> bool:
    return target.player is not caster.player
