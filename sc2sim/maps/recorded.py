"""A real map, recovered from what the game sent one player at the start."""

from collections.abc import Iterator

from s2clientprotocol import raw_pb2
from sc2.ids.unit_typeid import UnitTypeId

from protocol.geometry import Point
from protocol.ids import GEYSER_IDS, MINERAL_IDS
from protocol.observation import start_of
from protocol.terrain import Grid
from sc2sim.maps.fixtures import neutral_kind, resource
from sc2sim.maps.layout import Area, Cell, Fixture, Layout, rectangle
from sc2sim.maps.recording import Recording

CRITTER_RADIUS = 0.5
# The direction in which a long bank of rocks lies, by a word in its name.
BANKS = {"VERTICAL": (0, 1), "HORIZONTAL": (1, 0), "BLUR": (0.71, 0.71), "ULBR": (0.71, -0.71)}


def layout_of(recording: Recording) -> Layout:
    """Raises ValueError for a recording that holds no two-player map."""
    if not recording.game_info.player_info or not recording.observation.raw_data.units:
        raise ValueError("it holds no players or no units")
    seen = start_of(*recording, game="").map
    if seen.terrain is None or not seen.enemy_starts:
        raise ValueError("it holds no start location for the opponent")
    walkable, buildable = seen.terrain.pathable(), seen.terrain.buildable()
    fixtures = tuple(_fixtures(recording, walkable))
    covered = [cell for fixture in fixtures for cell in fixture.cells]
    for x, y in [*covered, *_under_structures(recording, buildable)]:
        walkable[y, x] = True
    area = recording.game_info.start_raw.playable_area
    return Layout(
        name=seen.name,
        walkable=walkable,
        buildable=buildable,
        heights=seen.terrain.elevation(),
        playable=Area(area.p0.x, area.p0.y, area.p1.x, area.p1.y),
        starts=(seen.start, seen.enemy_starts[0]),
        bases=seen.bases,
        fixtures=fixtures,
    )


def _fixtures(recording: Recording, walkable: Grid) -> Iterator[Fixture]:
    data = {unit.unit_id: unit for unit in recording.data.units}
    for raw in recording.observation.raw_data.units:
        if raw.alliance != raw_pb2.Neutral or raw.radius < CRITTER_RADIUS:
            continue
        entry, pos = data.get(raw.unit_type), Point(raw.pos.x, raw.pos.y)
        if entry is None or entry.name.upper() not in UnitTypeId.__members__:
            continue
        if raw.unit_type in MINERAL_IDS or raw.unit_type in GEYSER_IDS:
            yield resource(entry.name, pos)
        elif entry.name.startswith("Unbuildable"):
            kind = neutral_kind(entry.name, raw.radius, 400, entry.armor)
            yield Fixture(kind, pos, rectangle(pos, 2, 2), solid=False)
        else:
            kind = neutral_kind(entry.name, raw.radius, 2000, entry.armor)
            cells = _outline(kind.name, pos, kind.footprint)
            yield Fixture(kind, pos, tuple((x, y) for x, y in cells if not walkable[y, x]))


def _outline(name: str, pos: Point, size: int) -> list[Cell]:
    """The API gives only a radius, so the shape of rocks is judged by their name."""
    square = rectangle(pos, size, size)
    for word, (along_x, along_y) in BANKS.items():
        if word in name:
            return [
                (x, y)
                for x, y in square
                if abs((x + 0.5 - pos.x) * along_y - (y + 0.5 - pos.y) * along_x) <= 2.5
            ]
    return list(square)


def _under_structures(recording: Recording, buildable: Grid) -> Iterator[Cell]:
    for raw in recording.observation.raw_data.units:
        if raw.alliance != raw_pb2.Neutral and raw.radius > 1 and not raw.is_flying:
            size = int(2 * raw.radius)
            cells = rectangle(Point(raw.pos.x, raw.pos.y), size, size)
            yield from ((x, y) for x, y in cells if buildable[y, x])
