"""Where to build: with a lane all round, clear of mineral lines and of places for town halls."""

from collections.abc import Iterator
from functools import cache

from protocol.catalogue import Category, Race, UnitType
from protocol.clock import loops
from protocol.geometry import Point, is_near
from sc2sim.engine.addons import addon_place
from sc2sim.engine.entities import SimUnit
from sc2sim.engine.orders import RefusalError
from sc2sim.engine.placement import check_site, snap
from sc2sim.engine.power import RADIUS
from sc2sim.maps.layout import rectangle
from sc2sim.opponents.side import Side
from sc2sim.opponents.wall_plans import WallPlan, fills, takes_addon

BASE_REACH = 20
MINING_REACH = 10
PYLON_SPACING = 6
RETRY = loops(5)  # A search that finds nothing is the dearest.
SHUNNED_FOR = loops(40)
WALLS_UNTIL = loops(240)
OUT_OF_DANGER = 8
HUDDLED = ("SUPPLYDEPOT", "SHIELDBATTERY")  # Lowered, one is a lane. The other has a short reach.


@cache
def _outward(reach: int) -> list[tuple[int, int]]:
    span = range(-reach, reach + 1)
    offsets = ((dx, dy) for dx in span for dy in span if dx * dx + dy * dy <= reach * reach)
    return sorted(offsets, key=lambda offset: offset[0] ** 2 + offset[1] ** 2)


class OpponentSites:
    def __init__(self, side: Side, wall: WallPlan | None) -> None:
        self._side, self._wall = side, wall
        world, start = side.world, side.player.start
        self._kept = bytearray(len(world.ground.levels))
        self._full_until: dict[tuple[str, Point], int] = {}
        self._shunned_until: dict[Point, int] = {}
        self.dangers: list[Point] = []  # Nothing is begun near these.
        walk = side.bases_from[start]
        # Nearest first, and of two that are as near, the one further from the enemy.
        self.bases = sorted(
            walk, key=lambda base: walk[base] - 0.3 * base.distance(side.enemy_start)
        )
        for kind, site in wall.pieces if wall else ():
            self._keep(site, kind.footprint + 2 * _lane(kind))
            if takes_addon(kind):
                self._keep(addon_place(site), 2 + 2 * _lane(kind))
        for base in world.layout.bases:
            self._keep(base, 7)
            for resource in (*world.minerals, *world.geysers):
                if resource.distance(base) < MINING_REACH:
                    self._keep(resource.pos.towards(base, 2.5), 3)

    def find(self, kind: UnitType, near: Point | None = None) -> SimUnit | Point | None:
        if kind.category is Category.GAS:
            return self._geyser()
        if kind.category is Category.TOWNHALL and near is None:
            return self.expansion(kind)
        if near is None and (site := self._in_wall(kind)):
            return site
        loop = self._side.world.loop
        for anchor in [near] if near else self._anchors(kind):
            if self._full_until.get((kind.name, anchor), 0) <= loop:
                if site := self._around(
                    kind, anchor, 8 if near and kind.footprint < 5 else BASE_REACH
                ):
                    return site
                self._full_until[kind.name, anchor] = loop + RETRY
        return None

    def claim(self, kind: UnitType, site: Point) -> None:
        """A site is left alone for a while, in case its builder finds it blocked."""
        self._shunned_until[site] = self._side.world.loop + SHUNNED_FOR
        if takes_addon(kind):
            self._keep(addon_place(site), 2)

    def expansion(self, kind: UnitType) -> Point | None:
        side = self._side
        theirs = [memory.pos for memory in side.player.remembered.values()] + [side.enemy_start]
        for base in self.bases:
            if (
                all(base.distance(place) > 14 for place in theirs)
                and any(field.distance(base) < MINING_REACH for field in side.world.minerals)
                and self._allowed(kind, base)
            ):
                return base
        return None

    def _in_wall(self, kind: UnitType) -> Point | None:
        side, wall = self._side, self._wall
        if wall is None or side.world.loop > WALLS_UNTIL:
            return None
        if kind.name == "PYLON" and not side.count("PYLON"):
            powering = (
                site
                for site in self._roomy(kind, wall.inside, 5)
                if all(site.distance(place) <= RADIUS["PYLON"] for _, place in wall.pieces)
            )
            return next((site for site in powering if self._can_place(kind, site)), None)
        claimed = [place for _, place in side.plots]
        sites = (site for piece, site in wall.pieces if fills(kind, piece) and site not in claimed)
        return next((site for site in sites if self._can_place(kind, site)), None)

    def _geyser(self) -> SimUnit | None:
        side = self._side
        taken = [place for _, place in side.plots]
        for hall in side.halls:
            for geyser in side.world.geysers if hall.progress > 0.7 else ():
                free = geyser.gas_building is None and geyser.contents and geyser.pos not in taken
                if free and geyser.distance(hall) < MINING_REACH:
                    return geyser
        return None

    def _anchors(self, kind: UnitType) -> list[Point]:
        halls = [hall.pos for hall in self._side.halls if hall.ready]
        if kind.name != "PYLON":
            return halls or [self._side.player.start]
        pylons = self._side.units["PYLON"]
        bare = [hall for hall in halls if all(pylon.distance(hall) > 14 for pylon in pylons)]
        return bare + halls

    def _around(self, kind: UnitType, anchor: Point, reach: int) -> Point | None:
        side, sites = self._side, self._roomy(kind, anchor, reach)
        if kind.needs_power:
            pylons = [
                p.pos for p in side.units["PYLON"] if p.ready and p.distance(anchor) < reach + 6
            ]
            if not pylons:
                return None
            sites = (s for s in sites if min(map(s.distance, pylons)) <= RADIUS["PYLON"])
        fallback = None
        for site in sites:
            if self._allowed(kind, site):
                if kind.name != "PYLON" or all(
                    pylon.distance(site) >= PYLON_SPACING for pylon in side.units["PYLON"]
                ):
                    return site
                fallback = fallback or site
        return fallback

    def _roomy(self, kind: UnitType, anchor: Point, reach: int) -> Iterator[Point]:
        ground, kept, size = self._side.world.ground, self._kept, kind.footprint
        width, taken, middle = ground.width, ground.unbuildable, snap(kind, anchor)
        level = ground.levels[ground.cell(*anchor)]
        across = size + 2 * takes_addon(kind)
        lane = 0 if kind.name in HUDDLED else _lane(kind)
        column, row = round(middle.x - size / 2), round(middle.y - size / 2)
        for dx, dy in _outward(reach):
            x, y = column + dx, row + dy
            if not (1 < x < width - across - 2 and 1 < y < ground.height - size - 2):
                continue
            corner = y * width + x
            if taken[corner] or kept[corner] or ground.levels[corner] != level:
                continue
            rows = range(corner, corner + size * width, width)
            padded = range(
                corner - lane * (width + 1), corner + (size + lane) * width - lane, width
            )
            if not any(any(taken[at : at + across + 2 * lane]) for at in padded) and not any(
                any(kept[at : at + across]) for at in rows
            ):
                yield Point(middle.x + dx, middle.y + dy)

    def _allowed(self, kind: UnitType, site: Point) -> bool:
        side = self._side
        for other, place in side.plots:
            room = (kind.footprint + other.footprint) / 2 + _lane(kind) + 2 * takes_addon(kind)
            if abs(site.x - place.x) < room and abs(site.y - place.y) < room:
                return False
        return self._can_place(kind, site)

    def _can_place(self, kind: UnitType, site: Point) -> bool:
        """As far as it knows."""
        side = self._side
        shunned = self._shunned_until.get(site, 0) > side.world.loop
        if shunned or is_near(site, self.dangers, OUT_OF_DANGER):
            return False
        try:
            check_site(side.world, side.player, kind, site, as_known=True)
        except RefusalError:
            return False
        return True

    def _keep(self, middle: Point, size: int) -> None:
        for cell in self._side.world.ground.number(rectangle(middle, size, size)):
            self._kept[cell] = 1


def _lane(kind: UnitType) -> int:
    """In cells. Siege Tanks, Thors and Ultralisks need two. Crawlers are too few to pen one in."""
    crawler = kind.race is Race.ZERG and kind.category is Category.DEFENCE
    return 1 if crawler or kind.race is Race.PROTOSS else 2
