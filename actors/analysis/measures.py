"""Plain measurements of a position, which the other actors and the plugins share."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from actors.analysis.kinds import FIGHTING_KINDS
from actors.analysis.macro import FIELDS_PER_BASE, places_for
from protocol.catalogue import UNITS, Category, UnitType
from protocol.geometry import is_near
from protocol.intel import Casualty, Sighting
from protocol.snapshot import Snapshot, Unit, Unknowable

Piece = Unit | Sighting | Casualty

CONTACT_RANGE = 12
CLOAK_TECH = ("DARKSHRINE", "LURKERDENMP")


def value(pieces: Iterable[Piece]) -> int:
    return sum([UNITS[piece.kind].value for piece in pieces])


def head_count(pieces: Iterable[Piece]) -> Counter[str]:
    return Counter([piece.kind for piece in pieces])


def share(pieces: Sequence[Piece], test: Callable[[UnitType], bool]) -> float:
    """The part of their value that passes the test."""
    return value(piece for piece in pieces if test(piece.type)) / (value(pieces) or 1)


def in_contact(snapshot: Snapshot) -> tuple[list[Unit], list[Unit]]:
    """The fighting units and static defence of each side that are near the other's."""
    theirs = [u for u in snapshot.enemy if u.kind in FIGHTING_KINDS and not u.fogged]
    if not theirs or not snapshot.knows(Unknowable.UNIT_POSITIONS):
        return [], []
    fighters = [u for u in snapshot.own if u.kind in FIGHTING_KINDS and u.ready]
    ours = near_to(theirs, fighters, CONTACT_RANGE)
    return ours, near_to(ours, theirs, CONTACT_RANGE)


def near_to(others: Sequence[Unit], units: Sequence[Unit], radius: float) -> list[Unit]:
    """Those of `units` that are within `radius` of any of the others."""
    if not (others and units):
        return []
    places = [other.pos for other in others]
    # Most are far off, and a box around the others rules those out at once.
    xs, ys = zip(*places, strict=True)
    left, right, low, high = min(xs) - radius, max(xs) + radius, min(ys) - radius, max(ys) + radius
    return [
        unit
        for unit in units
        if left < unit.pos.x < right and low < unit.pos.y < high
        if is_near(unit.pos, places, radius)
    ]


def worker_places(snapshot: Snapshot) -> int:
    """How many workers our finished bases and gas buildings can keep fully busy."""
    halls = [unit for unit in snapshot.ours(Category.TOWNHALL) if unit.ready]
    gas = [unit for unit in snapshot.ours(Category.GAS) if unit.ready]
    if snapshot.knows(Unknowable.RESOURCES):
        return sum(unit.ideal_harvesters for unit in (*halls, *gas))
    return places_for(len(halls) * FIELDS_PER_BASE, len(gas))


def threatens_cloak(name: str) -> bool:
    return name in CLOAK_TECH or (UNITS[name].can_hide and UNITS[name].category is Category.ARMY)
