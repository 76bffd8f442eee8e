"""One unit, structure or resource."""

from __future__ import annotations

from dataclasses import dataclass, field
from math import hypot, inf
from typing import TYPE_CHECKING

from protocol.catalogue import UnitType
from protocol.geometry import Point
from sc2sim.engine.stats import Arms, Stats

if TYPE_CHECKING:
    from sc2sim.engine.orders import SimOrder
    from sc2sim.engine.paths import Route
    from sc2sim.engine.player import SimPlayer

HALF_DIAGONAL = 0.71
ALWAYS_CLOAKED = ("DARKTEMPLAR", "OBSERVER")


@dataclass(slots=True, eq=False, repr=False)
class SimUnit:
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
    cooldowns: dict[str, float] = field(default_factory=dict)

    extent: float = 0  # How far out from its centre it can be touched.
    cells: tuple[int, ...] = ()
    route: Route | None = None
    facing: float = 0
    inside: SimUnit | None = None
    passengers: tuple[SimUnit, ...] = ()

    burrowed: bool = False
    cloaked: bool = False
    exposed: bool = False  # Whether the opponent can see it and aim at it.
    revealed_until: float = -inf
    fires_at: float = 0
    hurt_at: float = -inf
    engaged: SimUnit | None = None  # What it is shooting at, or healing.
    seeks_patient_at: float = 0
    settled_at: int = -1  # The last slice that it began with a good target in range.
    prospects: list[SimUnit] | None = None  # The best targets near it, found afresh each slice.

    powered: bool = True
    worked_at: int = 0  # When an SCV last added to it.
    addon: SimUnit | None = None
    host: SimUnit | None = None  # An add-on's.
    rally: SimUnit | Point | None = None
    worker_rally: SimUnit | Point | None = None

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

    def distance(self, other: SimUnit | Point) -> float:
        return hypot(self.x - other.x, self.y - other.y)

    def gap(self, other: SimUnit) -> float:
        """From edge to edge, as weapon ranges are measured."""
        return hypot(self.x - other.x, self.y - other.y) - self.extent - other.extent

    def arms_against(self, target: SimUnit) -> Arms | None:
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

    def take_form(self, kind: UnitType) -> None:
        """Keeps the share of its life that it has left."""
        stats = self.player.stats(kind)
        self.health *= stats.health / self.stats.health
        self.kind, self.stats, self.route = kind, stats, None
        self.shields, self.energy = min(self.shields, kind.shields), min(self.energy, kind.energy)
        self.burrowed = "BURROWED" in kind.name
        self.cloaked = self.burrowed or kind.base in ALWAYS_CLOAKED
        self.extent = max(kind.radius, kind.footprint * HALF_DIAGONAL if self.rooted else 0)

    @property
    def rooted(self) -> bool:
        """Whether it is a structure that stands on the ground."""
        return self.kind.footprint > 0 and not self.kind.speed


Target = SimUnit | Point | None
