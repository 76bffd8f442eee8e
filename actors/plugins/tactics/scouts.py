"""The scouting probe, and the Observers."""

from collections import deque

from actors.plugins.dispatch import Dispatch
from actors.plugins.tactics.battlefield import Battlefield, nearest, within
from actors.plugins.walking_map import WalkingMap, natural_of
from protocol.advice import Stance
from protocol.catalogue import UNITS, Category
from protocol.clock import loops
from protocol.game import Map
from protocol.geometry import Point
from protocol.snapshot import Unit

SCOUTING_TRIPS = (loops(40), loops(130))
TRIP_LASTS = loops(85)
FEWEST_PROBES = 14
LAP_RADIUS = 8
LAP = ((1, 0), (0, 1), (-1, 0), (0, -1))
REACHED = 3.5
DETECTOR_MARGIN = 13
ESCORT_RADIUS = 4
CLOAK_RADIUS = 25
LURKING = frozenset(name for name, kind in UNITS.items() if kind.can_hide and kind.weapons)


class ProbeScout:
    """Twice in the opening, a probe looks at their natural and walks round their main."""

    def __init__(self, game_map: Map, ground: WalkingMap, dispatch: Dispatch) -> None:
        self._dispatch = dispatch
        self._tour = [place for place in _tour(game_map) if ground.walkable(place)]
        self._outings = deque(SCOUTING_TRIPS)
        self._route: deque[Point] = deque()
        self._tag: int | None = None
        self._due_back = 0

    def command(self, field: Battlefield) -> set[int]:
        """Returns the tag of the probe that is out, if one is."""
        if not self._outings and self._tag is None:
            return set()
        probes = field.snapshot.ours(Category.WORKER)
        if self._outings and field.loop >= self._outings[0] and self._tag is None:
            self._set_out(probes, field)
        probe = next((unit for unit in probes if unit.tag == self._tag), None)
        if probe and self._route and probe.pos.distance(self._route[0]) < REACHED:
            self._route.popleft()
        if not (probe and self._route and probe.shields > 0 and field.loop < self._due_back):
            self._tag = None  # Economics sends it back to work.
            return set()
        self._dispatch.order(probe, "MOVE", self._route[0])
        return {probe.tag}

    def _set_out(self, probes: list[Unit], field: Battlefield) -> None:
        if field.loop >= self._outings[0] + TRIP_LASTS:
            self._outings.popleft()
            return
        wells = {unit.tag for unit in field.snapshot.ours(Category.GAS)}
        miners = [
            unit for unit in probes if _is_mining(unit) and unit.orders[0].target not in wells
        ]
        if miners and len(probes) >= FEWEST_PROBES and not field.intruders:
            self._outings.popleft()
            self._tag = nearest(field.rally, miners).tag
            self._route = deque(self._tour)
            self._due_back = field.loop + TRIP_LASTS


class Observers:
    """One goes where detection is needed, and one watches their army while ours is at home."""

    def __init__(self, game_map: Map, dispatch: Dispatch) -> None:
        self._dispatch = dispatch
        self._watch = _tour(game_map)[:1]

    def command(self, field: Battlefield) -> None:
        support = [unit for unit in field.snapshot.ours(Category.SUPPORT) if unit.ready]
        if not support:
            return
        observers = sorted((u for u in support if u.type.detector), key=lambda unit: unit.tag)
        places = dict.fromkeys((unit.tag for unit in support), field.core)
        if cloaked := self._cloaked(field):
            if observers:
                places[nearest(cloaked.pos, observers).tag] = cloaked.pos
        elif observers and self._watch and field.turn.plan.stance is not Stance.ATTACK:
            feared = not LURKING.isdisjoint([each.kind for each in field.turn.intel.sightings])
            if len(observers) > 1 or not feared:
                places[observers[0].tag] = self._lookout(observers[0], field)
        for unit in support:
            if unit.pos.distance(places[unit.tag]) > ESCORT_RADIUS:
                self._dispatch.order(unit, "MOVE", places[unit.tag])

    def _cloaked(self, field: Battlefield) -> Unit | None:
        ours = (*field.halls, *field.army)
        hiding = [f for f in field.foes if f.kind in LURKING or (f.hidden and f.type.weapons)]
        return next((foe for foe in hiding if within(CLOAK_RADIUS, foe.pos, ours)), None)

    def _lookout(self, observer: Unit, field: Battlefield) -> Point:
        detectors = [foe for foe in field.foes if foe.type.detector and foe.ready]
        if within(DETECTOR_MARGIN, observer.pos, detectors):
            return field.core
        return self._watch[0]


def _is_mining(probe: Unit) -> bool:
    return bool(probe.orders) and probe.orders[0].ability == "HARVEST_GATHER"


def _tour(game_map: Map) -> list[Point]:
    tour = []
    for start in sorted(game_map.enemy_starts, key=game_map.start.distance):
        doorstep = natural_of(start, game_map).towards(game_map.start, 4)
        lap = [Point(start.x + dx * LAP_RADIUS, start.y + dy * LAP_RADIUS) for dx, dy in LAP]
        tour += [doorstep, *lap, doorstep]
    return tour
