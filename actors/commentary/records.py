"""What the commentators know of one player: all of it in a replay, and what was seen if live."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol

from actors.analysis.bases import BASE_RADIUS
from actors.analysis.home import STATIC_DEFENCE
from actors.analysis.kinds import TRANSIENT_KINDS
from actors.analysis.watchers import SAME_BASE
from protocol.catalogue import UNITS, Category, UnitType
from protocol.facts import (
    Bases,
    Figure,
    Had,
    Kinds,
    Lost,
    Measure,
    Near,
    Observed,
    Researched,
    Seen,
    Side,
    forms_of,
)
from protocol.geometry import Point, is_near
from protocol.losses import EXPANSION_RADIUS, Arrival, Loss, Territory, by_kind, value_of

ARMY: Kinds = (Category.ARMY.value,)
WORKERS: Kinds = (Category.WORKER.value,)
HALLS: Kinds = (Category.TOWNHALL.value,)
GROUND_DEFENCE: Kinds = tuple(
    name
    for name in sorted(STATIC_DEFENCE - TRANSIENT_KINDS)
    if UNITS[name].base == name and (UNITS[name].hits_ground or not UNITS[name].hits_air)
)
FEWEST_FIELDS = 4


class Structure(NamedTuple):
    type: UnitType
    pos: Point
    ready: bool


class PlayerRecord(Protocol):
    """A replay's holds the whole game, so nothing may be read past the loop being called."""

    side: Side
    fogged: bool  # Whether it holds only what the other player has seen.
    has_history: bool  # Whether it answers for earlier loops too.

    @property
    def home(self) -> Point: ...

    @property
    def losses(self) -> Sequence[Loss]: ...

    @property
    def arrivals(self) -> Sequence[Arrival]: ...

    def had(self, of: Kinds, loop: int, *, unfinished: bool = False) -> Had | Seen: ...

    def lost(self, of: Kinds, loop: int, end: int) -> Lost: ...

    def lost_among(self, losses: Sequence[Loss]) -> Lost: ...

    def figure(self, measure: Measure, loop: int) -> Figure | Observed: ...

    def researched(self, loop: int) -> Researched: ...

    def structures(self, loop: int) -> list[Structure]: ...

    def bases(self, loop: int) -> Bases: ...


def near(
    record: PlayerRecord,
    of: Kinds,
    loop: int,
    spot: Point,
    reach: float,
    *,
    unfinished: bool = False,
) -> Near:
    forms = forms_of(of)
    found = [
        each.type
        for each in record.structures(loop)
        if each.type.name in forms and (each.ready or unfinished)
        if each.pos.distance(spot) < reach
    ]
    return Near(record.side, loop, of, by_kind(found), value_of(found), spot, reach, unfinished)


def territory(record: PlayerRecord, loop: int) -> Territory:
    marks = (Category.TOWNHALL, Category.GAS)
    places = [each.pos for each in record.structures(loop) if each.type.category in marks]
    return Territory(record.home, places)


class MineralLines:
    """Tells a base from a town hall that is only there to make units."""

    def __init__(self, fields: Iterable[Point]) -> None:
        self._fields = list(fields)
        self._mines: dict[Point, bool] = {}

    def bases(self, side: Side, loop: int, structures: Sequence[Structure]) -> Bases:
        """A hall that was put down too far from its minerals is known by the gas that it mines."""
        landed = [each for each in structures if not each.type.flying]
        halls = [each.pos for each in landed if each.type.category is Category.TOWNHALL]
        gas = [each.pos for each in landed if each.type.category is Category.GAS]
        places: list[Point] = []
        for hall in filter(self._is_beside, halls):
            if not is_near(hall, places, SAME_BASE):
                places.append(hall)
        for hall in halls:
            if not is_near(hall, places, EXPANSION_RADIUS) and is_near(hall, gas, BASE_RADIUS):
                places.append(hall)
        return Bases(side, loop, tuple(places))

    def _is_beside(self, hall: Point) -> bool:
        if hall not in self._mines:
            fields = sum(hall.distance(each) < BASE_RADIUS for each in self._fields)
            self._mines[hall] = fields >= FEWEST_FIELDS or not self._fields
        return self._mines[hall]
