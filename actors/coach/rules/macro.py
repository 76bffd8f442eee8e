"""Each race's macro ability: injects, MULEs and Chrono Boost."""

from actors.analysis.macro import NEARLY_MAXED, has_spare_larvae
from actors.coach import facts
from actors.coach.needs import Need, order_for
from actors.coach.position import Position
from protocol.catalogue import UNITS, Category, Race
from protocol.clock import loops
from protocol.coaching import CHRONO, INJECT, CountDelta, Topic
from protocol.facts import Made, Sentence, Side, say
from protocol.snapshot import Unit, Unknowable
from protocol.wording import several

INJECT_ENERGY = 25
CAST_ENERGY = 50  # Of a MULE or a Chrono Boost.
NO_MULE_FOR_S = 45
SAVING_FOR_SCANS = loops(12 * 60)


def casters(position: Position) -> Need | None:
    have = position.have
    if position.race is Race.TERRAN:
        spare = position.ready["COMMANDCENTER"] > position.coming["PLANETARYFORTRESS"]
        name, lacking = "ORBITALCOMMAND", spare and not have["ORBITALCOMMAND"]
    elif position.race is Race.ZERG:
        wanted = max(1, min(position.ready_halls, 3) - 1)
        name, lacking = "QUEEN", have["QUEEN"] < wanted and position.has_room
    else:
        return None
    if not lacking or position.coming[name]:
        return None
    if not position.can_make(name) or not position.affordable(name):
        return None
    had, coming = facts.ours(position, (name,)), facts.under_way(position, [name])
    if name == "QUEEN":
        words = (
            "You have only {had} for {halls}." if had.count else "You have no Queen for {halls}."
        )
        fact = say(words, coming, had=had, halls=facts.ours(position, (Category.TOWNHALL,)))
    else:
        fact = say("Without one you have no MULEs and no scans.", had, coming)
    return Need(Topic.MACRO, order_for(name), fact, CountDelta((name,)), patience_s=20)


def injects(position: Position) -> Need | None:
    state, halls = position.state, [hall for hall in position.halls if hall.ready]
    if not position.ready["QUEEN"] or not halls or state.supply_used >= NEARLY_MAXED:
        return None
    if has_spare_larvae(position.ready["LARVA"], len(halls)):
        return None
    waiting = [hall for hall in halls if INJECT not in hall.buffs]
    if state.knows(Unknowable.ENERGY):
        queens = _charged("QUEEN", 2 * INJECT_ENERGY, position)
        number = sum(any(q.pos.distance(hall.pos) < 12 for q in queens) for hall in waiting)
        number, patience_s = min(number, len(queens)), 10
        energy = facts.observed(position, "Queens with energy for two injects", len(queens))
        fact = say("Your Queens have energy to spare, and Larvae are all your production.", energy)
    elif len(waiting) == len(halls):
        number, patience_s = min(len(halls), position.ready["QUEEN"], 3), 20
        none, had = facts.under_way(position, [INJECT]), facts.ours(position, ("QUEEN",))
        fact = say("You have {queens}, and no inject is running.", none, queens=had)
    else:
        return None
    if not number:
        return None
    order = f"inject {several(number, UNITS['HATCHERY'])}"
    return Need(Topic.MACRO, order, fact, CountDelta((INJECT,), number), patience_s=patience_s)


def mules(position: Position) -> Need | None:
    if not position.ready["ORBITALCOMMAND"]:
        return None
    if position.state.knows(Unknowable.ENERGY):
        reserve = 2 if position.loop >= SAVING_FOR_SCANS else 1
        full = _charged("ORBITALCOMMAND", (reserve + 1) * CAST_ENERGY, position)
        number = sum(int(each.energy // CAST_ENERGY) - reserve for each in full)
        fact, patience_s = _sitting_on("An Orbital", full, position), 5
    else:
        number = int(not position.ready["MULE"] and position.loop < SAVING_FOR_SCANS)
        patience_s = NO_MULE_FOR_S  # So that by the time that it is said, it is so.
        since = position.loop - loops(patience_s)
        none = Made(Side.US, since, ("MULE",), {}, 0, position.loop)
        fact = say("You have called no MULE for {none.lasted}.", none=none)
    if not number:
        return None
    order = f"drop {several(number, UNITS['MULE'])}"
    return Need(Topic.MACRO, order, fact, CountDelta(("MULE",), number), patience_s=patience_s)


def chrono(position: Position) -> Need | None:
    if not position.ready["NEXUS"] or not position.state.knows(Unknowable.ENERGY):
        return None
    full = _charged("NEXUS", 3 * CAST_ENERGY, position)
    busy = [u for u in position.state.own if u.type.is_structure and u.orders and not u.buffs]
    if not full or not busy:
        return None
    target = max(busy, key=lambda unit: unit.kind != "NEXUS").type.title
    fact = _sitting_on("A Nexus", full, position)
    order = f"use Chrono Boost on your {target}"
    return Need(Topic.MACRO, order, fact, CountDelta((CHRONO,)), patience_s=10)


def _sitting_on(who: str, casters: list[Unit], position: Position) -> Sentence:
    most = facts.observed(position, "energy", max((each.energy for each in casters), default=0))
    return say("{who} is sitting on {most} energy.", who=who, most=most)


def _charged(kind: str, energy: float, position: Position) -> list[Unit]:
    return [unit for unit in position.state.own if unit.kind == kind and unit.energy >= energy]
