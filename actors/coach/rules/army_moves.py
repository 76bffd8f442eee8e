"""Rules on where the army should be. They do not run on a source without unit positions."""

from collections import Counter

from actors.analysis.home import STATIC_DEFENCE, static_defence
from actors.analysis.measures import CONTACT_RANGE, in_contact, value
from actors.coach import facts
from actors.coach.needs import Need
from actors.coach.position import Position
from actors.coach.predicates import units_near
from actors.coach.progress import field_army
from protocol.catalogue import Category
from protocol.clock import loops
from protocol.coaching import ArmyMoves, Topic, UnitsNear, Urgency
from protocol.facts import say
from protocol.geometry import Point, centre
from protocol.odds import odds
from protocol.snapshot import MAX_SUPPLY, Unknowable

IN_THE_FIGHT = 18
AWAY = 35  # From every town hall.
STEP = 20
LOSING = 0.7  # Odds.
SCOUT_BY = loops(150)


def retreat(position: Position) -> Need | None:
    state = position.state
    if not state.knows(Unknowable.UNIT_POSITIONS):
        return None
    engaged, enemies = in_contact(state)
    if not engaged or not (army := field_army(state)):
        return None
    middle, fight = centre(unit.pos for unit in army), centre(unit.pos for unit in engaged)
    fighting = [unit for unit in army if unit.pos.distance(fight) <= IN_THE_FIGHT]
    if value(fighting) < max(400, 0.5 * value(army)) or not _is_away(middle, position):
        return None
    guns = [gun for gun in static_defence(state.enemy, fight, CONTACT_RANGE) if gun.ready]
    mobile = [unit for unit in enemies if unit.kind not in STATIC_DEFENCE]
    if odds(Counter(u.kind for u in fighting), Counter(u.kind for u in mobile + guns)) >= LOSING:
        return None
    theirs = facts.seen(position, mobile + guns)
    ours = sum(position.start.values[unit.kind] for unit in fighting)
    if value(guns) >= value(mobile):
        fact = say("You are fighting {guns.briefly}.", guns=facts.seen(position, guns))
    elif theirs.value >= 1.3 * ours:
        worth = facts.observed(position, "the worth of the army in the fight", ours)
        fact = say("You are outnumbered, {theirs.worth} to {ours}.", theirs=theirs, ours=worth)
    else:
        return None
    home = ArmyMoves(position.start.map.start, STEP / 2, retreat=True)
    return Need(Topic.RETREAT, "pull your army back", fact, home, Urgency.CRISIS, 1, True)


def attack(position: Position) -> Need | None:
    state, starts = position.state, position.start.map.enemy_starts
    if state.supply_used < MAX_SUPPLY - 8 or not state.knows(Unknowable.UNIT_POSITIONS):
        return None
    if not (army := field_army(state)) or position.outgunned:
        return None
    middle = centre(unit.pos for unit in army)
    bases = [hall.pos for hall in position.intel.theirs(Category.TOWNHALL)] or starts
    by_distance = sorted(bases, key=middle.distance)
    target = next((base for base in by_distance if not position.fortress_at(base)), None)
    if target is None or _is_away(middle, position):
        return None
    supply = facts.figure(position, "supply_used")
    order = "move out and attack"
    fact = say("You are at {supply} supply: waiting only helps them.", supply=supply)
    if target != by_distance[0]:
        guns = facts.seen(position, position.fortress_at(by_distance[0]))
        order = "attack a less guarded base"
        fact += say("Their nearest base has {guns.briefly}.", guns=guns)
    return Need(Topic.ATTACK, order, fact, ArmyMoves(target, STEP), Urgency.STRATEGIC, 15)


def scout(position: Position) -> Need | None:
    state, starts = position.state, position.start.map.enemy_starts
    if position.loop < SCOUT_BY or len(starts) != 1 or not state.knows(Unknowable.VISION):
        return None
    visit = UnitsNear(starts[0], AWAY + 10, 1, army_only=False)
    buildings = facts.theirs(position, ("structures",))
    if buildings.count or units_near(visit, state):
        return None
    fact = say("You have not seen any of their buildings.", buildings)
    return Need(Topic.SCOUT, "send a scout to their base", fact, visit, Urgency.STRATEGIC, 15)


def _is_away(place: Point, position: Position) -> bool:
    return all(place.distance(hall.pos) > AWAY for hall in position.halls)
