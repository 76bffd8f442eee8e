"""Rules on where the army should be. They do not run on a source without unit positions."""

from actors.analysis.measures import in_contact, value
from actors.coach.needs import Need, batch, order_for
from actors.coach.position import Position
from actors.coach.predicates import units_near
from actors.coach.progress import field_army
from actors.coach.rules.units import army_kinds, mainstay
from protocol.catalogue import Category
from protocol.clock import loops
from protocol.coaching import ArmyMoves, CountDelta, Topic, UnitsNear, Urgency
from protocol.geometry import Point, centre
from protocol.snapshot import MAX_SUPPLY, Unknowable
from protocol.wording import count_of

RAID_VALUE = 200
NEAR = 18
AWAY = 35  # From every town hall.
WALKABLE = 70  # An army further off than this cannot be back in time.
STEP = 20
SCOUT_BY = loops(150)


def defend(position: Position) -> Need | None:
    state, tags = position.state, position.intel.intruders
    intruders = [unit for unit in state.enemy if unit.tag in tags and not unit.hidden]
    threat = value(intruders)
    if threat < RAID_VALUE:
        return None
    place = min((u.pos for u in intruders), key=centre(u.pos for u in intruders).distance)
    guards = [*state.ours(Category.ARMY), *state.ours(Category.DEFENCE)]
    if value(unit for unit in guards if unit.pos.distance(place) <= NEAR) >= 0.8 * threat:
        return None
    fact = f"Under attack by {count_of((unit.type for unit in intruders), most=2)}."
    airborne = all(unit.type.flying for unit in intruders)
    help = [
        unit
        for unit in field_army(state)
        if NEAR < unit.pos.distance(place) < WALKABLE and (unit.type.hits_air or not airborne)
    ]
    if value(help) >= 0.3 * threat:
        there = units_near(UnitsNear(place, NEAR, 0), state)
        enough = max(1, round(len(help) * min(0.5, threat / value(help))))
        order = f"bring your army to {_base_name(place, position)}"
        rally = UnitsNear(place, NEAR, there + enough)
        return Need(Topic.DEFEND, order, fact, rally, Urgency.CRISIS, 1, about_enemy=True)
    name = mainstay(position)
    if airborne or name is None or not position.has_room or not position.affordable(name):
        return None
    number = batch(name, position)
    muster = CountDelta(army_kinds(name), number)
    return Need(Topic.DEFEND, order_for(name, number), fact, muster, Urgency.CRISIS, 1, True)


def retreat(position: Position) -> Need | None:
    engaged, enemies = in_contact(position.state)
    if not engaged or not (army := field_army(position.state)):
        return None
    middle, fight = centre(unit.pos for unit in army), centre(unit.pos for unit in engaged)
    ours, theirs = value(u for u in army if u.pos.distance(fight) <= NEAR), value(enemies)
    committed = ours >= max(400, 0.5 * value(army))
    if not committed or theirs < 1.5 * ours or not _is_away(middle, position):
        return None
    fact = f"You are outnumbered, {round(theirs, -2):,} to {round(ours, -2):,}."
    home = ArmyMoves(position.start.map.start, STEP / 2, retreat=True)
    return Need(Topic.RETREAT, "pull your army back", fact, home, Urgency.CRISIS, 1, True)


def attack(position: Position) -> Need | None:
    state, starts = position.state, position.start.map.enemy_starts
    if state.supply_used < MAX_SUPPLY - 8 or not state.knows(Unknowable.UNIT_POSITIONS):
        return None
    if not (army := field_army(state)) or position.intel.intruders or position.outgunned:
        return None
    middle = centre(unit.pos for unit in army)
    targets = [hall.pos for hall in position.intel.theirs(Category.TOWNHALL)] or starts
    if not targets or _is_away(middle, position):
        return None
    fact = f"You are at {state.supply_used:.0f} supply: waiting only helps them."
    advance = ArmyMoves(min(targets, key=middle.distance), STEP)
    return Need(Topic.ATTACK, "move out and attack", fact, advance, Urgency.STRATEGIC, 15)


def scout(position: Position) -> Need | None:
    state, starts = position.state, position.start.map.enemy_starts
    if position.loop < SCOUT_BY or len(starts) != 1 or not state.knows(Unknowable.VISION):
        return None
    visit = UnitsNear(starts[0], AWAY + 10, 1, army_only=False)
    if any(each.type.is_structure for each in position.intel.sightings):
        return None
    if position.intel.intruders or units_near(visit, state):
        return None
    fact = "You have not seen any of their buildings."
    return Need(Topic.SCOUT, "send a scout to their base", fact, visit, Urgency.STRATEGIC, 15)


def _is_away(place: Point, position: Position) -> bool:
    return all(place.distance(hall.pos) > AWAY for hall in position.halls)


def _base_name(place: Point, position: Position) -> str:
    home = position.start.map.start
    bases = sorted((hall.pos for hall in position.halls), key=home.distance) or [home]
    rank = bases.index(min(bases, key=place.distance))
    return ("your main", "your natural", "your third", "your outer base")[min(rank, 3)]
