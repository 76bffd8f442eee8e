"""One side: its units, purse, tech and knowledge."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from protocol.catalogue import Category, Race, UnitType
from protocol.geometry import Point
from protocol.snapshot import MAX_SUPPLY
from sc2sim.engine.score import SimScore
from sc2sim.engine.stats import Stats, stats_of
from sc2sim.engine.unit import SimUnit

NEUTRAL = 16
SUPPLY_DROP = 8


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
    id: int
    race: Race
    start: Point
    hall_supply_cut: int = 0  # How much less than the catalogue's a town hall provides.
    minerals: float = 50
    gas: float = 0
    supply_used: float = 0
    supply_made: int = 0
    units: dict[int, SimUnit] = field(default_factory=dict)
    halls: list[SimUnit] = field(default_factory=list)  # Those that can take in resources.
    tech: Counter[str] = field(default_factory=Counter)
    upgrades: list[str] = field(default_factory=list)
    researching: set[str] = field(default_factory=set)
    cheats: set[str] = field(default_factory=set)
    score: SimScore = field(default_factory=SimScore)
    crews: Counter[SimUnit] = field(default_factory=Counter)  # Workers on each resource,
    crews_counted: int = -1  # as of this slice.

    in_sight: list[SimUnit] = field(default_factory=list)  # Enemies, detected or merely shimmering.
    remembered: dict[int, RememberedStructure] = field(default_factory=dict)

    # News, which whoever plays this side takes away.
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
            self._stats[kind.name] = stats_of(kind, self.upgrades)
        return self._stats[kind.name]

    def learn(self, upgrade: str) -> None:
        self.upgrades.append(upgrade)
        self._stats.clear()
        for unit in self.units.values():
            stats = self.stats(unit.kind)
            unit.health += stats.health - unit.stats.health
            unit.stats = stats

    def count(self, unit: SimUnit, sign: int) -> None:
        """Add what a unit uses and provides to the books, or with -1 take it off."""
        kind = unit.kind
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
