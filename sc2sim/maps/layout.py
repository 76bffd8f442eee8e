"""A map's terrain, resources and start locations."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from protocol.catalogue import UnitType
from protocol.copying import shared
from protocol.geometry import Point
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
    contents: int = 0
    invulnerable: bool = False


@shared
@dataclass(frozen=True, eq=False)
class Layout:
    """Grids are indexed `[y, x]`, and show the bare ground, without its fixtures."""

    name: str
    walkable: Grid
    buildable: Grid
    heights: NDArray[np.uint8]
    playable: Area
    starts: tuple[Point, ...]
    bases: tuple[Point, ...]
    fixtures: tuple[Fixture, ...]

    def starts_for(self, seed: int) -> tuple[Point, Point]:
        """Of the two players. Seeds in a row go through every pair."""
        others = list(self.starts)
        turn, first = divmod(seed, len(others))
        return others.pop(first), others[turn % len(others)]

    def starts_but(self, own: Point) -> list[Point]:
        """Where an enemy may have started, which is all that the game tells a player."""
        return [start for start in self.starts if start != own]


def rectangle(pos: Point, width: int, height: int) -> tuple[Cell, ...]:
    left, bottom = round(pos.x - width / 2), round(pos.y - height / 2)
    return tuple((left + dx, bottom + dy) for dy in range(height) for dx in range(width))
