"""Answers to what has been seen of the opponent."""

from collections.abc import Iterable

from actors.analysis.kinds import ARMY_KINDS, FIGHTING_KINDS
from actors.coach import facts
from actors.coach.needs import Need, batch, order_for
from actors.coach.position import Position
from actors.coach.rules.units import ANTI_AIR, BIGGEST_ROUND, COUNTERS, army_kinds, mainstay
from protocol.catalogue import UNITS, Category, Race, missing_for
from protocol.clock import loops
from protocol.coaching import CountDelta, Topic, Urgency
from protocol.facts import Estimate, Sentence, Side, say
from protocol.moments import Phase
from protocol.playbook import Style
from protocol.wording import plural

# The first of each is the one that can follow an army.
DETECTORS: dict[Race, tuple[str, ...]] = {
    Race.PROTOSS: ("OBSERVER", "PHOTONCANNON"),
    Race.TERRAN: ("RAVEN", "MISSILETURRET"),
    Race.ZERG: ("OVERSEER", "SPORECRAWLER"),
}
CLOAK = {
    "DARKTEMPLAR": "They have Dark Templar",
    "DARKSHRINE": "They have a Dark Shrine",
    "LURKERMP": "They have Lurkers",
    "BANSHEE": "Their Banshees may cloak",
    "LURKERDENMP": "They have a Lurker Den",
}
BURROWERS = ("LURKERMP", "LURKERDENMP")  # They sit outside the reach of static detection.
HARMLESS_FLYERS = {"MEDIVAC", "RAVEN", "VIPER", "CORRUPTOR", "VIKINGFIGHTER"}
FLYERS = {name for name in ARMY_KINDS if UNITS[name].flying} - HARMLESS_FLYERS
SHOOTS_UP = {name for name in FIGHTING_KINDS if UNITS[name].hits_air} | {"WIDOWMINE"}
AIR_THREAT = 450
MASS = 1000
REAL_ANSWER = 300  # In minerals plus gas. Less turns a fight only against a rush.
OPENINGS_END = loops(6 * 60 + 30)
RUSHES_END = loops(240)


def detection(position: Position) -> Need | None:
    state = position.state
    unseen = [u for u in state.enemy if u.hidden and u.kind in ARMY_KINDS]
    sign = next((name for name in CLOAK if name in position.theirs), None)
    if not unseen and not sign:
        return None
    detectors = DETECTORS[position.race]
    if sign in BURROWERS:
        if position.ready["ORBITALCOMMAND"]:  # Scans are the usual answer.
            return None
        detectors = detectors[:1]
    if any(position.have[name] for name in (*detectors, "ORACLE")):
        return None
    figures = position.start.figures
    goal = min(detectors, key=lambda name: _wait(name, position) + figures(name).build_loops)
    if not (step := position.next_step(goal)):
        return None
    at_home = any(unit.tag in position.intel.intruders for unit in unseen)
    threat = CLOAK[sign] if sign else "They have cloaked units"
    lack = "only scans to see them" if position.ready["ORBITALCOMMAND"] else "no detection"
    lack = "no mobile detection" if sign in BURROWERS else lack
    fact = say(
        "Cloaked units are in your base." if at_home else "{threat}, and you have {lack}.",
        facts.theirs(position, (sign,)) if sign and not at_home else facts.seen(position, unseen),
        facts.ours(position, (*detectors, "ORACLE"), unfinished=True),
        facts.under_way(position, detectors),
        threat=threat,
        lack=lack,
    )
    return Need(
        Topic.DETECTION,
        _toward(goal, step, 1),
        fact,
        CountDelta(tuple(dict.fromkeys((step, *detectors)))),
        Urgency.CRISIS if at_home else Urgency.STRATEGIC,
        patience_s=0 if at_home else 4,
        about_enemy=True,
    )


def anti_air(position: Position) -> Need | None:
    flyers = tuple(sorted(FLYERS.intersection(position.theirs)))
    threat, guns = position.their_worth(flyers), SHOOTS_UP.intersection(position.have)
    if threat < AIR_THREAT or position.worth(guns) >= 0.5 * threat:
        return None
    worst = max(flyers, key=lambda name: position.their_worth([name]))
    best = [name for name in COUNTERS[position.race].get(worst, ()) if _is_an_order(name, position)]
    options = (*best, *ANTI_AIR[position.race])
    usable = [n for n in options if (threat < MASS if UNITS[n].is_structure else position.has_room)]
    if not usable or not (step := position.next_step(goal := _soonest(usable, position))):
        return None
    if position.fight_at_home and step != goal:
        return None
    ours = facts.ours(position, tuple(sorted(guns)) or ("anti_air",), unfinished=True)
    fact = say(
        "They have {flyers.briefly}, and you have "
        + ("only {ours.briefly} to shoot up." if ours.count else "nothing yet that shoots up."),
        flyers=facts.theirs(position, flyers),
        ours=ours,
    )
    return _answer(Topic.ANTI_AIR, fact, goal, step, options, position, patience_s=4)


def army(position: Position) -> Need | None:
    ours = position.army_value + position.static_value
    if position.their_army_value < 1.8 * ours + 600 or not position.has_room:
        return None
    name = mainstay(position)
    if name is None or position.affordable(name) < 2:  # They are spending all that they have.
        return None
    number = batch(name, position, most=BIGGEST_ROUND)
    fact = say(
        "Their army is worth {theirs.worth} to your {ours.worth}.",
        theirs=facts.theirs(position, (Category.ARMY,)),
        ours=facts.ours(position, (Category.ARMY,), unfinished=True),
    )
    return Need(
        Topic.ARMY,
        order_for(name, number),
        fact,
        CountDelta(army_kinds(name), number),
        Urgency.STRATEGIC,
        patience_s=5,
        about_enemy=True,
    )


def counter(position: Position) -> Need | None:
    table = COUNTERS[position.race]
    worth = {name: position.their_worth([name]) for name in position.theirs if name in table}
    enemy = max(worth, key=worth.__getitem__, default=None)
    if enemy is None or worth[enemy] < max(MASS, 0.35 * position.their_army_value):
        return None
    if position.worth(table[enemy]) >= 0.25 * worth[enemy] or not position.has_room:
        return None
    answers = tuple(name for name in table[enemy] if _is_an_order(name, position))
    if not answers or (UNITS[enemy].flying and anti_air(position)):  # One answer to one threat.
        return None
    goal = _soonest(answers, position)
    if len(missing_for(goal, position.tech)) > 1 or not (step := position.next_step(goal)):
        return None
    fact = say(
        "They have {massed}, and little in your army answers them.",
        facts.ours(position, table[enemy]),
        massed=facts.theirs(position, (enemy,)),
    )
    return _answer(Topic.COUNTER, fact, goal, step, answers, position, patience_s=15)


def rush(position: Position) -> Need | None:
    need = _counter_to_read(position) if _is_rushed(position) else None
    return need and need._replace(urgency=Urgency.CRISIS, patience_s=0)


def read(position: Position) -> Need | None:
    return None if _is_rushed(position) else _counter_to_read(position)


def _is_rushed(position: Position) -> bool:
    return position.intel.read.style is Style.RUSH and position.loop < RUSHES_END


def _counter_to_read(position: Position) -> Need | None:
    """The first part of the playbook's counter that the player lacks and can start."""
    seen = position.intel.read
    is_stale = seen.phase is Phase.OPENING and position.loop > OPENINGS_END
    if not seen.confident or seen.style in (Style.STANDARD, Style.GREEDY) or is_stale:
        return None
    for goal in filter(None, (seen.counter.build, *seen.counter.units[:1])):
        unit = UNITS[goal]
        one_will_do = unit.category is not Category.ARMY or unit.detector
        if position.have[goal] >= (1 if one_will_do else 2) or position.next_step(goal) != goal:
            continue
        if not _is_an_order(goal, position) or (unit.supply and not position.has_room):
            continue
        number = 1 if one_will_do else batch(goal, position, most=min(4, _a_few(goal)))
        if not (one_will_do or _is_rushed(position) or number * unit.value >= REAL_ANSWER):
            continue
        fact = say(
            "It looks like {build}.",
            Estimate(Side.THEM, position.loop, f"the chance of {seen.archetype}", seen.confidence),
            facts.ours(position, (goal,), unfinished=True),
            build=seen.title,
        )
        order, started = order_for(goal, number), CountDelta((goal,), number)
        return Need(Topic.READ, order, fact, started, Urgency.STRATEGIC, 15, about_enemy=True)
    return None


def _answer(
    topic: Topic,
    fact: Sentence,
    goal: str,
    step: str,
    options: Iterable[str],
    position: Position,
    *,
    patience_s: float,
) -> Need:
    """A round of `goal`, for which any of `options` will do, or else the `step` toward it."""
    wanted = CountDelta((step,))
    if step == goal:
        number = batch(goal, position, most=_a_few(goal))
        wanted = CountDelta(tuple(dict.fromkeys((goal, *options))), number)
    order = _toward(goal, step, wanted.number)
    return Need(topic, order, fact, wanted, Urgency.STRATEGIC, patience_s, about_enemy=True)


def _a_few(name: str) -> int:
    unit = UNITS[name]
    return 2 if unit.is_structure or (unit.energy and not unit.weapons) else 6


def _is_an_order(name: str, position: Position) -> bool:
    """Whether "make some" is all that the player needs to hear."""
    unit = UNITS[name]
    if name == "HIGHTEMPLAR":
        return bool(position.have["PSISTORMTECH"])
    enough_to_morph = 4 if unit.category is Category.ARMY else 1
    return name != "ARCHON" and (
        not unit.morph or position.ready[unit.made_by[0]] >= enough_to_morph
    )


def _soonest(options: Iterable[str], position: Position) -> str:
    """The first of those with the least tech still to wait for."""
    return min(options, key=lambda name: _wait(name, position))


def _wait(name: str, position: Position) -> float:
    steps, figures = missing_for(name, position.tech), position.start.figures
    return sum(figures(step).build_loops / (2 if position.coming[step] else 1) for step in steps)


def _toward(goal: str, step: str, number: int) -> str:
    if step == goal:
        return order_for(goal, number)
    return f"{order_for(step)} for {plural(UNITS[goal])}"
