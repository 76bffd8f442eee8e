"""The map as it is at the start of a game: its grids, and where bases can stand."""

from collections.abc import Sequence
from itertools import repeat
from math import dist
from typing import Self

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from protocol.geometry import Point, centre

Grid = NDArray[np.bool_]

BASE_SPREAD = 8.5  # No resource of a base is further than this from its nearest neighbour.
FEWEST_RESOURCES = 6  # Smaller groups are walls of minerals.
MOST_RESOURCES = 12  # Larger groups have such a wall in them.
FIELDS_AT_A_BASE = 8


class Terrain(Struct, frozen=True):
    """Grids are stored as the API sends them, and read as arrays indexed `[y, x]`."""

    width: int
    height: int
    pathing: bytes
    placement: bytes
    heights: bytes

    @classmethod
    def of(cls, pathable: Grid, buildable: Grid, elevation: NDArray[np.uint8]) -> Self:
        height, width = elevation.shape
        pathing, placement = np.packbits(pathable).tobytes(), np.packbits(buildable).tobytes()
        return cls(width, height, pathing, placement, elevation.tobytes())

    def pathable(self) -> Grid:
        return self._unpack(self.pathing)

    def buildable(self) -> Grid:
        return self._unpack(self.placement)

    def elevation(self) -> NDArray[np.uint8]:
        return np.frombuffer(self.heights, np.uint8).reshape(self.height, self.width)

    def _unpack(self, bits: bytes) -> Grid:
        cells = np.unpackbits(np.frombuffer(bits, np.uint8), count=self.width * self.height)
        return cells.reshape(self.height, self.width).astype(np.bool_)


def find_bases(
    terrain: Terrain, minerals: Sequence[Point], geysers: Sequence[Point]
) -> tuple[Point, ...]:
    """Where a town hall belongs at each group of resources."""
    buildable = terrain.buildable()
    groups = _groups(sorted([*minerals, *geysers]), terrain.elevation())
    sites = (
        _townhall_site(group, geysers, buildable)
        for group in (_without_wall(each, geysers) for each in groups)
        if len(group) >= FEWEST_RESOURCES
    )
    return tuple(sorted(site for site in sites if site))


def too_near_for_townhall(site: Point, resource: Point, *, geyser: bool) -> bool:
    """The game keeps three cells clear around a town hall, less the very corners.

    A geyser's corners are round: ladder maps put some five cells across and six along.
    """
    across = abs(site.x - resource.x) - (4 if geyser else 3.5)
    along = abs(site.y - resource.y) - (4 if geyser else 3)
    return across < 3 and along < 3 and across + along < (3 if geyser else 4)


def _groups(resources: list[Point], elevation: NDArray[np.uint8]) -> list[list[Point]]:
    def together(a: Point, b: Point) -> bool:
        if dist(a, b) > BASE_SPREAD:
            return False
        rise = int(elevation[int(a.y), int(a.x)]) - int(elevation[int(b.y), int(b.x)])
        return abs(rise) <= 10

    groups = []
    while resources:
        group = [resources.pop()]
        for member in group:
            near = [other for other in resources if together(member, other)]
            resources = [other for other in resources if other not in near]
            group += near
        groups.append(group)
    return groups


def _without_wall(group: list[Point], geysers: Sequence[Point]) -> list[Point]:
    """Some walls are of the same kind of field as a base, and only their place gives them away."""
    gas = [each for each in group if each in geysers]
    if len(group) <= MOST_RESOURCES or len(gas) > 2:
        return group
    fields = sorted(set(group) - set(gas), key=centre(gas).distance) if gas else []
    return gas + fields[:FIELDS_AT_A_BASE]


def _townhall_site(group: list[Point], geysers: Sequence[Point], buildable: Grid) -> Point | None:
    middle, resources = centre(group), [(each, each in geysers) for each in group]
    nearby = (
        Point(int(middle.x) + dx + 0.5, int(middle.y) + dy + 0.5)
        for dx in range(-9, 10)
        for dy in range(-9, 10)
    )
    for site in sorted(nearby, key=lambda site: sum(map(dist, repeat(site), group))):
        x, y = int(site.x), int(site.y)
        crowded = any(too_near_for_townhall(site, at, geyser=geyser) for at, geyser in resources)
        if not crowded and buildable[y - 2 : y + 3, x - 2 : x + 3].sum() == 25:
            return site
    return None
