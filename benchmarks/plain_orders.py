"""When things were ordered, worked back from the plain reading of when they came."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from math import dist, inf
from typing import NamedTuple

from benchmarks.plain_reading import PlainReading, PlainUnit
from protocol.catalogue import PRODUCTS, UNITS, patch_of
from protocol.coaching import INJECT

INJECT_TAKES, BETWEEN_LARVAE, SAME_HATCHERY = 640, 4, 8


class PlainOrder(NamedTuple):
    begun: int
    ended: float
    product: str
    cancelled: bool = False
    dated_back: bool = False


def orders(reading: PlainReading, player: int, products: Collection[str]) -> list[PlainOrder]:
    """Earliest first."""
    found = _all_orders(reading, player)
    if INJECT in products:
        larvae = [unit for unit in reading.units_of(player) if unit.forms[0][1] == "LARVA"]
        found = [*found, *_injects(larvae)]
    opened = {
        name: unlocked(name, reading, player) for name in {o.product for o in found} & {*products}
    }
    return sorted(_held_back(o, opened[o.product]) for o in found if o.product in products)


@lru_cache(maxsize=2)
def _all_orders(reading: PlainReading, player: int) -> list[PlainOrder]:
    upgrades = patch_of(reading.version).upgrades
    found = [order for unit in reading.units_of(player) for order in _orders_behind(unit, reading)]
    return found + [
        PlainOrder(max(0, loop - upgrades[name].build_loops), loop, name, dated_back=True)
        for loop, whose, name in reading.upgrades
        if whose == player
    ]


def _held_back(order: PlainOrder, opened: list[float]) -> PlainOrder:
    """Chrono Boost makes a thing seem to have begun before it could have."""
    begun = max([order.begun, *(int(loop) for loop in opened if loop <= order.ended)])
    return order._replace(begun=begun) if order.dated_back else order


@lru_cache(maxsize=256)
def unlocked(name: str, reading: PlainReading, player: int) -> list[float]:
    """When there was first a structure to make it, and first each thing that it needs."""
    if name not in PRODUCTS:
        return []
    product = PRODUCTS[name]
    had = [(loop, upgrade) for loop, whose, upgrade in reading.upgrades if whose == player] + [
        (max(loop, unit.finished), form)
        for unit in reading.units_of(player)
        for loop, form in unit.forms
        if UNITS[form].is_structure
    ]
    needs = [product.made_by, [product.requires], [getattr(product, "follows", None)]]
    return [min((loop for loop, what in had if what in any_of), default=0) for any_of in needs]


def _orders_behind(unit: PlainUnit, reading: PlainReading) -> Iterator[PlainOrder]:
    def came(loop: int, name: str) -> PlainOrder:
        return PlainOrder(
            max(0, loop - reading.type_of(name).build_loops), loop, name, dated_back=True
        )

    first = UNITS[unit.forms[0][1]].base
    if first == "MULE" or unit.finished > unit.appeared:
        cancelled = unit.finished == inf and unit.died < inf and not unit.was_lost
        yield PlainOrder(unit.appeared, min(unit.finished, unit.died), first, cancelled)
    elif unit.appeared:
        yield came(unit.appeared, first)
    for form, loop in {form: loop for loop, form in unit.forms[::-1]}.items():
        if UNITS[form].morph and form != first:
            yield came(loop, form)


def _injects(larvae: list[PlainUnit]) -> Iterator[PlainOrder]:
    born: dict[int, list[PlainUnit]] = {}
    for larva in larvae:
        born.setdefault(larva.appeared, []).append(larva)

    def has_sibling(larva: PlainUnit, steps: int) -> bool:
        others = born.get(larva.appeared + steps * BETWEEN_LARVAE, [])
        return any(dist(larva.place, other.place) < SAME_HATCHERY for other in others)

    for larva in larvae:
        if has_sibling(larva, 1) and has_sibling(larva, 2) and not has_sibling(larva, -1):
            yield PlainOrder(larva.appeared - INJECT_TAKES, larva.appeared, INJECT)
