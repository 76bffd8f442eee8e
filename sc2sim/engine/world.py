"""Everything in one game, and the ways in which units come, change and go."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from math import hypot, inf
from random import Random

from protocol.catalogue import Category, Race, UnitType
from protocol.geometry import Point
from protocol.ids import GEYSER_IDS, MINERAL_IDS
from sc2sim.engine.blockers import Blockers
from sc2sim.engine.creep import Creep
from sc2sim.engine.discs import Painter
from sc2sim.engine.entities import NEUTRAL, Shot, SimPlayer, SimUnit
from sc2sim.engine.ground import Ground
from sc2sim.engine.paths import Paths
from sc2sim.maps.layout import Fixture, Layout, rectangle

FIRST_TAG = 2**32 + 1
TAG_STEP = 2**18
FOUNDATION = 0.1  # The share of its life with which a structure starts.
BUCKET = 4
BASE_RADIUS = 10
WALKED_OVER = (
    "SUPPLYDEPOTLOWERED", "CREEPTUMOR", "CREEPTUMORQUEEN", "CREEPTUMORBURROWED", "ORACLESTASISTRAP",
)  # fmt: skip


@dataclass(slots=True, eq=False)
class Zone:
    """A spell that hangs over a place. It strikes at `due`, and then every `period`."""

    player: SimPlayer
    pos: Point
    radius: float
    due: float
    effect: str | None = None  # As the API names it, if it shows it.
    strike: Callable[["World", "Zone"], None] | None = None
    repeats: int = 1
    period: float = 0
    damage: float = 0  # Of each strike.
    caster: SimUnit | None = None
    victim: SimUnit | None = None  # If it follows one.
    line: tuple[Point, ...] = ()  # The places at which it is shown, if there are several.


class World:
    def __init__(self, layout: Layout, players: tuple[SimPlayer, SimPlayer], seed: int) -> None:
        self.loop = 0
        self.slices = 0
        self.random = Random(seed)
        self.layout = layout
        self.patch = players[0].patch
        self.ground = Ground(layout)
        self.paths = Paths(self.ground)
        self.creep = Creep(self.ground)
        self.players = players
        self.neutral = SimPlayer(NEUTRAL, Race.UNKNOWN, Point(0, 0))
        self.units: dict[int, SimUnit] = {}
        self.zones: list[Zone] = []
        self.dying: dict[SimUnit, SimPlayer | None] = {}  # With who killed each.
        self.shots: list[Shot] = []
        self.blockers: Blockers | None = None  # For the side that is acting, if it has any.
        self.sight = {player: bytes(len(self.ground.levels)) for player in players}
        canvas = self.ground.width, self.ground.height, self.ground.terrain.sight_blockers
        self.painters = {player: Painter(*canvas) for player in players}
        self.power_changed = False
        self._next_tag = FIRST_TAG
        self._fields_near: dict[Point, list[SimUnit]] = {}
        self._buckets: defaultdict[tuple[int, int], list[SimUnit]] | None = None
        self.fixtures: list[SimUnit] = []  # Every neutral unit that there has been.
        self.minerals: list[SimUnit] = []
        self.geysers: list[SimUnit] = []
        self.towers: list[SimUnit] = []
        for fixture in layout.fixtures:
            self.add_fixture(fixture)

    def add_fixture(self, fixture: Fixture) -> SimUnit:
        unit = self._create(fixture.kind, self.neutral, fixture.pos)
        unit.contents, unit.cells = fixture.contents, self.ground.number(fixture.cells)
        unit.extent, unit.invulnerable = fixture.kind.radius, fixture.invulnerable
        self.ground.occupy(unit.cells, solid=fixture.solid)
        self.fixtures.append(unit)
        if unit.kind.id in MINERAL_IDS:
            self.minerals.append(unit)
            self._fields_near.clear()
        elif unit.kind.id in GEYSER_IDS:
            self.geysers.append(unit)
        elif unit.kind.name == "XELNAGATOWER":
            self.towers.append(unit)
        return unit

    def enemy_of(self, player: SimPlayer) -> SimPlayer:
        return self.players[player is self.players[0]]

    def sees(self, player: SimPlayer, x: float, y: float) -> bool:
        """Whether the ground at a place is in the player's sight."""
        cell = self.ground.cell(x, y)
        return self.sight[player][cell] >= self.ground.levels[cell]

    def spawn(
        self,
        kind: UnitType | str,
        player: SimPlayer,
        pos: Point,
        *,
        ready: bool = True,
        hallucination: bool = False,
    ) -> SimUnit:
        unit = self._create(self._in_patch(kind), player, pos)
        unit.hallucination = hallucination
        if not ready:
            unit.progress = 0
            unit.health *= FOUNDATION
            unit.shields *= FOUNDATION
        self._enter(unit)
        player.score.record("total_used", unit.kind, unit.counts)
        return unit

    def build_up(self, unit: SimUnit, share: float) -> None:
        """Bring an unfinished unit on by a share of the whole."""
        share = min(1 if "fast_build" in unit.player.cheats else share, 1 - unit.progress)
        unit.health = min(
            unit.stats.health, unit.health + unit.stats.health * share * (1 - FOUNDATION)
        )
        unit.shields = min(
            unit.kind.shields, unit.shields + unit.kind.shields * share * (1 - FOUNDATION)
        )
        if unit.progress + share < 1 - 1e-9:
            unit.progress += share
            return
        unit.player.count(unit, -1)
        unit.progress, unit.growth, unit.born = 1, 0, self.loop
        unit.health, unit.shields = round(unit.health, 3), round(unit.shields, 3)
        unit.player.count(unit, +1)
        self.power_changed = True
        self._report_drone(unit)
        if unit.kind.category is not Category.TRANSIENT:
            unit.player.alerts.append(_completion_alert(unit))

    def transform(self, unit: SimUnit, kind: UnitType | str) -> None:
        kind = self._in_patch(kind)
        unit.player.score.record("total_used", unit.kind, -1)
        had_energy = unit.kind.energy
        self._leave(unit)
        unit.take_form(kind)
        unit.energy = unit.energy if had_energy else kind.start_energy
        self._enter(unit)
        unit.player.score.record("total_used", kind)

    def remove(self, unit: SimUnit, *, becomes: SimUnit | None = None) -> None:
        """Take a unit out of the game, whether it was killed or used up.

        A Drone that `becomes` a structure is reported dead only once that is finished or lost.
        """
        for order in list(unit.orders):
            unit.cancel(order)
        unit.alive, unit.dies_at = False, -inf
        del self.units[unit.tag], unit.player.units[unit.tag]
        self._leave(unit)
        if unit.host and unit.host.addon is unit:
            unit.host.addon = None
        if unit.geyser:
            unit.geyser.gas_building = None
        if unit.inside:
            unit.inside.passengers = tuple(p for p in unit.inside.passengers if p is not unit)
        if unit.player is self.neutral and unit in self.minerals:
            self.minerals.remove(unit)
            self._fields_near.clear()
        if becomes:
            becomes.drone = unit
        else:
            self._report_death(unit)
        self._report_drone(unit)

    def cancel(self, site: SimUnit) -> None:
        """Take away an unfinished structure. A Drone comes back under its own tag."""
        drone, site.drone = site.drone, None
        self.remove(site)
        if drone:
            drone.alive, drone.dies_at = True, inf
            drone.x, drone.y = self.ground.nearest_open(site.x, site.y)
            self.units[drone.tag] = drone.player.units[drone.tag] = drone
            self._buckets = None
            self._enter(drone)

    def near(self, x: float, y: float, radius: float) -> list[SimUnit]:
        """Both players' units whose edge is within `radius` of a place."""
        if (buckets := self._buckets) is None:
            buckets = self._buckets = defaultdict(list)
            for player in self.players:
                for unit in player.units.values():
                    buckets[int(unit.x) // BUCKET, int(unit.y) // BUCKET].append(unit)
        reach = radius + 2.5  # For their size, and for how far they have come since being sorted.
        rows = range(int(y - reach) // BUCKET, int(y + reach) // BUCKET + 1)
        return [
            unit
            for column in range(int(x - reach) // BUCKET, int(x + reach) // BUCKET + 1)
            for row in rows
            for unit in buckets.get((column, row), ())
            if hypot(unit.x - x, unit.y - y) <= radius + unit.kind.radius
            and unit.alive
            and not unit.inside
        ]

    def fields_near(self, unit: SimUnit) -> list[SimUnit]:
        """The mineral fields of the base that a town hall or a field is at."""
        pos = unit.pos
        if pos not in self._fields_near:
            self._fields_near[pos] = [f for f in self.minerals if f.distance(pos) < BASE_RADIUS]
        return self._fields_near[pos]

    def begin_slice(self, loops: int) -> None:
        self.loop += loops
        self.slices += 1
        self._buckets = None

    def stand_firm(self, unit: SimUnit) -> None:
        """From now until it moves, its friends must go round it."""
        if not unit.firm and unit.stats.speed and not (unit.kind.flying or unit.inside):
            unit.firm = True
            if self.blockers and not unit.kind.tall:
                self.blockers.add(unit.x, unit.y, unit.extent, unit)

    def _report_death(self, unit: SimUnit) -> None:
        for player in self.players:
            if unit.player is player or self.sees(player, unit.x, unit.y):
                player.deaths.append(unit.tag)
                player.remembered.pop(unit.tag, None)

    def _report_drone(self, site: SimUnit) -> None:
        if site.drone:
            self._report_death(site.drone)
            site.drone = None

    def _in_patch(self, kind: UnitType | str) -> UnitType:
        units = self.patch.units
        return units[kind] if isinstance(kind, str) else units.get(kind.name, kind)

    def _create(self, kind: UnitType, player: SimPlayer, pos: Point) -> SimUnit:
        stats = player.stats(kind)
        unit = SimUnit(
            self._next_tag, kind, stats, player, *pos, stats.health, kind.shields, kind.start_energy
        )
        unit.take_form(kind)
        unit.born = self.loop
        self._next_tag += TAG_STEP
        if self._buckets is not None and player is not self.neutral:
            self._buckets[int(unit.x) // BUCKET, int(unit.y) // BUCKET].append(unit)
        self.units[unit.tag] = player.units[unit.tag] = unit
        return unit

    def _enter(self, unit: SimUnit) -> None:
        unit.player.count(unit, +1)
        unit.player.score.record("used", unit.kind, unit.counts)
        self.power_changed |= unit.kind.needs_power or unit.kind.base in ("PYLON", "WARPPRISM")
        if unit.rooted and unit.kind.category is not Category.GAS:
            size, solid = unit.kind.footprint, unit.kind.name not in WALKED_OVER
            unit.cells = self.ground.number(rectangle(unit.pos, size, size))
            self.ground.occupy(unit.cells, solid=solid)
            if solid:
                self._push_off(unit)

    def _leave(self, unit: SimUnit) -> None:
        unit.player.count(unit, -1)
        unit.player.score.record("used", unit.kind, -unit.counts)
        self.power_changed |= unit.kind.base in ("PYLON", "WARPPRISM")
        if unit.cells:
            self.ground.vacate(unit.cells)
            unit.cells = ()

    def _push_off(self, structure: SimUnit) -> None:
        for unit in self.near(structure.x, structure.y, structure.extent):
            if (
                not (unit.rooted or unit.kind.flying)
                and self.ground.cell(unit.x, unit.y) in structure.cells
            ):
                unit.x, unit.y = self.ground.nearest_open(unit.x, unit.y)


def _completion_alert(unit: SimUnit) -> str:
    if unit.rooted:
        return "AddOnComplete" if unit.kind.category is Category.ADDON else "BuildingComplete"
    return "MergeComplete" if unit.kind.name == "ARCHON" else "WarpInComplete"
