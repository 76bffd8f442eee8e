"""Plain measurements of a position, which the other actors and the plugins share."""

from collections.abc import Callable, Iterable, Sequence

from protocol.catalogue import UNITS, Category, UnitType
from protocol.intel import Casualty, Sighting
from protocol.snapshot import Snapshot, Unit, Unknowable

Piece = Unit | Sighting | Casualty

CONTACT_RANGE = 12
WORKERS_PER_BASE = 16
WORKERS_PER_GAS = 3
CLOAK_TECH = ("DARKSHRINE", "LURKERDENMP")


def value(pieces: Iterable[Piece]) -> int:
    return sum(piece.type.value for piece in pieces)


def share(pieces: Sequence[Piece], test: Callable[[UnitType], bool]) -> float:
    """The part of their value that passes the test."""
    return value(piece for piece in pieces if test(piece.type)) / (value(pieces) or 1)


def in_contact(snapshot: Snapshot) -> tuple[list[Unit], list[Unit]]:
    """The fighting units and static defence of each side that are near the other's."""
    fighting = (Category.ARMY, Category.DEFENCE)
    theirs = [u for u in snapshot.enemy if u.type.category in fighting and not u.fogged]
    if not theirs or not snapshot.knows(Unknowable.UNIT_POSITIONS):
        return [], []
    ours = _near([u for u in snapshot.own if u.type.category in fighting and u.ready], theirs)
    return ours, _near(theirs, ours)


def worker_places(snapshot: Snapshot) -> int:
    """How many workers our finished bases and gas buildings can keep fully busy."""
    halls = [unit for unit in snapshot.ours(Category.TOWNHALL) if unit.ready]
    gas = [unit for unit in snapshot.ours(Category.GAS) if unit.ready]
    if snapshot.knows(Unknowable.RESOURCES):
        return sum(unit.ideal_harvesters for unit in (*halls, *gas))
    return len(halls) * WORKERS_PER_BASE + len(gas) * WORKERS_PER_GAS


def threatens_cloak(name: str) -> bool:
    return name in CLOAK_TECH or (UNITS[name].can_hide and UNITS[name].category is Category.ARMY)


def _near(units: list[Unit], others: list[Unit]) -> list[Unit]:
    return [u for u in units if any(u.pos.distance(other.pos) < CONTACT_RANGE for other in others)]
