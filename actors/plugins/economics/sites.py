"""Chooses where the next structure goes, and where units warp in."""

import math
from collections.abc import Iterable, Iterator

from actors.analysis.bases import free_bases
from actors.plugins.economics.layout import LARGE, SMALL, lay_out
from actors.plugins.economics.own_units import OwnUnits
from actors.plugins.walking_map import UNREACHABLE, walking_map
from protocol.catalogue import UNITS, Category
from protocol.clock import loops
from protocol.game import GameStarted
from protocol.geometry import Point
from protocol.snapshot import Unit

POWER_RADIUS = 6.3  # The game's is 6.5.
LEVEL = 8  # A rise in the height map of more than this is a cliff, which power does not climb.
AVOID_FOR = loops(60)
BASE_REACH = 26
DEFENCE_REACH = 9
ENOUGH_ROOM = 3  # With fewer powered slots than this, the next Pylon goes where it opens more.
SLOT_WORTH = 4  # In cells of walking.
SHELTER = 0.4  # How much a cell further from the enemy is worth, against one nearer home.
FAST_WARP_RADIUS = 9
WARP_RING = [
    Point(radius * math.cos(turn * math.tau / 12), radius * math.sin(turn * math.tau / 12))
    for radius in (2.5, 4, 5.5)
    for turn in range(12)
]
WARP_SPACING = 1.3
CLEARANCE = {name: max(kind.footprint * 0.7 + 0.7, WARP_SPACING) for name, kind in UNITS.items()}


class Sites:
    def __init__(self, start: GameStarted) -> None:
        self._start = start
        self._ground = walking_map(start.map)
        self._slots: dict[int, list[Point]] = {}
        self._avoided: dict[Point, int] = {}
        self._near: dict[tuple[Point, int], tuple[Point, ...]] = {}
        self._around: dict[tuple[frozenset[Point], int], tuple[Point, ...]] = {}

    def survey(self, own_units: OwnUnits) -> None:
        """Resources come with the first snapshot, not with the map."""
        if not self._slots:
            resources = [each.pos for each in own_units.snapshot.resources]
            bases = (self._ground.home, *self._start.map.bases)
            self._slots = lay_out(self._ground, bases, resources)
        self._avoided = {site: end for site, end in self._avoided.items() if own_units.loop < end}

    def avoid(self, site: Point, loop: int) -> None:
        """Something that we cannot see is in the way."""
        self._avoided[site] = loop + AVOID_FOR

    def choose(self, name: str, own_units: OwnUnits, promised: set[Point]) -> Point | None:
        taken = self._taken(own_units, promised)
        kind = UNITS[name]
        if kind.category is Category.TOWNHALL:
            options: Iterable[Point] = self._expansions(own_units)
        elif kind.category is Category.GAS:
            options = _geysers(own_units)
        elif kind.category is Category.SUPPLY:
            options = self._pylon_slots(own_units, taken)
        elif kind.category is Category.DEFENCE:
            options = self._powered(self._defence_slots(own_units), own_units.working("PYLON"))
        else:
            free = [site for site in self._free(kind.footprint, own_units) if site not in taken]
            options = self._powered(free, own_units.working("PYLON"))
        usable = (site for site in options if site not in taken and _unobstructed(site, own_units))
        return next(usable, None)

    def pylon_for(self, name: str, own_units: OwnUnits, promised: set[Point]) -> Point | None:
        """Where a Pylon would power a site for a structure that has none."""
        if UNITS[name].category is not Category.DEFENCE:
            return self.choose("PYLON", own_units, promised)
        taken = self._taken(own_units, promised)
        free = [site for site in self._defence_slots(own_units) if site not in taken]
        return next((site for site in free if _unobstructed(site, own_units)), None)

    def warp_spots(self, own_units: OwnUnits) -> Iterator[Point]:
        """Free, powered ground: first where warping is fast, and nearest to the front."""
        rally = self._ground.rally(hall.pos for hall in own_units.every("NEXUS"))
        anchors = [each.pos for each in (*own_units.halls, *own_units.every("WARPGATE"))]

        def rank(pylon: Unit) -> tuple[bool, float]:
            slow = all(pylon.pos.distance(anchor) > FAST_WARP_RADIUS for anchor in anchors)
            return slow, pylon.pos.distance(rally)

        snapshot = own_units.snapshot
        bodies = [(u.pos, CLEARANCE[u.kind]) for u in (*snapshot.own, *snapshot.enemy)]
        for pylon in sorted(own_units.working("PYLON"), key=rank):
            near = [body for body in bodies if math.dist(body[0], pylon.pos) < 2 * POWER_RADIUS]
            for offset in WARP_RING:
                spot = Point(pylon.pos.x + offset.x, pylon.pos.y + offset.y)
                if (
                    spot not in self._avoided
                    and all(math.dist(spot, pos) > clearance for pos, clearance in near)
                    and self._ground.walkable(spot)
                    and self._powers(pylon.pos, spot)
                ):
                    bodies.append((spot, WARP_SPACING))
                    near.append((spot, WARP_SPACING))
                    yield spot

    def _taken(self, own_units: OwnUnits, promised: set[Point]) -> set[Point]:
        return promised | self._avoided.keys() | {each.pos for each in own_units.structures}

    def _expansions(self, own_units: OwnUnits) -> list[Point]:
        bases = free_bases(self._start.map, own_units.snapshot, own_units.turn.intel)
        reachable = [base for base in bases if self._ground.walk_home(base) < UNREACHABLE]
        return sorted(
            reachable,
            key=lambda base: self._ground.walk_home(base) + SHELTER * self._ground.exposure(base),
        )

    def _pylon_slots(self, own_units: OwnUnits, taken: set[Point]) -> list[Point]:
        """Power for what has lost it, else room to build, else the front, else near home."""
        pylons = own_units.every("PYLON")
        free = [site for site in self._free(SMALL, own_units) if site not in taken]
        if dark := [each.pos for each in own_units.unpowered()]:
            return sorted(free, key=lambda site: -sum(self._powers(site, pos) for pos in dark))
        large = [site for site in self._free(LARGE, own_units) if site not in taken]
        lit = set(self._powered(large, pylons))
        if len(lit) < ENOUGH_ROOM:
            unlit = [site for site in large if site not in lit]

            def cost(site: Point) -> float:
                opened = len([slot for slot in unlit if math.dist(site, slot) <= POWER_RADIUS])
                return self._ground.walk_home(site) - SLOT_WORTH * opened

            return sorted(free, key=cost)
        front = self._defence_slots(own_units)
        return free if any(self._powered(front, pylons)) else [*front, *free]

    def _defence_slots(self, own_units: OwnUnits) -> list[Point]:
        """Around the place where the army waits."""
        rally = self._ground.rally(hall.pos for hall in own_units.every("NEXUS"))
        nearest = self._slots_near(rally, SMALL)
        return [site for site in nearest if site.distance(rally) < DEFENCE_REACH] or [*nearest[:3]]

    def _free(self, side: int, own_units: OwnUnits) -> tuple[Point, ...]:
        """Slots around our bases, from the main outwards."""
        bases = frozenset([hall.pos for hall in own_units.every("NEXUS")] or [self._ground.home])
        if (bases, side) not in self._around:
            near = {site for base in bases for site in self._slots_near(base, side)}
            self._around[bases, side] = tuple(
                sorted(near, key=lambda site: (self._ground.walk_home(site), site))
            )
        return self._around[bases, side]

    def _slots_near(self, place: Point, side: int) -> tuple[Point, ...]:
        """First those on its level, and then the nearest."""
        if (place, side) not in self._near:
            height = self._ground.height
            near = [site for site in self._slots[side] if site.distance(place) < BASE_REACH]
            near.sort(key=lambda s: (abs(height(s) - height(place)) > LEVEL, s.distance(place)))
            self._near[place, side] = tuple(near)
        return self._near[place, side]

    def _powered(self, sites: Iterable[Point], pylons: list[Unit]) -> Iterator[Point]:
        for site in sites:
            near = [each.pos for each in pylons if math.dist(each.pos, site) <= POWER_RADIUS]
            if any(self._powers(pylon, site) for pylon in near):
                yield site

    def _powers(self, pylon: Point, site: Point) -> bool:
        height = self._ground.height
        return math.dist(pylon, site) <= POWER_RADIUS and height(site) <= height(pylon) + LEVEL


def _geysers(own_units: OwnUnits) -> Iterable[Point]:
    halls = sorted(own_units.every("NEXUS"), key=lambda hall: -hall.progress)
    return (
        each.pos
        for hall in halls
        for each in own_units.resources_at(hall)
        if each.geyser and each.remaining != 0
    )


def _unobstructed(site: Point, own_units: OwnUnits) -> bool:
    theirs = (unit for unit in own_units.snapshot.enemy if unit.type.is_structure)
    clear = all(site.distance(unit.pos) > unit.type.footprint / 2 + LARGE / 2 for unit in theirs)
    return clear and not own_units.is_dangerous(site)
