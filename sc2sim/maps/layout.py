"""A map's terrain, resources and start locations."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sc2.ids.unit_typeid import UnitTypeId

from protocol.catalogue import Category, Race, UnitType
from protocol.copying import shared
from protocol.geometry import Point
from protocol.ids import GEYSER_IDS, MINERAL_IDS, USUAL_IDS
from protocol.terrain import Grid

Cell = tuple[int, int]


class Area(NamedTuple):
    left: int
    bottom: int
    right: int
    top: int


class Fixture(NamedTuple):
    """Something neutral: a resource, rocks or a tower."""

    kind: UnitType
    pos: Point
    cells: tuple[Cell, ...]
    solid: bool = True  # Otherwise it can be walked over, but not built on.

    @property
    def contents(self) -> int:
        if self.kind.id in GEYSER_IDS:
            return 2250
        if self.kind.id in USUAL_IDS.walls:
            return 10
        if self.kind.id in MINERAL_IDS:
            return 900 if self.kind.name.endswith("750") else 1800
        return 0


@shared
@dataclass(frozen=True, eq=False)
class Layout:
    """Grids are indexed `[y, x]`, and show the bare ground, without its fixtures."""

    name: str
    walkable: Grid
    buildable: Grid
    heights: NDArray[np.uint8]
    playable: Area
    starts: tuple[Point, Point]
    bases: tuple[Point, ...]
    fixtures: tuple[Fixture, ...]


def rectangle(pos: Point, width: int, height: int) -> tuple[Cell, ...]:
    left, bottom = round(pos.x - width / 2), round(pos.y - height / 2)
    return tuple((left + dx, bottom + dy) for dy in range(height) for dx in range(width))


def neutral_kind(api_name: str, radius: float, health: float, armor: float = 0) -> UnitType:
    name = api_name.upper()
    return UnitType(
        id=UnitTypeId[name].value,
        name=name,
        base=name,
        api_name=api_name,
        title=api_name,
        race=Race.UNKNOWN,
        category=Category.TRANSIENT,
        health=health,
        armor=armor,
        radius=radius,
        footprint=max(1, int(2 * radius)),
        attributes=("armored", "structure"),
    )


def resource(api_name: str, pos: Point) -> Fixture:
    if UnitTypeId[api_name.upper()].value in GEYSER_IDS:
        return Fixture(neutral_kind(api_name, 1.5, 10_000), pos, rectangle(pos, 3, 3))
    return Fixture(neutral_kind(api_name, 1.125, 10_000), pos, rectangle(pos, 2, 1))
