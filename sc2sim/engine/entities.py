"""Units, their orders and their players. They refer to each other."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import hypot, inf
from typing import NamedTuple

from protocol.catalogue import DEFAULT_PATCH, Category, Patch, Race, UnitType
from protocol.geometry import Point
from protocol.snapshot import MAX_SUPPLY
from sc2sim.engine.ability_info import AbilityInfo
from sc2sim.engine.discs import Disc
from sc2sim.engine.paths import Route
from sc2sim.engine.score import SimScore
from sc2sim.engine.stats import PHASED, Stats, stats_of
from sc2sim.engine.weapons import WeaponStats

HALF_DIAGONAL = 0.71
ALWAYS_CLOAKED = ("DARKTEMPLAR", "OBSERVER")
NEUTRAL = 16
SUPPLY_DROP = 8


@dataclass(slots=True, eq=False, repr=False)
class SimUnit:
    """One unit, structure or resource."""

    tag: int
    kind: UnitType
    stats: Stats
    player: SimPlayer
    x: float
    y: float
    health: float
    shields: float
    energy: float
    progress: float = 1
    growth: float = 0  # Progress a loop, for what finishes by itself.
    alive: bool = True
    born: int = 0
    expires: float = inf
    orders: list[SimOrder] = field(default_factory=list)
    buffs: dict[str, float] = field(default_factory=dict)  # The loop at which each ends.
    timer: tuple[str, float] | None = None  # The last buff to be shown with a bar, and its length.
    cooldowns: dict[str, float] = field(default_factory=dict)
    toggled: frozenset[str] = frozenset()  # The abilities whose autocast has been switched over.
    hallucination: bool = False
    invulnerable: bool = False

    extent: float = 0  # How far out from its centre it can be touched.
    cells: tuple[int, ...] = ()
    route: Route | None = None
    facing: float = 0
    firm: bool = False  # Whether it has stopped to shoot or hold, and makes way for nobody.
    swerve: int = 0  # The side on which it is going round bodies: 1, -1, or 0 if none.
    elbow_room: float = 0  # How much further than it must it keeps from its friends.
    inside: SimUnit | None = None
    passengers: tuple[SimUnit, ...] = ()

    burrowed: bool = False
    cloaked: bool = False
    exposed: bool = False  # Whether the opponent can see it and aim at it.
    eye: Disc | None = None  # What is seen from it, if that cannot change.
    revealed_until: float = -inf
    fires_at: float = 0  # When it can begin its next attack.
    strikes_at: float = 0  # When the attack that it has begun will be made; 0 if there is none.
    dies_at: float = inf  # When the shot that kills it lands.
    barrier: float = 0  # What an Immortal's can still absorb.
    zone: Point | None = None  # The centre of what a sieged Liberator covers.
    hurt_at: float = -inf
    engaged: SimUnit | None = None  # What it is shooting at, or healing.
    seeks_heal_target_at: float = 0
    healer: SimUnit | None = None  # The last Medivac to heal it.
    nearby: Sequence[SimUnit] = ()  # The nearest that it can shoot at, found afresh each slice.

    powered: bool = True
    worked_at: int = 0  # When an SCV last added to it.
    addon: SimUnit | None = None
    host: SimUnit | None = None  # An add-on's, an Interceptor's or a shade's.
    rally: SimUnit | Point | None = None
    worker_rally: SimUnit | Point | None = None

    brood: Sequence[SimUnit] = ()  # Its larvae, its shade, or its Interceptors in the air.
    docked: int = 4  # The Interceptors inside it.

    drone: SimUnit | None = None  # The one that an unfinished structure was.
    hatchery: SimUnit | None = None  # A larva's, or an egg's.
    larva_due: float = 0  # 0 while the clock for the next stands still.
    injects: int = 0  # The one under way, and those that wait behind it.

    contents: int = 0  # What a mineral field or a geyser holds.
    gas_building: SimUnit | None = None  # A geyser's.
    geyser: SimUnit | None = None  # A gas building's.
    free_at: float = 0  # When a field or a gas building can take its next worker.

    source: SimUnit | None = None  # Where a worker last harvested.
    carried: int = 0
    carried_resource: str = "minerals"  # Or vespene.
    sets_off_at: float = 0  # When a worker starts for home with it.

    def __repr__(self) -> str:
        return f"<{self.kind.name} of player {self.player.id} at ({self.x:.1f}, {self.y:.1f})>"

    @property
    def pos(self) -> Point:
        return Point(self.x, self.y)

    @property
    def ready(self) -> bool:
        return self.progress >= 1

    @property
    def counts(self) -> bool:
        """Whether it is part of its player's supply, tech and score."""
        return not self.hallucination and self.kind.name not in PHASED

    def distance(self, other: SimUnit | Point) -> float:
        return hypot(self.x - other.x, self.y - other.y)

    def gap(self, other: SimUnit) -> float:
        """From edge to edge, as weapon ranges are measured."""
        return hypot(self.x - other.x, self.y - other.y) - self.extent - other.extent

    def weapon_stats_against(self, target: SimUnit) -> WeaponStats | None:
        if target.kind.flying:
            return self.stats.air
        if not target.kind.tall:
            return self.stats.ground
        armor = target.stats.shield_level if target.shields else target.stats.armor
        return max(
            filter(None, (self.stats.ground, self.stats.air)),
            key=lambda arms: (arms.damage_to(target.kind) - armor) * arms.attacks,
            default=None,
        )

    def cancel(self, order: SimOrder) -> None:
        self.orders.remove(order)
        order.ability.abandon(order.world, self, order)

    def drop_orders(self, *, spare: SimOrder | None = None) -> None:
        for order in list(self.orders):
            if order is not spare and not order.ability.binds(begun=order.begun):
                self.cancel(order)
        self.engaged = None

    def take_form(self, kind: UnitType) -> None:
        """Keeps the share of its life that it has left."""
        stats = self.player.stats(kind)
        self.health *= stats.health / self.stats.health
        self.kind, self.stats = kind, stats
        self.route = self.zone = self.eye = None
        self.shields, self.energy = min(self.shields, kind.shields), min(self.energy, kind.energy)
        self.burrowed = "BURROWED" in kind.name
        self.cloaked = self.burrowed or kind.base in ALWAYS_CLOAKED
        self.invulnerable = kind.name in PHASED
        self.extent = max(kind.radius, kind.footprint * HALF_DIAGONAL if self.rooted else 0)

    @property
    def rooted(self) -> bool:
        """Whether it is a structure that stands on the ground."""
        return self.kind.footprint > 0 and not self.kind.speed


Target = SimUnit | Point | None


@dataclass(slots=True, eq=False)
class SimOrder:
    """An ability in use. `Ability.order` makes one."""

    ability: AbilityInfo
    world: object  # To be handed back to the ability.
    target: Target = None
    progress: float = 0
    begun: bool = False
    until: float = 0
    waits_until: float = 0  # It has nothing to do in a slice that ends before this.
    worked_at: int = 0  # When it last had its turn as a Reactor's second.
    site: SimUnit | None = None  # The structure that it is putting up, or what it holds.
    direct: bool = False  # Whether a worker goes straight there, past whatever is in the way,
    brakes: bool = False  # and whether it has come far enough to have to slow down.


class Shot(NamedTuple):
    """A missile in the air."""

    lands_at: float
    attacker: SimUnit
    arms: WeaponStats
    target: SimUnit


class RememberedStructure(NamedTuple):
    """An enemy structure as it was last seen."""

    tag: int
    kind: UnitType
    pos: Point
    progress: float
    cells: tuple[int, ...]


class Failure(NamedTuple):
    """An order that was accepted, and could not be carried out later."""

    unit: int
    ability: int
    result: int


@dataclass(eq=False, repr=False)
class SimPlayer:
    """One side: its units, resources, tech and what it has seen."""

    id: int
    race: Race
    start: Point
    hall_supply_cut: int = 0  # How much less than the catalogue's a town hall provides.
    patch: Patch = DEFAULT_PATCH
    detects_all: bool = False
    minerals: float = 50
    gas: float = 0
    supply_used: float = 0
    supply_made: int = 0
    units: dict[int, SimUnit] = field(default_factory=dict)
    halls: list[SimUnit] = field(default_factory=list)  # Those that can take in resources.
    tech: Counter[str] = field(default_factory=Counter)
    upgrades: list[str] = field(default_factory=list)
    researching: set[str] = field(default_factory=set)
    cooldowns: dict[str, float] = field(default_factory=dict)  # Those that all its casters share.
    autocasts: bool = False  # Whether it has ever switched on an autocast that starts off.
    cheats: set[str] = field(default_factory=set)
    score: SimScore = field(default_factory=SimScore)
    hurt_in: int = 0  # The last slice in which any of its units was short of life.
    miners_on: Counter[SimUnit] = field(default_factory=Counter)  # Workers on each resource,
    miners_counted_at: int = -1  # as of this slice.

    in_sight: list[SimUnit] = field(default_factory=list)  # Enemies, even cloaked and undetected.
    fighting: list[SimUnit] = field(default_factory=list)  # Its units that have any `nearby`.
    remembered: dict[int, RememberedStructure] = field(default_factory=dict)

    # Events, cleared by whoever plays this side once they are read.
    deaths: list[int] = field(default_factory=list)
    failures: list[Failure] = field(default_factory=list)
    alerts: list[str] = field(default_factory=list)

    _stats: dict[str, Stats] = field(default_factory=dict)

    @property
    def supply_cap(self) -> int:
        return min(self.supply_made, MAX_SUPPLY)

    def can_feed(self, supply: float) -> bool:
        return supply <= 0 or self.supply_used + supply <= self.supply_cap or "food" in self.cheats

    def has(self, name: str | None) -> bool:
        """Whether a requirement, a structure or an upgrade, is met."""
        if name is None or "tech_tree" in self.cheats:
            return True
        return self.tech[name] > 0 or name in self.upgrades

    def stats(self, kind: UnitType) -> Stats:
        if kind.name not in self._stats:
            self._stats[kind.name] = stats_of(self.patch, kind, self.upgrades)
        return self._stats[kind.name]

    def learn(self, upgrade: str) -> None:
        self.upgrades.append(upgrade)
        self._stats.clear()
        for unit in self.units.values():
            if "NEURALPARASITE" not in unit.buffs:  # It keeps its own side's upgrades.
                stats = self.stats(unit.kind)
                unit.health += stats.health - unit.stats.health
                unit.stats = stats

    def count(self, unit: SimUnit, sign: int) -> None:
        """Add a unit's supply and tech to the player's totals, or with -1 subtract them."""
        kind = unit.kind
        if not unit.counts:
            return
        self.supply_used += sign * kind.supply
        if not unit.ready:
            return
        supply = kind.supply_provided + SUPPLY_DROP * ("SUPPLYDROP" in unit.buffs)
        if kind.category is Category.TOWNHALL:
            supply -= self.hall_supply_cut
            if unit.rooted:
                (self.halls.append if sign > 0 else self.halls.remove)(unit)
        self.supply_made += sign * supply
        for name in (kind.base, *kind.counts_as):
            self.tech[name] += sign
