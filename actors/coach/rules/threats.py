"""Answers to what has been seen of the opponent."""

from collections.abc import Iterable

from actors.coach.needs import Need, batch, order_for
from actors.coach.position import Position
from actors.coach.rules.units import ANTI_AIR, BIGGEST_ROUND, COUNTERS, army_kinds, mainstay
from protocol.catalogue import UNITS, Category, Race, UnitType, missing_for
from protocol.clock import loops
from protocol.coaching import CountDelta, Topic, Urgency
from protocol.playbook import Style
from protocol.wording import count_of, plural, several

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
HARMLESS_FLYERS = ("MEDIVAC", "RAVEN", "VIPER", "CORRUPTOR", "VIKINGFIGHTER")
AIR_THREAT = 450
MASS = 1000
RUSHES_END = loops(240)


def detection(position: Position) -> Need | None:
    state = position.state
    unseen = [u for u in state.enemy if u.hidden and u.type.category is Category.ARMY]
    sign = next((name for name in CLOAK if position.theirs[name]), None)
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
    return Need(
        Topic.DETECTION,
        _toward(goal, step, 1),
        "Cloaked units are in your base." if at_home else f"{threat}, and you have {lack}.",
        CountDelta(tuple(dict.fromkeys((step, *detectors)))),
        Urgency.CRISIS if at_home else Urgency.STRATEGIC,
        patience_s=0 if at_home else 4,
        about_enemy=True,
    )


def anti_air(position: Position) -> Need | None:
    army = (each.type for each in position.intel.theirs(Category.ARMY))
    flyers = [kind for kind in army if kind.flying and kind.base not in HARMLESS_FLYERS]
    threat = sum(kind.value for kind in flyers)
    if threat < AIR_THREAT:
        return None
    guns = [name for name in position.have if name in UNITS and _shoots_up(UNITS[name])]
    if position.worth(guns) >= 0.5 * threat:
        return None
    worst = max(flyers, key=lambda kind: kind.value * position.theirs[kind.base]).base
    best = [name for name in COUNTERS[position.race].get(worst, ()) if _is_an_order(name, position)]
    options = (*best, *ANTI_AIR[position.race])
    usable = [n for n in options if (threat < MASS if UNITS[n].is_structure else position.has_room)]
    if not usable or not (step := position.next_step(goal := _soonest(usable, position))):
        return None
    ours = count_of((UNITS[name] for name in guns for _ in range(position.have[name])), most=2)
    few = "little that shoots up" if guns else "nothing that shoots up"
    answer = f"only {ours} to shoot up" if len(guns) in (1, 2) else few
    fact = f"They have {count_of(flyers, most=2)}, and you have {answer}."
    return _answer(Topic.ANTI_AIR, fact, goal, step, options, position, patience_s=4)


def army(position: Position) -> Need | None:
    theirs, ours = position.intel.army_value, position.army_value
    static = sum(unit.type.value for unit in position.state.ours(Category.DEFENCE))
    if theirs < 1.8 * (ours + static) + 600 or not position.has_room:
        return None
    name = mainstay(position)
    if name is None or position.affordable(name) < 2:  # They are spending all that they have.
        return None
    number = batch(name, position, most=BIGGEST_ROUND)
    return Need(
        Topic.ARMY,
        order_for(name, number),
        f"Their army is worth {round(theirs, -2):,} to your {round(ours, -2) or ours:,}.",
        CountDelta(army_kinds(name), number),
        Urgency.STRATEGIC,
        patience_s=5,
        about_enemy=True,
    )


def counter(position: Position) -> Need | None:
    table = COUNTERS[position.race]
    worth = {name: n * UNITS[name].value for name, n in position.theirs.items() if name in table}
    enemy = max(worth, key=worth.__getitem__, default=None)
    if enemy is None or worth[enemy] < max(MASS, 0.35 * position.intel.army_value):
        return None
    if position.worth(table[enemy]) >= 0.25 * worth[enemy] or not position.has_room:
        return None
    answers = tuple(name for name in table[enemy] if _is_an_order(name, position))
    if not answers or (UNITS[enemy].flying and anti_air(position)):  # One answer to one threat.
        return None
    goal = _soonest(answers, position)
    if len(missing_for(goal, position.tech)) > 1 or not (step := position.next_step(goal)):
        return None
    seen = several(position.theirs[enemy], UNITS[enemy])
    fact = f"They have {seen}, and little in your army answers them."
    return _answer(Topic.COUNTER, fact, goal, step, answers, position, patience_s=15)


def read(position: Position) -> Need | None:
    """The first part of the playbook's counter that the player lacks and can start."""
    seen = position.intel.read
    if not seen.confident or seen.style is Style.STANDARD:
        return None
    for goal in filter(None, (seen.counter.build, *seen.counter.units[:1])):
        unit = UNITS[goal]
        has_it = position.have[goal] >= (1 if unit.is_structure else 2)
        if has_it or position.next_step(goal) != goal or (unit.supply and not position.has_room):
            continue
        number = 1 if unit.is_structure else batch(goal, position, most=4)
        rush = seen.style is Style.RUSH and position.loop < RUSHES_END
        return Need(
            Topic.READ,
            order_for(goal, number),
            f"It looks like {seen.title}.",
            CountDelta((goal,), number),
            Urgency.CRISIS if rush else Urgency.STRATEGIC,
            patience_s=0 if rush else 15,
            about_enemy=True,
        )
    return None


def _answer(
    topic: Topic,
    fact: str,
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
        number = batch(goal, position, most=2 if UNITS[goal].is_structure else 6)
        wanted = CountDelta(tuple(dict.fromkeys((goal, *options))), number)
    order = _toward(goal, step, wanted.number)
    return Need(topic, order, fact, wanted, Urgency.STRATEGIC, patience_s, about_enemy=True)


def _is_an_order(name: str, position: Position) -> bool:
    """Whether "make some" is all that the player needs to hear."""
    unit = UNITS[name]
    if name == "HIGHTEMPLAR":
        return bool(position.have["PSISTORMTECH"])
    return name != "ARCHON" and (not unit.morph or position.ready[unit.made_by[0]] >= 4)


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


def _shoots_up(kind: UnitType) -> bool:
    fights = kind.category in (Category.ARMY, Category.DEFENCE)
    return fights and (kind.hits_air or kind.name == "WIDOWMINE")
