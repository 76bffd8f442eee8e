"""One game's costs, supply and build times, where they differ from the catalogue's."""

from collections.abc import Iterator

from s2clientprotocol import sc2api_pb2 as api

from protocol.catalogue import UNITS, UNKNOWN, UPGRADES, Product, UnitType
from protocol.game import Figures, Price


def prices_in(data: api.ResponseData) -> Iterator[tuple[str, Price]]:
    totals = {each.name.upper(): Price(each.mineral_cost, each.vespene_cost) for each in data.units}
    for name, kind in UNITS.items():
        if kind.ability and name in totals and kind.minerals + kind.gas:
            source = _made_from(kind)
            used = totals.get(source.name, Price(source.value - source.gas_value, source.gas_value))
            total = totals[name]
            yield from _if_new(kind, Price(total.minerals - used.minerals, total.gas - used.gas))
    for each in data.upgrades:
        if upgrade := UPGRADES.get(each.name.upper()):
            yield from _if_new(upgrade, Price(each.mineral_cost, each.vespene_cost))


def figures_in(data: api.ResponseData) -> Iterator[tuple[str, Figures]]:
    """A time of 0, or an entry with no price, is the data's way of saying nothing."""
    for unit in data.units:
        kind = UNITS.get(unit.name.upper())
        if kind and unit.mineral_cost + unit.vespene_cost:
            loops = round(unit.build_time) or kind.build_loops
            figures = Figures(loops, unit.food_required, round(unit.food_provided))
            if figures != Figures.usual(kind):
                yield kind.name, figures
    for each in data.upgrades:
        upgrade, loops = UPGRADES.get(each.name.upper()), round(each.research_time)
        if upgrade and loops not in (0, upgrade.build_loops):
            yield upgrade.name, Figures(loops)


def _if_new(product: Product, price: Price) -> Iterator[tuple[str, Price]]:
    if any(price) and min(price) >= 0 and price != (product.minerals, product.gas):
        yield product.name, price


def _made_from(kind: UnitType) -> UnitType:
    """What a morph uses up, which the game's data includes in its price."""
    return UNITS[kind.made_by[0]] if kind.morph or kind.made_by == ("DRONE",) else UNKNOWN
