"""Chooses where the next structure goes, and where units warp in."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice

import numpy as np

from actors.analysis.bases import BASE_RADIUS, free_bases
from actors.analysis.kinds import STRUCTURE_KINDS
from actors.plugins.behaviour import Behaviour
from actors.plugins.economics.layout import LARGE, SMALL, lay_out
from actors.plugins.economics.own_units import OwnUnits
from actors.plugins.inventory import TAKES_ADDON
from actors.plugins.walking_map import LEVEL, UNREACHABLE, walking_map
from protocol.catalogue import UNITS, Category, Race, UnitType
from protocol.clock import loops
from protocol.geometry import Point, centre, is_near
from protocol.snapshot import Unit

POWER_RADIUS = 6.3  # The game's is 6.5.
CREEP_RADIUS = 10.4  # Around a town hall, for the centre of a structure.
AVOID_FOR = loops(60)
BASE_REACH = 26
DEFENCE_REACH = 9
ENOUGH_ROOM = 3  # With fewer powered slots than this, the next Pylon goes where it opens more.
NEAREST_SLOTS = 20
SLOT_WORTH = 4  # In cells of walking.
SHELTER = 0.8  # How much a cell further from the enemy is worth, against one nearer home.
FAST_WARP_RADIUS = 9
WARP_RING = np.outer((2.5, 4, 5.5), np.exp(1j * np.arange(12) * math.tau / 12)).ravel()
WARP_SPACING = 1.3
CLEARANCE = {name: max(kind.footprint * 0.7 + 0.7, WARP_SPACING) for name, kind in UNITS.items()}


class Placement(Behaviour[OwnUnits]):
    def begin(self) -> None:
        self._ground = walking_map(self.start.map)
        self._slots: dict[int, list[Point]] = {}
        self._wide: set[Point] = set()  # The left of two large slots, where an add-on fits.
        self.lone: set[Point] = set()  # The large slots that are not one of such a pair.
        self._avoided: dict[Point, int] = {}
        self._failures: Counter[Point] = Counter()
        self._near: dict[tuple[Point, int], tuple[Point, ...]] = {}
        self._around: dict[tuple[frozenset[Point], int], tuple[Point, ...]] = {}

    def act(self, own: OwnUnits) -> None:
        if not self._slots:  # Resources come with the first snapshot, not with the map.
            resources = [each.pos for each in own.snapshot.resources]
            bases = (self._ground.home, *self.start.map.bases)
            wall = filter(None, (*self.wall.pieces, self.wall.inside))
            self._slots = lay_out(
                self._ground, bases, [*resources, *wall], on_creep=self.start.race is Race.ZERG
            )
            large = set(self._slots[LARGE])
            self._wide = {site for site in large if _beside(site) in large}
            self.lone = large - self._wide - set(map(_beside, self._wide))
        self._avoided = {site: end for site, end in self._avoided.items() if own.loop < end}

    def avoid(self, site: Point, loop: int) -> None:
        """Something that we cannot see is in the way."""
        self._failures[site] += 1
        self._avoided[site] = loop + AVOID_FOR * self._failures[site] ** 2

    def choose(self, name: str, own: OwnUnits, promised: dict[Point, str]) -> Point | None:
        kind, taken = UNITS[name], self._taken(own, promised)
        wall = [site for site, side in self.wall.pieces.items() if side == kind.footprint]
        if kind.category is Category.TOWNHALL:
            options: Iterable[Point] = self._expansions(own)
        elif kind.category is Category.GAS:
            options = _geysers(own)
        elif kind.category is Category.DEFENCE:
            options = self._defence_slots(kind, own)
        elif name == "PYLON":
            options = self._pylon_slots(own, taken)
        elif name in TAKES_ADDON:
            wide = (site for site in self._free(LARGE, own) if site in self._wide)
            roomy = (site for site in wide if _beside(site) not in taken)
            options = chain(roomy, (s for s in self._free(LARGE, own) if s in self.lone))
        else:
            options = (*wall, *self._free(kind.footprint, own))
            if self.race_data.production in TAKES_ADDON:  # It leaves the pairs whole if it can.
                options = sorted(
                    options, key=lambda s: kind.footprint == LARGE and s not in self.lone
                )
        free: Iterator[Point] = (site for site in options if site not in taken)
        if kind.needs_power:
            free = self._reached(free, own.working("PYLON"), POWER_RADIUS)
        elif kind.needs_creep:
            free = self._reached(free, own.halls, CREEP_RADIUS)
        return next((site for site in free if _unobstructed(site, own)), None)

    def pylon_for(self, name: str, own: OwnUnits, promised: dict[Point, str]) -> Point | None:
        """Where a Pylon would power a site for a structure that has none."""
        if UNITS[name].category is not Category.DEFENCE:
            return self.choose("PYLON", own, promised)
        taken = self._taken(own, promised)
        free = [site for site in self._front_slots(SMALL, own) if site not in taken]
        return next((site for site in free if _unobstructed(site, own)), None)

    def warp_spots(self, own: OwnUnits) -> Iterator[Point]:
        """Free, powered ground: first where warping is fast, and nearest to the front."""
        rally = self._ground.rally(hall.pos for hall in own.bases)
        anchors = [each.pos for each in (*own.halls, *own.every("WARPGATE"))]

        def rank(pylon: Unit) -> tuple[bool, float]:
            return not is_near(pylon.pos, anchors, FAST_WARP_RADIUS), pylon.pos.distance(rally)

        everyone = own.snapshot.own + own.snapshot.enemy
        bodies = np.array([complex(*unit.pos) for unit in everyone])
        clearances = np.array([CLEARANCE[unit.kind] for unit in everyone])
        given: list[Point] = []
        for pylon in sorted(own.working("PYLON"), key=rank):
            near = abs(bodies - (middle := complex(*pylon.pos))) < POWER_RADIUS + LARGE
            ring = middle + WARP_RING
            for at in ring[(abs(ring[:, None] - bodies[near]) > clearances[near]).all(1)].tolist():
                spot = Point(at.real, at.imag)
                usable = self._ground.walkable(spot) and self._reaches(
                    pylon.pos, spot, POWER_RADIUS
                )
                if usable and spot not in self._avoided and not is_near(spot, given, WARP_SPACING):
                    given.append(spot)
                    yield spot

    def _taken(self, own: OwnUnits, promised: dict[Point, str]) -> set[Point]:
        there = promised | {each.pos: each.type.base for each in own.structures}
        addons = {_beside(site) for site, name in there.items() if name in TAKES_ADDON}
        return there.keys() | addons | self._avoided.keys()

    def _expansions(self, own: OwnUnits) -> list[Point]:
        bases = free_bases(self.start.map, own.snapshot, own.turn.intel)
        reachable = [base for base in bases if self._ground.walk_home(base) < UNREACHABLE]
        return sorted(
            reachable,
            key=lambda base: self._ground.walk_home(base) + SHELTER * self._ground.exposure(base),
        )

    def _pylon_slots(self, own: OwnUnits, taken: set[Point]) -> list[Point]:
        """Power for the wall, for what has lost it, for room to build, or for the front."""
        pylons = own.every("PYLON")
        free = [site for site in self._free(SMALL, own) if site not in taken]
        if self.wall.inside and not pylons:
            return [self.wall.inside, *free]
        if dark := [each.pos for each in own.unpowered()]:
            return sorted(free, key=lambda site: -_in_power(site, dark))
        large = [site for site in self._free(LARGE, own) if site not in taken]
        lit = set(islice(self._reached(large, pylons, POWER_RADIUS), ENOUGH_ROOM))
        if len(lit) < ENOUGH_ROOM:
            unlit, walk = [s for s in large[:NEAREST_SLOTS] if s not in lit], self._ground.walk_home
            near = free[: 2 * NEAREST_SLOTS]
            return sorted(near, key=lambda site: walk(site) - SLOT_WORTH * _in_power(site, unlit))
        front = self._front_slots(SMALL, own)
        return free if any(self._reached(front, pylons, POWER_RADIUS)) else front + free

    def _defence_slots(self, kind: UnitType, own: OwnUnits) -> Iterable[Point]:
        """A tower against flyers goes to a base that has none, and the rest to the front."""
        side = max(SMALL, kind.footprint)
        if not kind.hits_air or kind.hits_ground:
            return self._front_slots(side, own)
        towers = [each.pos for each in own.every(kind.name)]
        lines = [centre([h.pos, *(each.pos for each in own.resources_at(h))]) for h in own.halls]
        lines.sort(key=lambda line: is_near(line, towers, BASE_RADIUS + SMALL))
        return (site for line in lines for site in self._slots_near(line, side)[:8])

    def _front_slots(self, side: int, own: OwnUnits) -> list[Point]:
        """Where the army will wait when it is attacked. Only Zerglings come before a natural."""
        soon = len(own.bases) == 2 and own.turn.intel.enemy_race is not Race.ZERG
        halls = own.bases if soon else own.halls or own.bases
        front = self._ground.rally(hall.pos for hall in halls)
        if len(halls) <= 1:
            front = self.wall.inside or front
        nearest = self._slots_near(front, side)
        return [site for site in nearest if site.distance(front) < DEFENCE_REACH] or [*nearest[:3]]

    def _free(self, side: int, own: OwnUnits) -> tuple[Point, ...]:
        """Slots around our bases, from the main outwards."""
        bases = frozenset([hall.pos for hall in own.bases] or [self._ground.home])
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
            near = [site for site in self._slots[side] if math.dist(site, place) < BASE_REACH]
            near.sort(key=lambda s: (abs(height(s) - height(place)) > LEVEL, s.distance(place)))
            self._near[place, side] = tuple(near)
        return self._near[place, side]

    def _reached(self, sites: Iterable[Point], by: list[Unit], radius: float) -> Iterator[Point]:
        sources = [each.pos for each in by]
        for site in sites:
            near = [pos for pos in sources if math.dist(pos, site) <= radius]
            if any(self._reaches(source, site, radius) for source in near):
                yield site

    def _reaches(self, source: Point, site: Point, radius: float) -> bool:
        """Neither power nor creep climbs a cliff."""
        height = self._ground.height
        return math.dist(source, site) <= radius and height(site) <= height(source) + LEVEL


def _in_power(pylon: Point, places: list[Point]) -> int:
    return len([place for place in places if math.dist(pylon, place) <= POWER_RADIUS])


def _beside(site: Point) -> Point:
    return Point(site.x + LARGE, site.y)


def _geysers(own: OwnUnits) -> Iterable[Point]:
    return (
        each.pos
        for hall in sorted(own.bases, key=lambda hall: -hall.progress)
        for each in own.resources_at(hall)
        if each.geyser and each.remaining != 0
    )


def _unobstructed(site: Point, own: OwnUnits) -> bool:
    theirs = (unit for unit in own.snapshot.enemy if unit.kind in STRUCTURE_KINDS)
    clear = all(site.distance(unit.pos) > unit.type.footprint / 2 + LARGE / 2 for unit in theirs)
    return clear and not own.is_dangerous(site)
