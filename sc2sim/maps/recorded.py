"""A real map, recovered from what the game sent one player at the start."""

from collections.abc import Iterator

from s2clientprotocol import data_pb2, raw_pb2
from sc2.ids.unit_typeid import UnitTypeId

from protocol.geometry import Point
from protocol.ids import GameIds
from protocol.observation import start_of
from protocol.terrain import Grid
from sc2sim.maps.fixtures import (
    INDESTRUCTIBLE,
    ROCK_LIFE,
    cells_of_rocks,
    neutral_kind,
    resource,
    tower,
)
from sc2sim.maps.layout import Area, Cell, Fixture, Layout, rectangle
from sc2sim.maps.recording import Recording

LARGEST_SIDE = 256  # As in the game's editor.
MOST_UNITS = 2000
LARGEST_RADIUS = 10
HALL_RADIUS = 2.5
PLATE_LIFE, COLLAPSIBLE_LIFE = 400, 500


def layout_of(recording: Recording) -> Layout:
    """Raises ValueError for a recording that holds no map for two players."""
    _check(recording)
    ids = GameIds(recording.data)
    seen = start_of(*recording, ids, game="").map
    if seen.terrain is None:
        raise ValueError("it holds no terrain")
    walkable, buildable = seen.terrain.pathable(), seen.terrain.buildable()
    fixtures = tuple(_fixtures(recording, ids, buildable))
    covered = [cell for fixture in fixtures for cell in fixture.cells]
    if not all(0 <= x < seen.terrain.width and 0 <= y < seen.terrain.height for x, y in covered):
        raise ValueError("something on it lies over its edge")
    for x, y in [*covered, *_under_structures(recording, buildable)]:
        walkable[y, x] = True
    area, units = recording.game_info.start_raw.playable_area, recording.observation.raw_data.units
    # Some pickles hold extra units of every kind, and so other town halls beside the first.
    own = (Point(raw.pos.x, raw.pos.y) for raw in units if raw.alliance == raw_pb2.Self)
    start = next((place for place in own if place in seen.bases), seen.start)
    return Layout(
        name=seen.name,
        walkable=walkable,
        buildable=buildable,
        heights=seen.terrain.elevation(),
        playable=Area(area.p0.x, area.p0.y, area.p1.x, area.p1.y),
        starts=(start, *seen.enemy_starts),
        bases=seen.bases,
        fixtures=fixtures,
    )


def _check(recording: Recording) -> None:
    start, units = recording.game_info.start_raw, recording.observation.raw_data.units
    players = [each.player_id for each in recording.game_info.player_info]
    if len(units) > MOST_UNITS:
        raise ValueError(f"it holds more than {MOST_UNITS:,} units")
    own = [unit.pos for unit in units if unit.alliance == raw_pb2.Self]
    if recording.observation.player_common.player_id not in players or not own:
        raise ValueError("it holds no players or no units")
    if not start.start_locations:
        raise ValueError("it holds no start location for the opponent")
    if start.pathing_grid.bits_per_pixel > 1:
        raise ValueError("its grids are in the form that the game gave up in 2019")
    width, height, area = start.map_size.x, start.map_size.y, start.playable_area
    grids = (start.pathing_grid, start.placement_grid, start.terrain_height)
    if not (
        0 <= area.p0.x < area.p1.x <= width <= LARGEST_SIDE
        and 0 <= area.p0.y < area.p1.y <= height <= LARGEST_SIDE
        and all(
            (grid.size.x, grid.size.y) == (width, height)
            and 8 * len(grid.data) // bits == width * height
            for grid, bits in zip(grids, (1, 1, 8), strict=True)
        )
    ):
        raise ValueError(f"its grids are not of one size, of at most {LARGEST_SIDE} cells a side")
    places = [(unit.pos, 0.0) for unit in units] + [(p, HALL_RADIUS) for p in start.start_locations]
    if not all(
        margin <= pos.x < width - margin and margin <= pos.y < height - margin
        for pos, margin in places
    ) or not all(0 <= unit.radius <= LARGEST_RADIUS for unit in units):
        raise ValueError("something on it lies over its edge")


def _fixtures(recording: Recording, ids: GameIds, buildable: Grid) -> Iterator[Fixture]:
    """Kinds go by name, since their numbers move from patch to patch."""
    data = {unit.unit_id: unit for unit in recording.data.units}
    for raw in recording.observation.raw_data.units:
        entry = data.get(raw.unit_type)
        if raw.alliance != raw_pb2.Neutral or entry is None:
            continue
        known, pos = entry.name.upper() in UnitTypeId.__members__, Point(raw.pos.x, raw.pos.y)
        if raw.unit_type in ids.resources:
            usual = "VespeneGeyser" if raw.unit_type in ids.geysers else "MineralField"
            contents = max(0, raw.mineral_contents + raw.vespene_contents)
            yield resource(entry.name if known else usual, pos, contents)
        elif known and data_pb2.Structure in entry.attributes:  # Critters are left out.
            yield _landmark(entry, pos, raw.radius, buildable)


def _landmark(entry: data_pb2.UnitTypeData, pos: Point, radius: float, buildable: Grid) -> Fixture:
    """Rocks under fog may be missing from the pathing grid, so their shape is not read from it."""
    name = entry.name.upper()
    if name == "XELNAGATOWER":
        return tower(pos)
    if name.startswith("UNBUILDABLE"):
        kind = neutral_kind(entry.name, radius, PLATE_LIFE, entry.armor)
        return Fixture(kind, pos, rectangle(pos, 2, 2), solid=False)
    if "ZONE" in name or "SHRINE" in name:
        return Fixture(neutral_kind(entry.name, radius, INDESTRUCTIBLE), pos, (), invulnerable=True)
    life = COLLAPSIBLE_LIFE if name.startswith("COLLAPSIBLE") else ROCK_LIFE
    kind = neutral_kind(entry.name, radius, life, entry.armor)
    return Fixture(kind, pos, cells_of_rocks(name, pos) or _flat_cells(pos, radius, buildable))


def _under_structures(recording: Recording, buildable: Grid) -> Iterator[Cell]:
    for raw in recording.observation.raw_data.units:
        if raw.alliance != raw_pb2.Neutral and raw.radius > 1 and not raw.is_flying:
            yield from _flat_cells(Point(raw.pos.x, raw.pos.y), raw.radius, buildable)


def _flat_cells(pos: Point, radius: float, buildable: Grid) -> tuple[Cell, ...]:
    """Of the square that a thing stands on, those that cannot be part of a cliff."""
    (height, width), size = buildable.shape, int(2 * radius)
    square = rectangle(pos, size, size)
    return tuple(
        (x, y) for x, y in square if 0 <= x < width and 0 <= y < height and buildable[y, x]
    )
