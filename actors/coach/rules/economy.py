"""Supply, workers, the bank and bases."""

from functools import cache
from math import ceil

from actors.analysis import macro
from actors.analysis.bases import free_bases
from actors.analysis.measures import worker_places
from actors.coach import facts
from actors.coach.needs import Need, batch, order_for
from actors.coach.position import Position
from actors.coach.rules.macro import casters, injects
from actors.coach.rules.units import BIGGEST_ROUND, army_kinds, mainstay
from protocol.catalogue import UNITS, Category, Race
from protocol.clock import loops
from protocol.coaching import CountDelta, Expands, Topic
from protocol.facts import Estimate, Kinds, Sentence, Side, say
from protocol.snapshot import MAX_SUPPLY, Unit, Unknowable
from protocol.wording import several

OPENING = loops(75)  # Standard openings touch their first cap on purpose.
RUNNING_OUT = 1 / 3  # Of the margin.
FEW_LARVAE = 5
CAN_FLY = ("COMMANDCENTER", "ORBITALCOMMAND")
A_STYLE = 1000  # The worth of units from one kind of building that shows a way of playing.
MAKERS = {
    Race.PROTOSS: ("GATEWAY", "ROBOTICSFACILITY", "STARGATE"),
    Race.TERRAN: ("BARRACKS", "FACTORY", "STARPORT"),
}


def supply(position: Position) -> Need | None:
    state, name = position.state, position.staple(Category.SUPPLY)
    margin = macro.supply_margin(position.income)
    if state.supply_left >= margin or state.supply_cap >= MAX_SUPPLY or position.loop < OPENING:
        return None
    if position.coming[name] or any(0.7 < hall.progress < 1 for hall in position.halls):
        return None
    # Builds come within a step of each early cap on purpose, and Zerg wait there for Larvae.
    early = position.loop < 3 * OPENING and (position.race is Race.ZERG or state.supply_left > 1)
    if (early or position.fight_at_home) and not state.supply_blocked:
        return None
    each = position.start.figures(name).supply_provided
    wanted = macro.providers_at_a_time(position.income, each, state.supply_left)
    number = min(wanted, ceil((MAX_SUPPLY - state.supply_cap) / each))
    if not (number := min(number, position.affordable(name, within_s=10))):
        return None
    fact = say(
        "You are supply blocked at {cap} with no {provider.title} on the way."
        if state.supply_blocked
        else "Supply is {used}/{cap} with no {provider.title} on the way.",
        facts.under_way(position, [name]),
        used=facts.figure(position, "supply_used"),
        cap=facts.figure(position, "supply_made"),
        provider=UNITS[name],
    )
    patience_s = 3 if state.supply_left <= RUNNING_OUT * margin else 15
    order, started = order_for(name, number), CountDelta((name,), number)
    return Need(Topic.SUPPLY, order, fact, started, patience_s=patience_s)


def workers(position: Position) -> Need | None:
    state, name = position.state, position.staple(Category.WORKER)
    morphing = sum(position.coming[each] for each in ("ORBITALCOMMAND", "PLANETARYFORTRESS"))
    free_halls = position.ready_halls - morphing
    if position.coming[name] or free_halls <= 0 or not position.has_room:
        return None
    if position.outgunned or state.minerals < 50:
        return None
    zerg = position.race is Race.ZERG  # Larvae come in rounds, and must also make the army.
    if state.workers >= macro.ENOUGH_WORKERS:
        return None
    places = _places(position)
    short = min(places, macro.ENOUGH_WORKERS) - state.workers
    if short < 3 + state.workers // 15 or (zerg and position.loop < 2 * OPENING):
        return None
    number = min(short, batch(name, position, most=6 if zerg else 3))
    fact = say(
        "No {worker.title} is being made. You have {workers} and room for about {places}.",
        facts.under_way(position, [name]),
        worker=UNITS[name],
        workers=facts.figure(position, "workers"),
        places=_estimate(places, position),
    )
    return Need(
        Topic.WORKERS,
        order_for(name, number),
        fact,
        CountDelta((name,), number),
        patience_s=25 if zerg else 10,
    )


def bank(position: Position) -> Need | None:
    state = position.state
    if not position.has_money_idle:
        return None
    can_build = not position.fight_at_home and not macro.is_gas_heavy(state.minerals, state.gas)
    need = (_more_production(position) if can_build else None) or _spend(position)
    return need and need._replace(patience_s=12)


def expand(position: Position) -> Need | None:
    state, name = position.state, position.staple(Category.TOWNHALL)
    in_transit = position.coming[name] or any(hall.type.flying for hall in position.halls)
    if in_transit or position.outgunned:
        return None
    places = _places(position)
    if state.workers < places + max(3, places // 7):
        return None
    if position.start.map.bases and not free_bases(position.start.map, state, position.intel):
        return None
    fact = say(
        "You have {workers} workers and work for only about {places}."
        if places
        else "You have {workers} workers and nowhere to mine.",
        facts.under_way(position, [name]),
        workers=facts.figure(position, "workers"),
        places=_estimate(places, position),
    )
    order = f"take a new base with {several(1, UNITS[name])}"
    if spare := _spare_hall(position):
        order = f"fly your spare {spare.type.title} to a new base"
    return Need(Topic.EXPAND, order, fact, Expands(), patience_s=20)


def _spare_hall(position: Position) -> Unit | None:
    """A Terran town hall that was built in safety, or whose base is mined out."""
    movable = (hall for hall in position.halls if hall.kind in CAN_FLY and position.state.resources)
    spare = [hall for hall in movable if position.fields(without=hall) == position.fields()]
    return spare[-1] if spare else None


def _estimate(places: int, position: Position) -> Estimate:
    return Estimate(Side.US, position.loop, "places for workers", places)


def _places(position: Position) -> int:
    """Work at our bases. A replay does not say who mines where, but shows fields running dry."""
    state = position.state
    if state.knows(Unknowable.RESOURCES) or not state.resources:
        return worker_places(state)
    fields = position.fields()
    geysers = macro.GEYSERS_PER_BASE * ceil(fields / macro.FIELDS_PER_BASE)
    gas = min(position.ready[position.staple(Category.GAS)], geysers)
    return macro.places_for(fields, gas)


def _more_larvae(position: Position) -> Need | None:
    larvae = position.ready["LARVA"]
    if macro.has_spare_larvae(larvae, position.ready_halls) or not position.has_room:
        return None
    if larvae > FEW_LARVAE:  # However many Hatcheries there are, these come first.
        return None
    fact = _with_minerals("only {had}" if larvae else "no Larva", ("LARVA",), position)
    if cheaper := casters(position) or injects(position):
        return cheaper._replace(fact=fact)
    if position.coming["HATCHERY"] or len(position.halls) > 5 or larvae > position.ready_halls:
        return None
    return Need(Topic.PRODUCTION, order_for("HATCHERY"), fact, CountDelta(("HATCHERY",)))


def _more_production(position: Position) -> Need | None:
    if position.race is Race.ZERG:
        return _more_larvae(position)
    ours = MAKERS[position.race]
    # What makes most of their army, unless it is minerals alone that are piling up.
    in_use = (maker for maker in ours if position.worth(_made_in(maker)) >= A_STYLE)
    choices = [maker for maker in in_use if position.affordable(maker)] or ours[:1]
    name = max(choices, key=lambda maker: position.worth(_made_in(maker)))
    wanted = macro.makers_wanted(name, position.have, position.income, position.bank)
    number = min(wanted, position.affordable(name))
    if number < 1 or position.coming[name] >= 2 or not position.can_make(name):
        return None
    any_maker = CountDelta(tuple(dict.fromkeys((name, *ours))), number)
    makers = "only {had}" if position.state.ours(Category.PRODUCTION) else "no production"
    fact = _with_minerals(makers, (Category.PRODUCTION,), position)
    return Need(Topic.PRODUCTION, order_for(name, number), fact, any_maker)


@cache
def _made_in(maker: str) -> Kinds:
    return tuple(name for name, unit in UNITS.items() if maker in unit.made_by and unit.supply)


def _spend(position: Position) -> Need | None:
    larvae, zerg = position.ready["LARVA"], position.race is Race.ZERG
    if not position.has_room or (zerg and larvae < 2) or not (name := mainstay(position)):
        return None
    number = batch(name, position, most=BIGGEST_ROUND)
    if zerg:
        fact = _with_minerals("{had} unspent", ("LARVA",), position)
    else:
        fact = say(
            "You have {minerals} minerals unspent.", minerals=facts.figure(position, "minerals")
        )
    return Need(Topic.SPEND, order_for(name, number), fact, CountDelta(army_kinds(name), number))


def _with_minerals(rest: str, of: Kinds, position: Position) -> Sentence:
    minerals, had = facts.figure(position, "minerals"), facts.ours(position, of, unfinished=True)
    return say(f"You have {{minerals}} minerals and {rest}.", minerals=minerals, had=had)
