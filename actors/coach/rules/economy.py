"""Supply, workers, the bank and bases."""

from math import ceil

from actors.analysis import macro
from actors.analysis.bases import free_bases
from actors.analysis.measures import worker_places
from actors.coach.needs import Need, batch, order_for
from actors.coach.position import Position
from actors.coach.rules.macro import casters, injects
from actors.coach.rules.units import BIGGEST_ROUND, army_kinds, mainstay
from protocol.catalogue import UNITS, Category, Race
from protocol.clock import loops
from protocol.coaching import CountDelta, Expands, Topic
from protocol.snapshot import MAX_SUPPLY, Unknowable
from protocol.wording import plural, several

OPENING = loops(75)  # Standard openings touch their first cap on purpose.
A_STYLE = 1000  # The worth of units from one kind of building that shows a way of playing.
MAKERS = {
    Race.PROTOSS: ("GATEWAY", "ROBOTICSFACILITY", "STARGATE"),
    Race.TERRAN: ("BARRACKS", "FACTORY", "STARPORT"),
}


def supply(position: Position) -> Need | None:
    state, name = position.state, position.staple(Category.SUPPLY)
    opening_soon = any(0.7 < hall.progress < 1 for hall in position.halls)
    if state.supply_cap >= MAX_SUPPLY or position.loop < OPENING:
        return None
    margin = macro.supply_margin(position.income)
    if position.coming[name] or opening_soon or state.supply_left >= margin:
        return None
    if position.race is Race.ZERG and position.loop < 3 * OPENING and not state.supply_blocked:
        return None  # Its openings wait a step short of each cap, for Larvae.
    each = position.start.figures(name).supply_provided
    wanted = macro.providers_at_a_time(position.income, each, state.supply_left)
    number = min(wanted, ceil((MAX_SUPPLY - state.supply_cap) / each))
    count = f"{state.supply_used:.0f}/{state.supply_cap}"
    fact = f"You are blocked at {count}" if state.supply_blocked else f"Supply is {count}"
    fact += f" with no {UNITS[name].title} on the way."
    return Need(
        Topic.SUPPLY, order_for(name, number), fact, CountDelta((name,), number), patience_s=3
    )


def workers(position: Position) -> Need | None:
    state, name = position.state, position.staple(Category.WORKER)
    morphing = sum(position.coming[each] for each in ("ORBITALCOMMAND", "PLANETARYFORTRESS"))
    free_halls = sum(hall.ready for hall in position.halls) - morphing
    if position.coming[name] or free_halls <= 0 or not position.has_room:
        return None
    if position.intel.intruders or position.outgunned or state.minerals < 50:
        return None
    zerg = position.race is Race.ZERG  # Larvae come in rounds, and must also make the army.
    places = _places(position)
    short = min(places, macro.ENOUGH_WORKERS) - state.workers
    if short < 3 + state.workers // 15 or (zerg and position.loop < 2 * OPENING):
        return None
    number = min(short, batch(name, position, most=6 if zerg else 3))
    return Need(
        Topic.WORKERS,
        order_for(name, number),
        f"No {UNITS[name].title} is being made. You have {state.workers} and room for {places}.",
        CountDelta((name,), number),
        patience_s=25 if zerg else 10,
    )


def bank(position: Position) -> Need | None:
    state = position.state
    floating = state.minerals >= macro.usual_bank(position.income)
    if not floating or state.supply_used >= macro.NEARLY_MAXED:
        return None
    need = _more_production(position) or _spend(position)
    return need and need._replace(patience_s=12)


def expand(position: Position) -> Need | None:
    state, name = position.state, position.staple(Category.TOWNHALL)
    places = _places(position)
    in_transit = position.coming[name] or any(hall.type.flying for hall in position.halls)
    crowded = state.workers >= places + max(3, places // 7)
    if in_transit or not crowded or position.intel.intruders or position.outgunned:
        return None
    if position.start.map.bases and not free_bases(position.start.map, state, position.intel):
        return None
    work = f"work for only {places}" if places else "nowhere to mine"
    fact = f"You have {state.workers} workers and {work}."
    order = f"take a new base with {several(1, UNITS[name])}"
    return Need(Topic.EXPAND, order, fact, Expands(), patience_s=20)


def _places(position: Position) -> int:
    """Work at our bases. A replay does not say who mines where, but shows fields running dry."""
    state = position.state
    if state.knows(Unknowable.RESOURCES) or not state.resources:
        return worker_places(state)
    geysers = macro.GEYSERS_PER_BASE * ceil(position.fields / macro.FIELDS_PER_BASE)
    gas = min(position.ready[position.staple(Category.GAS)], geysers)
    return macro.places_for(position.fields, gas)


def _more_production(position: Position) -> Need | None:
    state = position.state
    money = f"You have {state.minerals:,} minerals"
    if position.race is Race.ZERG:
        fact = f"{money} and too few Larvae to spend them."
        if macro.has_spare_larvae(position.ready["LARVA"], len(position.halls)):
            return None
        if cheaper := casters(position) or injects(position):
            return cheaper._replace(fact=fact)
        if position.coming["HATCHERY"] or len(position.halls) > 5:
            return None
        return Need(Topic.PRODUCTION, order_for("HATCHERY"), fact, CountDelta(("HATCHERY",)))
    ours = MAKERS[position.race]
    # What makes most of their army, unless it is minerals alone that are piling up.
    in_use = (maker for maker in ours if position.worth(_made_in(maker)) >= A_STYLE)
    choices = [maker for maker in in_use if position.affordable(maker)] or ours[:1]
    name = max(choices, key=lambda maker: position.worth(_made_in(maker)))
    wanted = macro.makers_wanted(name, position.have, position.income, position.bank)
    number = min(wanted, position.affordable(name))
    if number < 1 or position.coming[name] >= 2 or not position.can_make(name):
        return None
    makers = len(state.ours(Category.PRODUCTION))
    buildings = (
        f"only {makers} production building{'s' * (makers > 1)}" if makers else "no production"
    )
    any_maker = CountDelta(tuple(dict.fromkeys((name, *ours))), number)
    fact = f"{money} and {buildings}."
    return Need(Topic.PRODUCTION, order_for(name, number), fact, any_maker)


def _made_in(maker: str) -> list[str]:
    return [name for name, unit in UNITS.items() if maker in unit.made_by and unit.supply]


def _spend(position: Position) -> Need | None:
    name = mainstay(position)
    if name is None or not position.has_room:
        return None
    number = batch(name, position, most=BIGGEST_ROUND)
    larvae = position.ready["LARVA"]
    idle = f" and {larvae} {plural(UNITS['LARVA'])}" if larvae >= 3 else ""
    fact = f"You have {position.state.minerals:,} minerals{idle} unspent."
    return Need(Topic.SPEND, order_for(name, number), fact, CountDelta(army_kinds(name), number))
