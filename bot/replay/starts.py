"""When a player ordered each thing. Most of this is hindsight: never feed it to a predictor."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from bot.replay.record import Life, Player
from protocol.catalogue import PRODUCTS, UNITS, Category
from protocol.snapshot import Order, Snapshot, Unit, Unknowable


class Start(NamedTuple):
    loop: int
    kind: str
    finished: int | None
    estimated: bool  # Back-dated by its build time, so early if it had Chrono Boost.
    maker: int | None = None  # The tag of what trained it or turned into it, where that is known.


def starts(player: Player) -> list[Start]:
    """The structures, units, morphs and upgrades that were not cancelled, earliest first."""
    found = [_back_dated(upgrade.kind, upgrade.loop, None) for upgrade in player.upgrades]
    for life in player.lives:
        if not life.hallucination and not life.cancelled:
            found += _starts_of(life)
    return sorted(found, key=lambda start: start.loop)


def _starts_of(life: Life) -> Iterator[Start]:
    unit = UNITS[life.kind]
    if life.appeared and unit.category is not Category.TRANSIENT:
        if life.finished == life.appeared:
            yield _back_dated(unit.base, life.appeared, life.producer)
        else:
            yield Start(life.appeared, unit.base, life.finished, estimated=False)
    been = {unit.base}
    for morph in life.morphs:
        if UNITS[morph.kind].morph and morph.kind not in been:
            been.add(morph.kind)
            yield _back_dated(morph.kind, morph.loop, life.tag)


def _back_dated(kind: str, finished: int, maker: int | None) -> Start:
    return Start(max(0, finished - PRODUCTS[kind].build_loops), kind, finished, True, maker)


def with_estimated_orders(snapshots: Iterable[Snapshot], player: Player) -> Iterator[Snapshot]:
    """The same snapshots, with what was in production back-dated onto its makers as orders."""
    to_come = [start for start in starts(player) if start.estimated][::-1]
    under_way: list[Start] = []
    for snapshot in snapshots:
        while to_come and to_come[-1].loop <= snapshot.loop:
            under_way.append(to_come.pop())
        under_way = [start for start in under_way if (start.finished or 0) > snapshot.loop]
        yield replace(
            snapshot,
            own=_at_work(snapshot.own, under_way),
            unknowable=tuple(fact for fact in snapshot.unknowable if fact is not Unknowable.ORDERS),
        )


def _at_work(own: tuple[Unit, ...], under_way: list[Start]) -> tuple[Unit, ...]:
    units = {unit.tag: unit for unit in own}
    twins = [start for start in under_way if start.kind == "ZERGLING"]  # One order makes two.
    for start in [start for start in under_way if start.kind != "ZERGLING"] + twins[::2]:
        product = PRODUCTS[start.kind]
        makers = ("EGG",) if product.made_by == ("LARVA",) else product.made_by
        maker = units.get(start.maker or -1) or min(
            (unit for unit in units.values() if unit.ready and _is_one_of(unit, makers)),
            key=lambda unit: len(unit.orders),
            default=None,
        )
        if maker and product.ability:
            units[maker.tag] = replace(maker, orders=(*maker.orders, Order(product.ability)))
    return tuple(units.values())


def _is_one_of(unit: Unit, kinds: tuple[str, ...]) -> bool:
    return unit.type.base in kinds or any(kind in kinds for kind in unit.type.counts_as)
