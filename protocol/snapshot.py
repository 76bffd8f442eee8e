"""One player's view of the game at one loop."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from enum import StrEnum
from functools import cached_property
from typing import ClassVar, Self

from msgspec import Struct
from msgspec.structs import replace

from protocol.catalogue import MADE_WITH, UNITS, UNKNOWN, Category, UnitType
from protocol.geometry import Point
from protocol.message import GameMessage

MAX_SUPPLY = 200
_COUNTED_AS = {name: (kind.base, *kind.counts_as) for name, kind in UNITS.items()}


class Unknowable(StrEnum):
    """What a snapshot's source cannot tell. Whatever depends on it stays silent."""

    UNIT_POSITIONS = "unit_positions"  # Structures always have a true position.
    ORDERS = "orders"
    HEALTH = "health"
    ENERGY = "energy"
    VISION = "vision"  # `enemy` is then all that the opponent has, seen or not.
    RESOURCES = "resources"  # What is left in the ground, and who mines where.


class Order(Struct, frozen=True, gc=False):
    """`ability` is a burnysc2 name: the generic one (ATTACK) unless it makes something."""

    ability: str
    target: Point | int | None = None
    progress: float = 0

    @property
    def product(self) -> str | None:
        return MADE_WITH.get(self.ability)


class Unit(Struct, frozen=True, gc=False, omit_defaults=True):
    tag: int
    kind: str
    pos: Point
    health: float = 0
    shields: float = 0
    energy: float = 0
    progress: float = 1
    orders: tuple[Order, ...] = ()
    buffs: tuple[str, ...] = ()
    cooldown: float = 0  # Loops until it can fire again.
    harvesters: int = 0
    ideal_harvesters: int = 0
    powered: bool = True
    fogged: bool = False  # A structure as it was last seen.
    hidden: bool = False  # Cloaked or burrowed, and not detected: it cannot be attacked.
    hallucination: bool = False

    @property
    def type(self) -> UnitType:
        return UNITS[self.kind]

    @property
    def ready(self) -> bool:
        return self.progress >= 1


class Resource(Struct, frozen=True, gc=False):
    """A mineral field or a geyser. Its tag changes when it comes out of the fog."""

    tag: int
    pos: Point
    geyser: bool
    remaining: int | None  # Unknown under fog.


class Score(Struct, frozen=True, gc=False):
    """Incomes are per minute; the rest are totals of minerals plus gas."""

    mineral_income: float = 0
    gas_income: float = 0
    collected: float = 0
    killed: float = 0
    lost: float = 0


class Refusal(Struct, frozen=True, gc=False):
    """An order that the game would not carry out. `reason` is its word: NotEnoughMinerals."""

    unit: int
    ability: str
    target: Point | int | None
    reason: str


class Snapshot(GameMessage, frozen=True, dict=True):
    """Every actor asks much the same of it, so its units are counted and sorted only once."""

    latest_only: ClassVar[bool] = True

    loop: int
    minerals: int = 0
    gas: int = 0
    supply_used: float = 0
    supply_cap: int = 0
    workers: int = 0  # With those inside gas buildings, whom `own` leaves out.
    own: tuple[Unit, ...] = ()
    enemy: tuple[Unit, ...] = ()
    resources: tuple[Resource, ...] = ()
    upgrades: tuple[str, ...] = ()
    dead: tuple[int, ...] = ()  # Tags of either side that died since the last snapshot.
    score: Score = Score()
    unknowable: tuple[Unknowable, ...] = ()
    refused: tuple[Refusal, ...] = ()  # Since the last snapshot.
    supply_costs: dict[str, float] = {}  # Where this game's patch differs from the catalogue.
    # Those of `dead` of which there is later news than the last snapshot that was read.
    dead_own: tuple[Unit, ...] = ()
    dead_enemy: tuple[Unit, ...] = ()

    def replacing(self, older: Self) -> Self:
        """With the deaths and refusals of an older snapshot that goes unread."""
        dead = set(self.dead)
        return replace(
            self,
            dead=tuple(dict.fromkeys(older.dead + self.dead)),
            refused=older.refused + self.refused,
            dead_own=(*older.dead_own, *(u for u in older.own if u.tag in dead), *self.dead_own),
            dead_enemy=(
                *older.dead_enemy,
                *(u for u in older.enemy if u.tag in dead),
                *self.dead_enemy,
            ),
        )

    @property
    def supply_left(self) -> float:
        return self.supply_cap - self.supply_used

    @property
    def supply_blocked(self) -> bool:
        return 0 < self.supply_cap < MAX_SUPPLY and self.supply_left < 1

    @cached_property
    def army_supply(self) -> float:
        costs, army = self.supply_costs, self.ours(Category.ARMY)
        return sum([costs.get(unit.kind, UNITS[unit.kind].supply) for unit in army])

    def knows(self, fact: Unknowable) -> bool:
        return fact not in self.unknowable

    def ours(self, category: Category) -> list[Unit]:
        return list(self._index.by_category.get(category, ()))

    def structures(self) -> list[Unit]:
        """Ours, finished or not."""
        return list(self._index.structures)

    def tech(self) -> set[str]:
        """All that is finished and can meet a requirement: see `catalogue.missing_for`."""
        return set(self._tech)

    def started(self) -> Counter[str]:
        """How many of each product are finished, under way or ordered."""
        return Counter(self._started)

    @cached_property
    def real(self) -> tuple[Unit, ...]:
        """`own`, less hallucinations."""
        return tuple([unit for unit in self.own if not unit.hallucination])

    @cached_property
    def kinds(self) -> Mapping[str, int]:
        """How many real units we have in each form, finished or not."""
        return Counter([unit.kind for unit in self.real])

    @cached_property
    def ordered(self) -> Mapping[str, int]:
        """How many of each product have been ordered, but are not yet on the map or researched."""
        counts: dict[str, int] = {}
        sites = {unit.pos for unit in self.own if unit.progress < 1}
        for order in [o for unit in self.real if unit.orders for o in unit.orders]:
            if (product := MADE_WITH.get(order.ability)) and not self._at_work_on(order, sites):
                counts[product] = counts.get(product, 0) + (2 if product == "ZERGLING" else 1)
        return counts

    @cached_property
    def _index(self) -> "_UnitIndex":
        return _UnitIndex(self.own)

    @cached_property
    def _tech(self) -> set[str]:
        finished = {unit.kind for unit in self.own if unit.progress >= 1}
        return set(self.upgrades).union(*[_COUNTED_AS[kind] for kind in finished])

    @cached_property
    def _started(self) -> dict[str, int]:
        counts = defaultdict(int, dict.fromkeys(self.upgrades, 1))
        for kind, number in self.kinds.items():
            for name in _COUNTED_AS[kind]:
                counts[name] += number
        for product, number in self.ordered.items():
            counts[product] += number
        return counts

    def _at_work_on(self, order: Order, sites: set[Point]) -> bool:
        """Terran builders keep their order while the structure, already counted, goes up."""
        if isinstance(order.target, int):
            targets: tuple[Unit | Resource, ...] = (*self.own, *self.resources)
            return any(each.tag == order.target and each.pos in sites for each in targets)
        if order.target is None:
            return UNITS.get(order.product or "", UNKNOWN).category is Category.ADDON
        return order.target in sites


class _UnitIndex:
    """One side's units, less hallucinations, sorted in a single pass."""

    def __init__(self, units: tuple[Unit, ...]) -> None:
        self.by_category: defaultdict[Category, list[Unit]] = defaultdict(list)
        self.structures: list[Unit] = []
        for unit in units:
            if not unit.hallucination:
                kind = UNITS[unit.kind]
                self.by_category[kind.category].append(unit)
                if kind.footprint:
                    self.structures.append(unit)
