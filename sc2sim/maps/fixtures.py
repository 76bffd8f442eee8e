"""The neutral things on a map. The API gives only a radius, so shapes are judged by name."""

import re

from sc2.ids.unit_typeid import UnitTypeId

from protocol.catalogue import Category, Race, UnitType
from protocol.geometry import Point
from protocol.ids import GEYSER_IDS, USUAL_IDS
from sc2sim.maps.layout import Cell, Fixture, rectangle

ROCK_LIFE, ROCK_ARMOR = 2000, 3
INDESTRUCTIBLE = 10_000  # The life that the game shows for such things.
BANK = (4, 12)  # Across and along the longest rocks.
DIAGONAL_BANK = (3, 7)  # The greatest difference, and the greatest sum, of a cell's offsets.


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


def resource(api_name: str, pos: Point, contents: int = 0) -> Fixture:
    """With no `contents`, it holds what is usual for its kind."""
    number = UnitTypeId[api_name.upper()].value
    if number in GEYSER_IDS:
        kind = neutral_kind(api_name, 1.5, INDESTRUCTIBLE)
        return Fixture(kind, pos, rectangle(pos, 3, 3), contents=contents or 2250)
    usual = 10 if number in USUAL_IDS.walls else 900 if api_name.endswith("750") else 1800
    kind = neutral_kind(api_name, 1.125, INDESTRUCTIBLE)
    return Fixture(kind, pos, rectangle(pos, 2, 1), contents=contents or usual)


def tower(pos: Point) -> Fixture:
    kind = neutral_kind("XelNagaTower", 1.125, 400)
    return Fixture(kind, pos, rectangle(pos, 2, 2), invulnerable=True)


def rocks(pos: Point) -> Fixture:
    """The commonest kind, which is six cells across."""
    kind = neutral_kind("DestructibleRockEx16x6", 3.1875, ROCK_LIFE, ROCK_ARMOR)
    return Fixture(kind, pos, cells_of_rocks(kind.name, pos))


def cells_of_rocks(name: str, pos: Point) -> tuple[Cell, ...]:
    """There are none for a name that tells no shape."""
    if name.endswith(("HUGEBLUR", "HUGEULBR")):
        slope, (across, along) = 1 if name.endswith("BLUR") else -1, DIAGONAL_BANK
        return tuple(
            cell
            for cell, dx, dy in _offsets(pos, *[max(BANK)] * 2)
            if abs(dx - slope * dy) <= across and abs(dx + slope * dy) <= along
        )
    if size := re.search(r"([2-6])X([2-6])", name):
        width, height = int(size[1]), int(size[2])
    elif name.endswith(("VERTICALHUGE", "HORIZONTALHUGE")):
        width, height = BANK
    else:
        return ()
    if "HORIZONTAL" in name:
        width, height = height, width
    if width == height == 6:  # It has no corners.
        return tuple(cell for cell, dx, dy in _offsets(pos, 6, 6) if abs(dx) + abs(dy) < 5)
    return rectangle(pos, width, height)


def _offsets(pos: Point, width: int, height: int) -> list[tuple[Cell, float, float]]:
    return [((x, y), x + 0.5 - pos.x, y + 0.5 - pos.y) for x, y in rectangle(pos, width, height)]
