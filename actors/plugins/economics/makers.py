"""Trains, morphs, warps in and researches, and remembers the orders that have not shown yet."""

from collections.abc import Iterator
from typing import NamedTuple

from actors.analysis.kinds import kinds_in
from actors.plugins.dispatch import ORDER_LAG, Dispatch
from actors.plugins.economics.budget import AN_ORDER, TurnBudget
from actors.plugins.economics.own_units import OwnUnits
from actors.plugins.economics.placement import Placement
from actors.plugins.inventory import addon_place
from protocol.catalogue import PRODUCTS, UNITS, Category, Mechanics
from protocol.clock import TICK_LOOPS, loops
from protocol.geometry import Point
from protocol.snapshot import Unit

# Only a query shows a warp gate's cooldown, so we keep the time ourselves.
WARP_COOLDOWN = {name: loops(seconds) for name, seconds in Mechanics().warp_cooldown_s.items()}
WARP_DRIFT = 1.5
WORTH_WAITING = loops(4)  # A maker is kept idle this long for the money to rebuild it.
ADDONS = kinds_in(Category.ADDON)
REBUILDS = ADDONS | {name for name, kind in UNITS.items() if kind.morph and kind.is_structure}


class Pending(NamedTuple):
    name: str
    loop: int
    spot: Point | None = None


class Makers:
    def __init__(self, placement: Placement, dispatch: Dispatch) -> None:
        self._placement = placement
        self._dispatch = dispatch
        self._pending: dict[int, Pending] = {}
        self._cool_at: dict[int, int] = {}
        self._free: dict[str, list[Unit]] = {}
        self._addons: dict[Point, str] = {}
        self._spots: Iterator[Point] = iter(())

    def carry_on(self, own: OwnUnits, budget: TurnBudget) -> None:
        makers = {u.tag: u for u in own.snapshot.own if u.tag in self._pending}
        for tag, order in list(self._pending.items()):
            if tag not in makers or _shows(order, makers[tag], own):
                del self._pending[tag]
            elif own.loop - order.loop < ORDER_LAG:
                _count(order.name, own, budget)
            else:
                del self._pending[tag]
                if order.spot:
                    self._placement.avoid(order.spot, own.loop)
                    del self._cool_at[tag]
                elif order.name in ADDONS:
                    self._placement.lone.add(makers[tag].pos)
        self._free = {}
        self._addons = {each.pos: each.kind for each in own.snapshot.ours(Category.ADDON)}
        self._spots = self._placement.warp_spots(own)

    def end_turn(self) -> None:
        """A search that is under way could not be copied with the game."""
        self._spots = iter(())

    def make(self, name: str, own: OwnUnits, budget: TurnBudget) -> bool:
        """Order one if there is a free maker, or else save up for it."""
        if name in REBUILDS:
            return self._rebuild(name, own, budget)
        maker = self.maker_of(name, own)
        if not (maker and budget.has_room_for(name)):
            return False
        if not budget.affords(name):
            budget.save_for(name)
            return False
        spot = next(self._spots, None) if maker.kind == "WARPGATE" else None
        if spot:
            self._cool_at[maker.tag] = own.loop + WARP_COOLDOWN[name]
        elif maker.kind == "WARPGATE":
            return False
        self._order(maker, Pending(name, own.loop, spot), own, budget)
        return True

    def maker_of(self, name: str, own: OwnUnits) -> Unit | None:
        kinds = ("WARPGATE",) * (name in WARP_COOLDOWN) + PRODUCTS[name].made_by
        needs_lab = name in UNITS and UNITS[name].needs_techlab
        for kind in kinds:
            if free := self._free_makers(kind, own):
                if not needs_lab:
                    return free[0]
                return free[-1] if "TECHLAB" in self._addon(free[-1]) else None
        return None

    def _rebuild(self, name: str, own: OwnUnits, budget: TurnBudget) -> bool:
        """An add-on, or a change such as a Lair, needs its structure to be idle."""
        hosts = [
            host
            for host in own.working(UNITS[name].made_by[0])
            if not (self._addon(host) or self._dispatch.just_ordered(host))
            if not any(order.product in REBUILDS for order in host.orders)
            if not (name in ADDONS and host.pos in self._placement.lone)
        ]
        if (host := min(hosts, key=own.busy_for, default=None)) is None:
            return False
        if not host.orders and budget.affords(name):
            self._order(host, Pending(name, own.loop), own, budget)
            return True
        wait = own.busy_for(host)
        if budget.affords(name, within=wait + WORTH_WAITING):
            self._take(host, own)
        budget.save_for(name, due_in=wait)
        return False

    def _order(self, maker: Unit, order: Pending, own: OwnUnits, budget: TurnBudget) -> None:
        ability = UNITS[order.name].warp_ability if order.spot else PRODUCTS[order.name].ability
        self._dispatch.insist(maker, ability or "", order.spot)
        self._pending[maker.tag] = order
        self._take(maker, own)
        _count(order.name, own, budget)

    def _take(self, maker: Unit, own: OwnUnits) -> None:
        self._free[maker.kind] = [u for u in self._free_makers(maker.kind, own) if u is not maker]

    def _free_makers(self, kind: str, own: OwnUnits) -> list[Unit]:
        """Those with a Tech Lab come last."""
        if kind not in self._free:
            free = [unit for unit in own.working(kind) if self._is_free(unit, own)]
            if self._addons:
                free.sort(key=lambda unit: "TECHLAB" in self._addon(unit))
            self._free[kind] = free
        return self._free[kind]

    def _addon(self, host: Unit) -> str:
        return self._addons.get(addon_place(host.pos), "")

    def _is_free(self, unit: Unit, own: OwnUnits) -> bool:
        if unit.tag in self._pending or unit.tag in own.claimed:
            return False
        if unit.kind == "WARPGATE":
            return own.loop >= self._cool_at.get(unit.tag, 0)
        if not (unit.orders and unit.type.is_structure):
            return True
        if unit.orders[0].product in (None, *REBUILDS):
            return False
        # Queue the next just before this one is done, unless that would put off a warp gate.
        turning = unit.kind == "GATEWAY" and "WARPGATERESEARCH" in own.tech
        lasting = [o for o in unit.orders if turning or own.loops_left(o) > 2 * TICK_LOOPS]
        return len(lasting) < 1 + ("REACTOR" in self._addon(unit))


def _count(name: str, own: OwnUnits, budget: TurnBudget) -> None:
    own.counts[name] += AN_ORDER.get(name, 1)
    budget.spend(name)


def _shows(order: Pending, maker: Unit, own: OwnUnits) -> bool:
    if spot := order.spot:
        return any(unit.pos.distance(spot) < WARP_DRIFT for unit in own.every(order.name))
    return any(each.product == order.name and each.progress < 0.5 for each in maker.orders)
