"""What a player ordered in a replay, and their opening as they would write it down."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate

from msgspec.structs import astuple

from bot.replay import Player, Start, starts
from bot.replay.starts import one_at_a_time
from protocol.builds import LONGEST_BUILD, Ordered
from protocol.catalogue import PRODUCTS, UNITS, Category, Patch, Race
from protocol.clock import loops
from protocol.facts import Began, Side

OPENING = loops(6 * 60)
SAME_ROW_WITHIN = loops(10)
FIRST_OF_EACH = 2  # Of army units and supply, only the first few orders mark a build.


def orders_of(player: Player) -> tuple[Ordered, ...]:
    """Earliest first, without workers. A replay reads supply only every 7 s, so the last reading
    is brought up to date with what was ordered since."""
    early = [start for start in starts(player) if start.loop <= LONGEST_BUILD]
    if player.race is Race.PROTOSS:
        early = one_at_a_time(early, player)
    times, patch = [start.loop for start in early], player.patch
    taken = [0, *accumulate(_supply_taken(start, patch) for start in early)]
    readings = [sample.loop for sample in player.samples]
    orders = []
    for start in early:
        if not is_routine(start.kind):
            following = bisect_left(readings, start.loop)
            sample = player.samples[max(0, following - 1)]
            first = bisect_right(times, sample.loop) if sample is not player.samples[0] else 0
            since = taken[bisect_left(times, start.loop)] - taken[first]
            if player.race is not Race.ZERG and following < len(readings):
                # Some units are dated too early, as the next reading shows. Zerg's can dip.
                rise = player.samples[following].supply_used - sample.supply_used
                since = min(since, max(0, rise))
            supply = int(sample.supply_used + since)
            orders.append(Ordered(start.loop, start.kind, supply, start.estimated))
    return tuple(orders)


def build_order(orders: Iterable[Ordered], side: Side) -> tuple[Began, ...]:
    rows: dict[str, list[list[Ordered]]] = {}
    for order in orders:
        if order.loop <= OPENING:
            alike = rows.setdefault(order.kind, [])
            if not alike or order.loop - alike[-1][0].loop > SAME_ROW_WITHIN:
                alike.append([])
            alike[-1].append(order)
    steps = (
        began(row, side)
        for kind, alike in rows.items()
        for row in (alike[:FIRST_OF_EACH] if is_repeated(kind) else alike)
    )
    return tuple(sorted(steps, key=lambda step: step.loop))


def is_routine(kind: str) -> bool:
    """Every build takes these for granted."""
    return kind == "WARPGATE" or (kind in UNITS and UNITS[kind].category is Category.WORKER)


def is_repeated(kind: str) -> bool:
    """A build names the first few of these, and goes on making them."""
    return kind in UNITS and (
        UNITS[kind].category is Category.SUPPLY or not UNITS[kind].is_structure
    )


def began(alike: Sequence[Ordered], side: Side) -> Began:
    loop, kind, supply, estimated = astuple(alike[0])
    return Began(side, loop, supply, PRODUCTS[kind].title, len(alike), estimated, kind)


def _supply_taken(start: Start, patch: Patch) -> float:
    unit = patch.units.get(start.kind)
    if unit is None or start.kind == "ARCHON":
        return 0
    uses_up_its_maker = unit.morph or unit.made_by == ("DRONE",)
    return unit.supply - (patch.units[unit.made_by[0]].supply if uses_up_its_maker else 0)
