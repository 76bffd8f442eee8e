"""Each race's macro ability: injects, MULEs and Chrono Boost."""

from actors.analysis.macro import NEARLY_MAXED, has_spare_larvae
from actors.coach.needs import Need, order_for
from actors.coach.position import Position
from protocol.catalogue import UNITS, Race
from protocol.clock import loops
from protocol.coaching import CHRONO, INJECT, CountDelta, Topic
from protocol.snapshot import Unit, Unknowable
from protocol.wording import several

INJECT_ENERGY = 25
CAST_ENERGY = 50  # Of a MULE or a Chrono Boost.
SAVING_FOR_SCANS = loops(12 * 60)


def casters(position: Position) -> Need | None:
    have, halls = position.have, sum(hall.ready for hall in position.halls)
    if position.race is Race.TERRAN:
        name, lacking = "ORBITALCOMMAND", not have["ORBITALCOMMAND"]
        fact = "Without one you have no MULEs and no scans."
    elif position.race is Race.ZERG:
        name, lacking = "QUEEN", have["QUEEN"] < min(halls, 3) - 1 or not have["QUEEN"]
        queens = "only one Queen" if have["QUEEN"] else "no Queen"
        fact = f"You have {queens} for {several(halls, UNITS['HATCHERY'])}."
        lacking = lacking and position.has_room
    else:
        return None
    if not lacking or not position.can_make(name) or not position.affordable(name):
        return None
    return Need(Topic.MACRO, order_for(name), fact, CountDelta((name,)), patience_s=20)


def injects(position: Position) -> Need | None:
    state, halls = position.state, [hall for hall in position.halls if hall.ready]
    if not position.ready["QUEEN"] or not halls or state.supply_used >= NEARLY_MAXED:
        return None
    if position.intel.intruders or has_spare_larvae(position.ready["LARVA"], len(halls)):
        return None
    waiting = [hall for hall in halls if INJECT not in hall.buffs]
    if state.knows(Unknowable.ENERGY):
        queens = _charged("QUEEN", 2 * INJECT_ENERGY, position)
        number = sum(any(q.pos.distance(hall.pos) < 12 for q in queens) for hall in waiting)
        number, patience_s = min(number, len(queens)), 10
        fact = "Your Queens have energy to spare, and Larvae are all your production."
    else:
        number = min(len(halls), position.ready["QUEEN"], 3) if waiting == halls else 0
        fact, patience_s = "No Hatchery has had an inject running for 20 seconds.", 20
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
        energy = max((each.energy for each in full), default=0)
        fact, patience_s = f"An Orbital is sitting on {energy:.0f} energy.", 5
    else:
        number = int(not position.ready["MULE"] and position.loop < SAVING_FOR_SCANS)
        fact, patience_s = "No MULE has been mining for 45 seconds.", 45
    if not number:
        return None
    order = f"drop {several(number, UNITS['MULE'])}"
    return Need(Topic.MACRO, order, fact, CountDelta(("MULE",), number), patience_s=patience_s)


def chrono(position: Position) -> Need | None:
    full = _charged("NEXUS", 3 * CAST_ENERGY, position)
    busy = [u for u in position.state.own if u.type.is_structure and u.orders and not u.buffs]
    if not full or not busy or not position.state.knows(Unknowable.ENERGY):
        return None
    target = max(busy, key=lambda unit: unit.kind != "NEXUS").type.title
    fact = f"A Nexus is sitting on {max(each.energy for each in full):.0f} energy."
    order = f"use Chrono Boost on your {target}"
    return Need(Topic.MACRO, order, fact, CountDelta((CHRONO,)), patience_s=10)


def _charged(kind: str, energy: float, position: Position) -> list[Unit]:
    return [unit for unit in position.state.own if unit.kind == kind and unit.energy >= energy]
