"""A player's figures over time, and the supply blocks in them."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import dropwhile, groupby, pairwise
from typing import TypeVar

from bot.replay import Player
from bot.review.report import Block, EconomySample
from protocol.catalogue import UNITS, Category
from protocol.clock import seconds
from protocol.snapshot import MAX_SUPPLY

T = TypeVar("T")


def standings(player: Player) -> tuple[EconomySample, ...]:
    halls = [life for life in player.lives if UNITS[life.kind].category is Category.TOWNHALL]
    return tuple(
        EconomySample(
            loop=each.loop,
            workers=each.workers,
            income=each.income,
            bank=each.bank,
            army=each.army,
            supply=each.supply_used,
            supply_made=each.supply_made,
            townhalls=sum(hall.alive_at(each.loop) for hall in halls),
        )
        for each in player.samples
    )


def at(series: Sequence[EconomySample], loop: int) -> EconomySample:
    """The latest that is not after `loop`."""
    return series[max(0, bisect_right(series, loop, key=lambda each: each.loop) - 1)]


def runs(items: Sequence[T], test: Callable[[T], bool]) -> Iterator[list[T]]:
    """Each unbroken run of the items that pass."""
    return (list(run) for passed, run in groupby(items, test) if passed)


def supply_blocks(series: Sequence[EconomySample]) -> tuple[Block, ...]:
    """Standard openings touch their first cap on purpose, so that one is left out."""
    counted = dropwhile(lambda each: each.supply_made <= series[0].supply_made, series)
    return tuple(
        Block(run[0][0].loop, run[-1][1].loop, int(run[0][0].supply_made), len(run))
        for run in runs(list(pairwise(counted)), lambda pair: is_blocked(pair[0]))
    )


def is_blocked(now: EconomySample) -> bool:
    return 0 < now.supply_made < MAX_SUPPLY and now.supply_made - now.supply < 1


def blocked_seconds(blocks: Sequence[Block]) -> float:
    return seconds(sum(block.end - block.loop for block in blocks))
