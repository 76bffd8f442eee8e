"""The base class of spells: caster, target, range and cost."""

from collections.abc import Callable
from dataclasses import dataclass, field
from math import inf

from protocol.catalogue import Mechanics, UnitType
from protocol.clock import loops, seconds
from protocol.geometry import Point
from sc2sim.engine.ability_info import Aim
from sc2sim.engine.buffs import DISABLING, put_on
from sc2sim.engine.entities import SimOrder, SimUnit, Target
from sc2sim.engine.movement import approach
from sc2sim.engine.orders import Ability, RefusalError, require
from sc2sim.engine.placement import check_site, snap
from sc2sim.engine.targeting import can_aim_at
from sc2sim.engine.world import World, Zone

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

    def buff(self, unit: SimUnit, name: str, lasts_s: float) -> None:
        put_on(unit, name, self.world.loop, loops(lasts_s) if lasts_s < inf else inf)

    def hang(
        self,
        radius: float,
        delay_s: float,
        strike: Callable[[World, Zone], None] | None,
        shown_as: str | None = None,
    ) -> Zone:
        """Leave something over the place, to strike after a delay."""
        due = self.world.loop + loops(delay_s)
        zone = Zone(self.caster.player, self.place, radius, due, shown_as, strike)
        zone.caster, zone.victim = self.caster, self.target
        self.world.zones.append(zone)
        return zone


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
    shared: bool = False  # Whether all the player's casters wait out the one cooldown.
    in_passing: bool = False  # Whether it is cast at once, leaving the caster's orders alone.
    binding: bool = False  # Whether, once begun, it outlasts a new order.
    takes_s: float = 0  # For which the caster stands still before it takes effect.
    fragile: bool = False  # Whether a hit on the caster in that time spoils it.
    by_patch: dict[str, str] = field(default_factory=dict)  # Its figures' names in `Mechanics`.
    in_patch: Callable[[Mechanics], object] | None = None  # If only some patches have it.
    requires: str | None = None
    cancel: str | None = None  # The ability that ends it early.
    ready_if: Callable[[SimUnit], object] | None = None
    suits: Callable[[SimUnit, SimUnit], object] | None = None  # The caster, then the target.
    places: UnitType | None = None
    exclusive: bool = False

    def __post_init__(self) -> None:
        super().__init__(self.name)
        self.exclusive |= self.energy > 0 and self.aim is not Aim.NOTHING
        self.channelled = bool(self.takes_s) and not self.binding

    def reach_of(self, unit: SimUnit) -> float:
        return self._figure(unit, "reach")

    def energy_for(self, unit: SimUnit) -> float:
        return self._figure(unit, "energy")

    def check(self, world: World, unit: SimUnit) -> None:
        super().check(world, unit)
        require(self.in_patch is None or self.in_patch(world.patch.mechanics), "NotSupported")
        require(unit.player.has(self.requires), "TechRequirementsNotMet")
        require(self._cooldowns(unit).get(self.name, 0) <= world.loop, "Cooldown")
        require(DISABLING.isdisjoint(unit.buffs), "Error")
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
        walks = self.aim is not Aim.NOTHING and not self.in_passing
        if self.takes_s or (unit.stats.speed and (walks or (queue and unit.orders))):
            super().issue(world, unit, target, queue=queue)
        else:
            self._cast(world, unit, target)

    def try_at_once(self, world: World, unit: SimUnit, target: Target = None) -> bool:
        """Cast it from where the unit stands, if the rules allow. Returns whether they did."""
        try:
            self._check_and_cast(world, unit, target)
        except RefusalError:
            return False
        return True

    def binds(self, *, begun: bool) -> bool:
        return begun and self.binding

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
        made = self._check_and_cast(world, unit, order.target)
        order.site = made if isinstance(made, SimUnit) else None
        return min(dt, world.loop - order.until)

    def _figure(self, unit: SimUnit, name: str) -> float:
        moved = self.by_patch.get(name)
        figure: float = (
            getattr(unit.player.patch.mechanics, moved) if moved else getattr(self, name)
        )
        return figure

    def _cooldowns(self, unit: SimUnit) -> dict[str, float]:
        return unit.player.cooldowns if self.shared else unit.cooldowns

    def _check_and_cast(self, world: World, unit: SimUnit, target: Target) -> object:
        self.check(world, unit)
        self.check_cost(unit)
        self.check_target(world, unit, target)
        return self._cast(world, unit, target)

    def _cast(self, world: World, unit: SimUnit, target: Target) -> object:
        unit.energy -= self.energy_for(unit)
        if "cooldown" not in unit.player.cheats and (wait := self._figure(unit, "cooldown_s")):
            self._cooldowns(unit)[self.name] = world.loop + loops(wait)
        aimed = target or unit
        place = Point(aimed.x, aimed.y)
        return self.effect(Cast(world, unit, aimed if isinstance(aimed, SimUnit) else unit, place))


@dataclass(kw_only=True, eq=False)
class Channel(Spell):
    """The caster does nothing else while it holds the unit that its effect returns."""

    lasts_s: float
    leash: float = inf  # How far from the caster that unit may get.
    # What it does while it lasts, between two moments: seconds from its start.
    drain: Callable[[World, SimUnit, SimUnit, float, float], None] | None = None
    release: Callable[[World, SimUnit, bool], None] | None = None  # With whether it ran its course.

    def __post_init__(self) -> None:
        super().__post_init__()
        self.channelled = True

    def run(self, world: World, unit: SimUnit, order: SimOrder, dt: float) -> float | None:
        """`order.until` is when it was cast."""
        if order.site is None and super().run(world, unit, order, dt) is None:
            return None
        held, elapsed = order.site, world.loop - order.until
        if not (held and held.alive):
            return dt
        lasts = loops(self.lasts_s) if self.lasts_s < inf else inf
        broken = unit.gap(held) > self.leash or not DISABLING.isdisjoint(unit.buffs)
        if self.drain and not broken:
            self.drain(
                world, unit, held, seconds(max(0, elapsed - dt)), seconds(min(elapsed, lasts))
            )
        if elapsed < lasts and not broken:
            return None
        if self.release:
            self.release(world, held, not broken)
        return 0

    def abandon(self, world: World, unit: SimUnit, order: SimOrder) -> None:
        if self.release and order.site and order.site.alive:
            self.release(world, order.site, False)


class CancelSpell(Ability):
    """It ends one spell that the unit has begun."""

    def __init__(self, name: str, spell: Spell) -> None:
        super().__init__(name)
        self._spell = spell

    def check(self, world: World, unit: SimUnit) -> None:
        begun = unit.orders and unit.orders[0].ability is self._spell and unit.orders[0].begun
        require(begun, "CantFindCancelOrder")

    def issue(self, world: World, unit: SimUnit, target: Target, *, queue: bool) -> None:
        unit.cancel(unit.orders[0])


def friendly(caster: SimUnit, target: SimUnit) -> bool:
    return target.player is caster.player and target.ready


def hostile(caster: SimUnit, target: SimUnit) -> bool:
    return target.player is not caster.player
