"""How a game starts and ends."""

from collections.abc import Mapping
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple, Self

from msgspec import Struct

from protocol.catalogue import PRODUCTS, UNITS, Product, Race, UnitType
from protocol.geometry import Point
from protocol.message import GameMessage
from protocol.roles import BUILT_IN_ROLES, RoleSpec
from protocol.terrain import Terrain


class Result(StrEnum):
    VICTORY = "victory"
    DEFEAT = "defeat"
    TIE = "tie"
    UNKNOWN = "unknown"


class Price(NamedTuple):
    minerals: int
    gas: int


class Figures(NamedTuple):
    """What a patch can change about a product, besides its price."""

    build_loops: int
    supply: float = 0
    supply_provided: int = 0

    @classmethod
    def usual(cls, product: Product) -> Self:
        if isinstance(product, UnitType):
            return cls(product.build_loops, product.supply, product.supply_provided)
        return cls(product.build_loops)


class Map(Struct, frozen=True):
    name: str
    start: Point
    enemy_starts: tuple[Point, ...]
    bases: tuple[Point, ...] = ()
    terrain: Terrain | None = None  # A replay has none.


class GameStarted(GameMessage, frozen=True, dict=True):
    race: Race
    enemy_race: Race  # Unknown for a random opponent: `Intel` names it once it is seen.
    map: Map
    # Where this game's patch differs from the catalogue.
    prices: dict[str, Price] = {}
    changed: dict[str, Figures] = {}
    roles: tuple[RoleSpec, ...] = BUILT_IN_ROLES  # In order of precedence. The room fills it in.

    def price(self, name: str) -> Price:
        product = PRODUCTS[name]
        return self.prices.get(name) or Price(product.minerals, product.gas)

    @cached_property
    def values(self) -> Mapping[str, int]:
        """Each unit's price in minerals plus gas, with whatever it was made from."""
        return {name: u.value + self._price_rise(UNITS[u.base]) for name, u in UNITS.items()}

    def _price_rise(self, unit: UnitType) -> int:
        inherited = self._price_rise(UNITS[unit.made_by[0]]) if unit.morph else 0
        return inherited + sum(self.price(unit.name)) - unit.minerals - unit.gas

    def figures(self, name: str) -> Figures:
        return self.changed.get(name) or Figures.usual(PRODUCTS[name])


class GameEnded(GameMessage, frozen=True):
    result: Result
    loop: int
