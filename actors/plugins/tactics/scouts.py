"""Scouts, and the detectors that go where something hides."""

from collections import deque

from actors.plugins.behaviour import Behaviour
from actors.plugins.tactics.battlefield import Battlefield, nearest, within
from protocol.advice import Stance
from protocol.catalogue import UNITS, Category, Race
from protocol.clock import loops
from protocol.game import Map
from protocol.geometry import Point
from protocol.snapshot import Unit

FIRST_TRIP = loops(40)
LAPS_UNTIL = loops(200)  # After that, their main is guarded.
TRIP_LASTS = loops(85)
BETWEEN_TRIPS = loops(40)  # Less early on, when more can be missed.
FEWEST_WORKERS = 14
EXPENDABLE = 25  # The value of a unit that scouts in a worker's place.
TURNS_BACK = 0.6  # With this share of its life.
LAP_RADIUS = 8
LAP = ((1, 0), (0, 1), (-1, 0), (0, -1))
REACHED = 4.5
DETECTOR_MARGIN = 13
ESCORT_RADIUS = 4
CLOAK_RADIUS = 25
SCAN_ENERGY, SCAN_RADIUS, SCAN_LASTS = 50, 9, loops(9)
LURKING = frozenset(name for name, kind in UNITS.items() if kind.can_hide and kind.weapons)


class Scout(Behaviour[Battlefield]):
    """A cheap unit looks at their natural time and again, and early on walks round their main."""

    def begin(self) -> None:
        self._route: deque[Point] = deque()
        self._tag: int | None = None
        self._due = FIRST_TRIP  # To set out, or to be back.

    def act(self, field: Battlefield) -> None:
        if self._tag is None and field.loop >= self._due:
            self._set_out(field)
        if self._tag is None:
            return
        scout = next((unit for unit in field.snapshot.own if unit.tag == self._tag), None)
        if scout and self._route and scout.pos.distance(self._route[0]) < REACHED:
            self._route.popleft()
        if scout and self._route and _is_fit(scout) and field.loop < self._due:
            field.order(scout, "MOVE", self._route[0])
        else:
            self._tag, self._due = None, field.loop + min(BETWEEN_TRIPS, field.loop // 6)

    def _set_out(self, field: Battlefield) -> None:
        watched = any(unit.kind == "OBSERVER" for unit in field.snapshot.ours(Category.SUPPORT))
        if field.intruders or watched or field.stance is Stance.ATTACK:
            return
        wells = {unit.tag for unit in field.snapshot.ours(Category.GAS)}
        workers = field.snapshot.ours(Category.WORKER)
        miners = [u for u in workers if _is_mining(u) and u.orders[0].target not in wells]
        able = [unit for unit in field.army if unit.type.value <= EXPENDABLE] or miners
        if (able := list(filter(_is_fit, able))) and len(workers) >= FEWEST_WORKERS:
            self._tag, self._due = nearest(field.rally, able).tag, field.loop + TRIP_LASTS
            tour = _tour(self.start.map, field, laps=field.loop < LAPS_UNTIL)
            self._route = deque(filter(field.ground.walkable, tour))


class Detectors(Behaviour[Battlefield]):
    """One goes where detection is needed. One that is cloaked may watch their army instead."""

    def act(self, field: Battlefield) -> None:
        support = [unit for unit in field.snapshot.ours(Category.SUPPORT) if unit.ready]
        support += [unit for unit in field.army if unit.kind == "RAVEN" and _cloaked(field)]
        if field.hunting or not support:
            return
        detectors = sorted((u for u in support if u.type.detector), key=lambda unit: unit.tag)
        places = dict.fromkeys((unit.tag for unit in support), field.core)
        if detectors and (cloaked := _cloaked(field)):
            places[nearest(cloaked.pos, detectors).tag] = cloaked.pos
        elif detectors and detectors[0].type.can_hide and field.stance is not Stance.ATTACK:
            feared = not LURKING.isdisjoint(field.turn.intel.first_seen)
            theirs = [foe for foe in field.foes if foe.type.detector and foe.ready]
            unseen = not within(DETECTOR_MARGIN, detectors[0].pos, theirs)
            if unseen and (len(detectors) > 1 or not feared):
                tour = _tour(self.start.map, field, laps=False)
                places[detectors[0].tag] = tour[0] if tour else field.core
        for unit in support:
            if unit.pos.distance(places[unit.tag]) > ESCORT_RADIUS:
                field.order(unit, "MOVE", places[unit.tag])


class Scans(Behaviour[Battlefield]):
    """For what hides near our army, and for a look at theirs as an attack sets out."""

    race = Race.TERRAN
    _next = 0
    _looked = False

    def act(self, field: Battlefield) -> None:
        self._looked &= field.stance is Stance.ATTACK
        able = [h for h in field.halls if h.kind == "ORBITALCOMMAND" and h.energy >= SCAN_ENERGY]
        if not able or field.loop < self._next:
            return
        hidden = [foe.pos for foe in field.foes if foe.hidden and foe.kind in LURKING]
        places = [place for place in hidden if within(SCAN_RADIUS, place, field.army)]
        if not (places or self._looked) and field.stance is Stance.ATTACK:
            halls = [hall.pos for hall in field.turn.intel.theirs(Category.TOWNHALL)]
            self._looked = True
            places = (
                [min(halls, key=field.ground.walk_home).towards(field.rally, 7)] if halls else []
            )
        if places:
            field.order(able[0], "SCANNERSWEEP_SCAN", places[0])
            field.claimed.add(able[0].tag)
            self._next = field.loop + SCAN_LASTS


def _cloaked(field: Battlefield) -> Unit | None:
    ours = (*field.halls, *field.army)
    hiding = [f for f in field.foes if f.kind in LURKING or (f.hidden and f.type.weapons)]
    return next((foe for foe in hiding if within(CLOAK_RADIUS, foe.pos, ours)), None)


def _is_fit(unit: Unit) -> bool:
    kind, life = unit.type, unit.health + unit.shields
    return kind.value <= EXPENDABLE or life > TURNS_BACK * (kind.health + kind.shields)


def _is_mining(worker: Unit) -> bool:
    return bool(worker.orders) and worker.orders[0].ability == "HARVEST_GATHER"


def _tour(game_map: Map, field: Battlefield, *, laps: bool) -> list[Point]:
    starts = sorted(game_map.enemy_starts, key=game_map.start.distance)
    if halls := field.turn.intel.theirs(Category.TOWNHALL):
        starts = sorted(starts, key=halls[0].pos.distance)[:1]
    tour = []
    for start in starts:
        doorstep = field.ground.naturals[start]
        lap = [Point(start.x + dx * LAP_RADIUS, start.y + dy * LAP_RADIUS) for dx, dy in LAP]
        tour += [doorstep, *lap, doorstep] if laps else [doorstep]
    return tour
