"""What we have, as strategy and economics both count it."""

from collections import Counter

from protocol.catalogue import UNITS, Category
from protocol.geometry import Point
from protocol.snapshot import Snapshot

MAXED_OUT = 190  # In supply.
ADDON_OFFSET = Point(2.5, -0.5)
BUILT_BY_WORKERS = frozenset(
    name
    for name, kind in UNITS.items()
    if kind.ability and kind.made_by and UNITS[kind.made_by[0]].category is Category.WORKER
)
TAKES_ADDON = tuple(name for name in UNITS if f"{name}TECHLAB" in UNITS)


def paid_for(snapshot: Snapshot, worker: str) -> Counter[str]:
    """All that is finished or under way.

    A structure that is only ordered does not count, or its builder would turn back.
    """
    counts = snapshot.started()
    for name, number in snapshot.ordered.items():
        if name in BUILT_BY_WORKERS:
            counts[name] -= number
    counts[worker] += max(0, snapshot.workers - snapshot.kinds.get(worker, 0))  # Those on gas.
    counts["HIGHTEMPLAR"] += 2 * counts["ARCHON"]
    return counts


def addon_place(host: Point) -> Point:
    return Point(host.x + ADDON_OFFSET.x, host.y + ADDON_OFFSET.y)
