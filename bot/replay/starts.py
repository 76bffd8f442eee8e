"""When a player ordered each thing. Most of this is hindsight: never feed it to a predictor."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from bot.replay.record import Life, Player
from protocol.catalogue import PRODUCTS, UNITS, Category, Product, Upgrade, patch_of
from protocol.coaching import INJECT

INJECT_LOOPS = 640
BURST_GAP = 4


class Start(NamedTuple):
    """An order for a structure, a unit, a morph or an upgrade."""

    loop: int
    kind: str
    finished: int | None
    estimated: bool  # Back-dated by its build time, so Chrono Boost can make it early.
    maker: int | None = None  # The tag of what trained it or turned into it, where that is known.


def starts(player: Player) -> list[Start]:
    """What a player ordered and did not cancel, earliest first, back-dated by build time.

    Nothing is dated before its maker and its tech were ready.

    Example::

        for start in starts(replay.player(1)):
            print(timestamp(start.loop), start.kind)
    """
    upgrades = player.patch.upgrades
    found = [_back_dated(upgrades[each.kind], each.loop, None) for each in player.upgrades]
    for life in player.lives:
        if not life.hallucination and not life.cancelled:
            found += _starts_of(life)
    ready = _first_ready(player)
    return sorted((_once_unlocked(start, ready) for start in found), key=lambda start: start.loop)


def _starts_of(life: Life) -> Iterator[Start]:
    units = patch_of(life.version).units
    unit = units[life.kind]
    if life.appeared and unit.category is not Category.TRANSIENT:
        if life.finished == life.appeared:
            yield _back_dated(units[unit.base], life.appeared, life.producer)
        else:
            yield Start(life.appeared, unit.base, life.finished, estimated=False)
    been = {unit.base}
    for morph in life.morphs:
        if UNITS[morph.kind].morph and morph.kind not in been:
            been.add(morph.kind)
            yield _back_dated(units[morph.kind], morph.loop, life.tag)


def _back_dated(product: Product, finished: int, maker: int | None) -> Start:
    return Start(max(0, finished - product.build_loops), product.name, finished, True, maker)


def _not_before(loop: int, start: Start) -> Start:
    is_too_early = start.estimated and start.loop < loop <= (start.finished or 0)
    return start._replace(loop=loop) if is_too_early else start


def _first_ready(player: Player) -> dict[str, int]:
    """When each kind of structure was first finished, and each upgrade."""
    events = [(each.loop, each.kind) for each in player.upgrades]
    for life in player.lives:
        if life.finished is not None and UNITS[life.kind].is_structure:
            events += [(life.finished, life.kind), *((m.loop, m.kind) for m in life.morphs)]
    return {kind: loop for loop, kind in sorted(events, reverse=True)}


def _once_unlocked(start: Start, ready: dict[str, int]) -> Start:
    product = PRODUCTS[start.kind]
    maker = min((ready[each] for each in product.made_by if each in ready), default=0)
    follows = product.follows if isinstance(product, Upgrade) else None
    tech = max(ready.get(product.requires or "", 0), ready.get(follows or "", 0))
    return _not_before(tech, _not_before(maker, start))


def one_at_a_time(found: list[Start], player: Player) -> list[Start]:
    """What Chrono Boost hurried would seem to overlap what its maker made before it.

    This dates it from when that finished. Only Protoss makers never have two things under way.
    """
    structures: defaultdict[str, list[Life]] = defaultdict(list)
    free_at: dict[int, int] = {}
    for life in player.lives:
        if life.finished is not None and UNITS[life.kind].is_structure:
            structures[life.kind].append(life)
            free_at[life.tag] = life.finished
    queued = []
    for start in sorted(found, key=lambda start: start.finished or 0):
        maker, finished = start.maker, start.finished or 0
        if start.kind not in UNITS:  # A replay does not say who researched it.
            labs = structures[PRODUCTS[start.kind].made_by[0]]
            able = [lab.tag for lab in labs if lab.ready_at(finished)]
            maker = able[0] if len(able) == 1 else None
        if maker in free_at and start.estimated:
            queued.append(_not_before(free_at[maker], start))
            free_at[maker] = finished
        else:
            queued.append(start)
    return sorted(queued, key=lambda start: start.loop)


def injects(player: Player) -> list[Start]:
    """They leave no event, but show as a burst of larvae at one town hall."""
    halls = [life for life in player.lives if UNITS[life.kind].category is Category.TOWNHALL]
    births: defaultdict[int, set[int]] = defaultdict(set)
    larvae = [life for life in player.lives if life.kind == "LARVA"]
    born = {larva.appeared for larva in larvae}
    for larva in larvae:
        if born.isdisjoint((larva.appeared - BURST_GAP, larva.appeared + BURST_GAP)):
            continue  # Most come alone, and need no search for their town hall.
        standing = (hall for hall in halls if hall.ready_at(larva.appeared))
        if home := min(standing, key=lambda hall: hall.pos.distance(larva.pos), default=None):
            births[home.tag].add(larva.appeared)
    found = [
        Start(loop - INJECT_LOOPS, INJECT, loop, estimated=True, maker=hall)
        for hall, loops in births.items()
        for loop in loops
        if loop - BURST_GAP not in loops and {loop + BURST_GAP, loop + 2 * BURST_GAP} <= loops
    ]
    return sorted(found)
