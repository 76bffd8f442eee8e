"""What to do about an attack on our own bases."""

from collections import Counter
from collections.abc import Sequence

from actors.analysis.home import RAID_VALUE, HomeFight, static_defence
from actors.analysis.measures import share, value
from actors.coach import facts
from actors.coach.needs import Need, batch, order_for
from actors.coach.position import Position
from actors.coach.predicates import units_near
from actors.coach.progress import field_army
from actors.coach.rules.units import army_kinds, mainstay
from protocol.catalogue import UNITS, Category, Race
from protocol.coaching import CountDelta, Kills, Predicate, Topic, UnitsNear, Urgency
from protocol.facts import say
from protocol.geometry import Point
from protocol.odds import odds
from protocol.snapshot import Unit, Unknowable

NEAR = 18
WALKABLE = 70  # An army further off than this cannot be back in time.
ASSAULT = 1000  # An attack of this worth is a crisis, however well it is met.
HOLDS, OVERRUN = 0.8, 0.5  # Odds.
TO_KILL = 0.3  # Of an attack, for the player to count as having fought it.
SCAN_ENERGY = 50
HEAVY_LOSS = 400

Order = tuple[str, Predicate]


def defend(position: Position) -> Need | None:
    if not (fight := position.fight_at_home):
        return None
    if not position.state.knows(Unknowable.UNIT_POSITIONS):
        return _replace_losses(fight, position)
    attackers = [unit for unit in fight.intruders if not unit.hidden]
    if value(attackers) < RAID_VALUE or not (order := _answer(attackers, fight.place, position)):
        return None
    words, predicate = order
    fact = say("Under attack by {by.briefly}.", by=facts.seen(position, attackers))
    return Need(Topic.DEFEND, words, fact, predicate, Urgency.CRISIS, 1, about_enemy=True)


def reveal(position: Position) -> Need | None:
    """Cloaked intruders, and detection that the player already has, but not there."""
    fight = position.fight_at_home
    cloaked = [unit for unit in fight.intruders if unit.hidden] if fight else []
    if not cloaked:
        return None
    base, own = _base_name(cloaked[0].pos, position), position.state.real
    eyes = [unit for unit in own if unit.type.detector and not unit.type.is_structure]
    if any(unit.kind == "ORBITALCOMMAND" and unit.energy >= SCAN_ENERGY for unit in own):
        order = f"scan {base}"
    elif eyes:
        order = f"bring your {eyes[0].type.title} to {base}"
    else:
        return None
    fact = say("Cloaked units are in your base.", facts.seen(position, cloaked))
    kill = Kills(value(cloaked[:1]))
    return Need(Topic.DETECTION, order, fact, kill, Urgency.CRISIS, 1, about_enemy=True)


def _answer(attackers: Sequence[Unit], place: Point, position: Position) -> Order | None:
    state, base = position.state, _base_name(place, position)
    near = [unit for unit in state.ours(Category.ARMY) if unit.pos.distance(place) <= NEAR]
    guards = [unit for unit in (*near, *static_defence(state.real, place, NEAR)) if unit.ready]
    chances = odds(Counter(u.kind for u in guards), Counter(u.kind for u in attackers))
    fight = Kills(round(TO_KILL * value(attackers)))
    if chances >= HOLDS:
        return (f"defend {base}", fight) if value(attackers) >= ASSAULT else None
    airborne = all(unit.type.flying for unit in attackers)
    order = _recall(attackers, place, position, airborne=airborne)
    mostly_air = share(attackers, lambda kind: kind.flying) > 0.5
    if order := order or _muster(position, airborne=mostly_air):
        return order
    if chances >= OVERRUN:
        return f"defend {base}", fight
    if order := _evacuate(place, position):
        return order
    return None if airborne or not state.workers else (f"fight for {base} with your workers", fight)


def _recall(
    attackers: Sequence[Unit], place: Point, position: Position, *, airborne: bool
) -> Order | None:
    state, threat = position.state, value(attackers)
    help = [
        unit
        for unit in field_army(state)
        if NEAR < unit.pos.distance(place) < WALKABLE and (unit.type.hits_air or not airborne)
    ]
    if value(help) < 0.3 * threat:
        return None
    there = units_near(UnitsNear(place, NEAR, 0), state)
    enough = max(1, round(len(help) * min(0.5, threat / value(help))))
    rally = UnitsNear(place, NEAR, there + enough)
    return f"bring your army to {_base_name(place, position)}", rally


def _muster(position: Position, *, airborne: bool) -> Order | None:
    no_larvae = position.race is Race.ZERG and not position.ready["LARVA"]
    name = None if no_larvae or not position.has_room else mainstay(position, shoots_up=airborne)
    if name is None or not position.affordable(name):
        return None
    number = batch(name, position)
    return order_for(name, number), CountDelta(army_kinds(name), number)


def _evacuate(place: Point, position: Position) -> Order | None:
    state = position.state
    exposed = sum(unit.pos.distance(place) <= NEAR for unit in state.ours(Category.WORKER))
    havens = [h.pos for h in position.halls if h.ready and h.pos.distance(place) > NEAR]
    if not exposed or not havens:
        return None
    haven = max(havens, key=place.distance)
    there = units_near(UnitsNear(haven, NEAR, 0, army_only=False), state)
    fled = UnitsNear(haven, NEAR, there + (exposed + 1) // 2, army_only=False)
    return f"run your workers to {_base_name(haven, position)}", fled


def _replace_losses(fight: HomeFight, position: Position) -> Need | None:
    """A replay does not show where armies stood, so only money left idle can be faulted."""
    if not position.has_money_idle or value(fight.lost) < HEAVY_LOSS:
        return None
    flyers = (name for name in position.theirs if UNITS[name].flying and UNITS[name].weapons)
    airborne = position.their_worth(flyers) > position.their_army_value / 2
    if not (order := _muster(position, airborne=airborne)):
        return None
    fact = say(
        "You just lost {lost.briefly} at home, and have {minerals} minerals.",
        lost=facts.lost_at_home(position, fight.lost),
        minerals=facts.figure(position, "minerals"),
    )
    words, predicate = order
    return Need(Topic.SPEND, words, fact, predicate, Urgency.STRATEGIC)


def _base_name(place: Point, position: Position) -> str:
    home = position.start.map.start
    bases = sorted((hall.pos for hall in position.halls), key=home.distance) or [home]
    rank = bases.index(min(bases, key=place.distance))
    return ("your main", "your natural", "your third", "your outer base")[min(rank, 3)]
