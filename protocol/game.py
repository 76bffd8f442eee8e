"""How a game starts and ends."""

from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct

from protocol.catalogue import PRODUCTS, Race
from protocol.geometry import Point
from protocol.message import GameMessage
from protocol.terrain import Terrain


class Result(StrEnum):
    VICTORY = "victory"
    DEFEAT = "defeat"
    TIE = "tie"
    UNKNOWN = "unknown"


class Price(NamedTuple):
    minerals: int
    gas: int


class Map(Struct, frozen=True):
    name: str
    start: Point
    enemy_starts: tuple[Point, ...]
    bases: tuple[Point, ...] = ()
    terrain: Terrain | None = None  # A replay has none.


class GameStarted(GameMessage, frozen=True):
    race: Race
    enemy_race: Race  # Unknown for a random opponent: `Intel` names it once it is seen.
    map: Map
    prices: dict[str, Price] = {}  # Where this game's patch differs from the catalogue.

    def price(self, name: str) -> Price:
        product = PRODUCTS[name]
        return self.prices.get(name) or Price(product.minerals, product.gas)


class GameEnded(GameMessage, frozen=True):
    result: Result
    loop: int
