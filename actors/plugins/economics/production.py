"""Trains, warps in and researches, and remembers the orders that have not shown yet."""

from collections.abc import Iterator
from typing import NamedTuple

from actors.plugins.dispatch import ORDER_LAG, Dispatch
from actors.plugins.economics.budget import TurnBudget
from actors.plugins.economics.own_units import OwnUnits
from actors.plugins.economics.sites import Sites
from protocol.catalogue import PRODUCTS, UNITS, missing_for
from protocol.clock import TICK_LOOPS, loops
from protocol.geometry import Point
from protocol.snapshot import Unit

# Only a query shows a warp gate's cooldown, so we keep the time ourselves.
WARP_COOLDOWN = {
    "ZEALOT": loops(20),
    "ADEPT": loops(20),
    "STALKER": loops(23),
    "SENTRY": loops(23),
    "HIGHTEMPLAR": loops(32),
    "DARKTEMPLAR": loops(32),
}
WARP_DRIFT = 1.5
SPARE_MINERALS = 250  # With this much and no gas, a cheaper unit is better than none.
UNIQUE = "MOTHERSHIP"
MAKERS = {"WARPGATE", *(maker for each in PRODUCTS.values() for maker in each.made_by)}


class Pending(NamedTuple):
    name: str
    loop: int
    spot: Point | None = None


class Production:
    def __init__(self, sites: Sites, dispatch: Dispatch) -> None:
        self._sites = sites
        self._dispatch = dispatch
        self._pending: dict[int, Pending] = {}
        self._cool_at: dict[int, int] = {}
        self._free: dict[str, list[Unit]] = {}
        self._spots: Iterator[Point] = iter(())

    def carry_on(self, own_units: OwnUnits, budget: TurnBudget) -> None:
        makers = {unit.tag: unit for unit in own_units.structures}
        for tag, order in list(self._pending.items()):
            if tag not in makers or _shows(order, makers[tag], own_units):
                del self._pending[tag]
            elif own_units.loop - order.loop < ORDER_LAG:
                own_units.counts[order.name] += 1
                budget.spend(order.name)
            else:
                del self._pending[tag]
                if order.spot:
                    self._sites.avoid(order.spot, own_units.loop)
                    del self._cool_at[tag]
        self._free = {}
        for unit in own_units.structures:
            if unit.kind in MAKERS and self._is_free(unit, own_units):
                self._free.setdefault(unit.kind, []).append(unit)
        self._spots = self._sites.warp_spots(own_units)

    def make(self, name: str, own_units: OwnUnits, budget: TurnBudget) -> bool:
        """Order one if there is a free maker, or else save up for it."""
        makers = self._makers(name)
        if not makers or not budget.has_room_for(name):
            return False
        if not budget.affords(name):
            budget.save_for(name)
            return False
        maker = makers.pop()
        ability, spot = PRODUCTS[name].ability, None
        if maker.kind == "WARPGATE":
            ability, spot = UNITS[name].warp_ability, next(self._spots, None)
            if spot is None:
                return False
            self._cool_at[maker.tag] = own_units.loop + WARP_COOLDOWN[name]
        self._dispatch.insist(maker, ability or "", spot)
        self._pending[maker.tag] = Pending(name, own_units.loop, spot)
        own_units.counts[name] += 1
        budget.spend(name)
        return True

    def raise_army(self, mix: dict[str, float], own_units: OwnUnits, budget: TurnBudget) -> None:
        """Keep every maker busy with whatever is furthest below its share."""
        shares = {
            name: share
            for name, share in mix.items()
            if share > 0 and self._makers(name) and not missing_for(name, own_units.tech)
            if not (name == UNIQUE and own_units.counts[name])
        }
        while options := [n for n in shares if self._makers(n) and budget.has_room_for(n)]:
            name = min(options, key=lambda name: _filled(name, shares[name], own_units))
            if not self.make(name, own_units, budget):
                del shares[name]
                if budget.minerals < SPARE_MINERALS:
                    return

    def end_turn(self) -> None:
        """A search that is under way could not be copied with the game."""
        self._spots = iter(())

    def _makers(self, name: str) -> list[Unit]:
        if name in WARP_COOLDOWN and self._free.get("WARPGATE"):
            return self._free["WARPGATE"]
        return self._free.get(PRODUCTS[name].made_by[0], [])

    def _is_free(self, unit: Unit, own_units: OwnUnits) -> bool:
        if not (unit.ready and unit.powered) or unit.tag in self._pending:
            return False
        if unit.kind == "WARPGATE":
            return own_units.loop >= self._cool_at.get(unit.tag, 0)
        if not unit.orders:
            return True
        # Queue the next just before this one is done, unless that would put off a warp gate.
        making = unit.orders[0].product
        turning = unit.kind == "GATEWAY" and "WARPGATERESEARCH" in own_units.tech
        if turning or len(unit.orders) > 1 or making is None:
            return False
        return own_units.loops_left(unit.orders[0]) <= TICK_LOOPS


def _shows(order: Pending, maker: Unit, own_units: OwnUnits) -> bool:
    if spot := order.spot:
        return any(unit.pos.distance(spot) < WARP_DRIFT for unit in own_units.every(order.name))
    return any(each.product == order.name and each.progress < 0.5 for each in maker.orders)


def _filled(name: str, share: float, own_units: OwnUnits) -> float:
    """The size of army in which this kind would have its share, with half of one more."""
    return (own_units.counts[name] + 0.5) * own_units.figures(name).supply / share
