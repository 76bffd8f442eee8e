"""Snapshots with what a replay only tells later. For a coach to read, and never a predictor."""

from collections.abc import Iterable, Iterator
from functools import cache

from msgspec.structs import replace

from bot.replay.record import Replay
from bot.replay.sites import TownHallSites
from bot.replay.starts import Start, injects, starts
from bot.replay.views import snapshots
from protocol.catalogue import PRODUCTS, UNITS
from protocol.coaching import INJECT
from protocol.snapshot import Order, Snapshot, Unit, Unknowable

UNKNOWABLE = tuple(fact for fact in Unknowable if fact is not Unknowable.ORDERS)


def with_hindsight(replay: Replay, player: int, *, game: str = "replay") -> Iterator[Snapshot]:
    """`snapshots`, with what a replay only tells later. Never feed these to a predictor.

    Whatever was in production is back-dated onto its maker, as an order or an inject's buff, and
    town halls that flew are where they landed.

    Example::

        for snapshot in with_hindsight(replay, player=1):
            print(snapshot.loop, sum(len(unit.orders) for unit in snapshot.own))
    """
    me, sites = replay.player(player), TownHallSites(replay, player)
    estimates = [start for start in starts(me) if start.estimated] + injects(me)
    to_come = sorted(estimates, key=lambda start: -start.loop)
    under_way: list[Start] = []
    for snapshot in snapshots(replay, player, game=game):
        while to_come and to_come[-1].loop <= snapshot.loop:
            under_way.append(to_come.pop())
        under_way = [start for start in under_way if (start.finished or 0) > snapshot.loop]
        units = {unit.tag: unit for unit in snapshot.own}
        for tag, pos in sites.moved(snapshot.loop).items():
            if tag in units:
                units[tag] = replace(units[tag], pos=pos)
        yield replace(snapshot, own=_at_work(units, under_way), unknowable=UNKNOWABLE)


def _at_work(units: dict[int, Unit], under_way: list[Start]) -> tuple[Unit, ...]:
    twins = [start for start in under_way if start.kind == "ZERGLING"]  # One order makes two.
    for start in [start for start in under_way if start.kind != "ZERGLING"] + twins[::2]:
        maker = units.get(start.maker or -1)
        if start.kind == INJECT:
            if maker:
                units[maker.tag] = replace(maker, buffs=(INJECT,))
            continue
        product = PRODUCTS[start.kind]
        maker = maker or _least_busy(units.values(), product.made_by)
        if maker and product.ability:
            units[maker.tag] = replace(maker, orders=(*maker.orders, Order(product.ability)))
    return tuple(units.values())


def _least_busy(units: Iterable[Unit], made_by: tuple[str, ...]) -> Unit | None:
    kinds = _forms_of(("EGG",) if made_by == ("LARVA",) else made_by)
    makers = []
    for unit in units:
        if unit.kind in kinds and unit.ready:
            if not unit.orders:
                return unit
            makers.append(unit)
    return min(makers, key=lambda unit: len(unit.orders), default=None)


@cache
def _forms_of(kinds: tuple[str, ...]) -> set[str]:
    return {name for name, unit in UNITS.items() if {unit.base, *unit.counts_as} & set(kinds)}
