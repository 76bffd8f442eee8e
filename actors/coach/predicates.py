"""Checks of whether advice was followed. Each is a pure function of two moments."""

from typing import assert_never

from actors.coach.progress import Progress, field_army
from protocol.catalogue import PRODUCTS, UNITS, Category, missing_for
from protocol.coaching import (
    CHRONO,
    INJECT,
    ArmyMoves,
    CountDelta,
    Expands,
    Kills,
    Outcome,
    Predicate,
    UnitsNear,
)
from protocol.snapshot import Snapshot, Unknowable
from protocol.wording import count_of

BASE_SPACING = 12  # A town hall nearer than this to another mines nothing new.
PARTLY = 1 / 3
CASTS = {"MULE": "dropped", INJECT: "injected", CHRONO: "boosted"}


def fulfilment(predicate: Predicate, before: Progress, now: Progress) -> float:
    """The share of what was asked for that has been done. 1 or more is all of it."""
    match predicate:
        case CountDelta(products, number):
            return sum(max(0, now.starts[name] - before.starts[name]) for name in products) / number
        case ArmyMoves(toward, distance):
            if before.army_centre is None or now.army_centre is None:
                return 0
            gained = before.army_centre.distance(toward) - now.army_centre.distance(toward)
            return gained / distance
        case Expands():
            return _expansion(before, now)
        case UnitsNear():
            there = units_near(predicate, before.snapshot)
            return (units_near(predicate, now.snapshot) - there) / max(1, predicate.number - there)
        case Kills(value):
            return (now.snapshot.score.killed - before.snapshot.score.killed) / value
        case _:
            assert_never(predicate)


def outcome_of(share: float) -> Outcome:
    if share >= 1:
        return Outcome.ENDORSED
    return Outcome.PARTIAL if share >= PARTLY else Outcome.CHALLENGED


def account(predicate: Predicate, share: float, before: Progress, now: Progress) -> str:
    """What the player did, in a few words."""
    match predicate:
        case CountDelta(products):
            return _started(
                products[0], [n for n in (now.starts - before.starts).elements() if n in products]
            )
        case ArmyMoves(distance=distance) if share >= PARTLY:
            return f"the army moved {share * distance:.0f} of {distance:.0f} cells"
        case Kills(value):
            return f"killed {share * value:,.0f} of their worth" if share else "killed nothing"
        case Expands() if share > 0:
            return "took a base" if share >= 1 else "started a town hall, but not at a new base"
        case Expands():
            return "took no base"
        case _:
            return "got there" if share >= 1 else "some got there" if share >= PARTLY else "stayed"


def obstacle(predicate: Predicate, snapshot: Snapshot) -> str | None:
    """Why the player cannot do this, or the source cannot show it, if so."""
    match predicate:
        case CountDelta(products=(first, *_)) if first in PRODUCTS:
            missing = missing_for(first, snapshot.tech())
            return f"there is no {PRODUCTS[missing[0]].title}" if missing else None
        case ArmyMoves() | UnitsNear() if not snapshot.knows(Unknowable.UNIT_POSITIONS):
            return "positions are unknown"
        case ArmyMoves() | UnitsNear(army_only=True) if not field_army(snapshot):
            return "there is no army"
        case Expands() if not snapshot.workers:
            return "there are no workers"
    return None


def units_near(predicate: UnitsNear, snapshot: Snapshot) -> int:
    if predicate.army_only:
        units = field_army(snapshot)
    else:
        units = [unit for unit in snapshot.own if not unit.type.is_structure]
    return sum(unit.pos.distance(predicate.place) <= predicate.radius for unit in units)


def _started(asked: str, names: list[str]) -> str:
    if asked in CASTS:
        return f"{CASTS[asked]} {len(names) or 'none'}"
    if not names:
        return "did not start it"
    if names[0] in UNITS:
        return f"started {count_of(UNITS[name] for name in names if name in UNITS)}"
    return f"started {PRODUCTS[names[0]].title}"


def _expansion(before: Progress, now: Progress) -> float:
    if any(all(hall.distance(old) > BASE_SPACING for old in before.halls) for hall in now.halls):
        return 1
    had = {hall.tag for hall in before.snapshot.ours(Category.TOWNHALL)}
    new = [hall for hall in now.snapshot.ours(Category.TOWNHALL) if hall.tag not in had]
    # Terrans build theirs in safety, and fly it out long after any window has closed.
    return max((1 if hall.kind == "COMMANDCENTER" else 0.5 for hall in new), default=0)
