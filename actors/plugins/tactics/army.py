"""Where the army goes: back from a lost fight, to the enemy, or to its post."""

from collections import Counter
from math import dist, inf

from actors.analysis.kinds import FIGHTING_KINDS, STRUCTURE_KINDS
from actors.analysis.measures import value
from actors.plugins.behaviour import Behaviour
from actors.plugins.inventory import MAXED_OUT
from actors.plugins.strength import chances, force_of
from actors.plugins.tactics.battlefield import CHASERS, HUDDLE, TRIFLE, Battlefield, can_hit, within
from actors.plugins.tactics.defence import engage
from actors.plugins.tactics.formation import line_up
from actors.plugins.tactics.hunt import Hunt
from actors.plugins.tactics.sieging import DUG_IN
from actors.plugins.walking_map import UNREACHABLE, walking_map
from protocol.advice import Stance
from protocol.catalogue import Category
from protocol.clock import TICK_LOOPS, loops
from protocol.geometry import Point, is_near
from protocol.snapshot import Unit

BODY_RADIUS = 18
BATTLE_RADIUS = 24
CONTACT_RADIUS = 15
HOME_RADIUS = 34
FACING = 16  # Steps along the way to the enemy.
LINE_UP_EVERY = loops(2)
FRESH = loops(12)  # An enemy that was seen this lately is still there.
LOST_ODDS, MAXED_ODDS, HOPELESS_ODDS = 0.9, 0.75, 0.55
FALL_BACK_FOR = loops(14)
LEAD = 3  # How far a unit may walk ahead of the middle of the army.
TOGETHER, LONGEST_WAIT = 0.65, loops(20)
DUG_IN_WORTH = 1.5
CROWD = 50  # In a larger army, half of those on the march are given their way at each tick.
LOOKED_AT = 7
CAUGHT_RADIUS = 9
UNARMED = ("MEDIVAC", "RAVEN", "HIGHTEMPLAR", "DISRUPTOR", "INFESTOR", "VIPER")


class Retreat(Behaviour[Battlefield]):
    """The army turns from a fight that it would lose. Once in one, it takes worse odds to leave."""

    _until = 0

    def act(self, field: Battlefield) -> None:
        halls = [hall.pos for hall in field.halls]
        if field.turn.plan.committed or not halls:
            return
        attacking = field.stance is Stance.ATTACK
        if field.army and not is_near(field.core, halls, HOME_RADIUS):
            odds = _odds_here(field)
            if _caught(field) or (field.engaged and odds >= HOPELESS_ODDS):
                return
            maxed = attacking and field.snapshot.supply_used >= MAXED_OUT
            if odds < (MAXED_ODDS if maxed else LOST_ODDS):
                self._until = field.loop + FALL_BACK_FOR
        field.falling_back = field.loop < self._until
        if field.falling_back or field.stance is Stance.DEFEND:
            for unit in field.free_army():
                if unit.type.speed and not is_near(unit.pos, halls, HOME_RADIUS):
                    field.order(unit, "MOVE", field.post)


class Attack(Behaviour[Battlefield]):
    def begin(self) -> None:
        self._hunt = Hunt(self.start.map, walking_map(self.start.map))
        self._unvisited = list(self.start.map.enemy_starts)
        self._together_at = 0

    def act(self, field: Battlefield) -> None:
        self._unvisited = [s for s in self._unvisited if not within(LOOKED_AT, s, field.army)]
        if field.stance is not Stance.ATTACK or field.falling_back:
            self._together_at = field.loop
            return
        if (objective := self._objective(field)) is None:
            self._finish(field)
            return
        for unit in field.free_army():
            if dist(unit.pos, field.core) >= BODY_RADIUS:
                field.order(unit, "ATTACK", field.core)
        body = field.free_army()
        kinds = list({unit.kind: unit for unit in body}.values())
        near = within(CONTACT_RADIUS, field.core, field.foes)
        foes = [foe for foe in near if _is_dangerous(foe) and _is_open(foe, kinds, field)]
        if value(foes) > TRIFLE * value(body):
            engage(body, foes, field)
        elif not field.engaged and self._waits(field):
            line_up(body, field.core, objective, field)
        elif body:
            _march(body, objective, field)

    def _waits(self, field: Battlefield) -> bool:
        """For the rest of the army, but not for long: they may be stuck."""
        if value(within(BODY_RADIUS, field.core, field.army)) >= TOGETHER * value(field.army):
            self._together_at = field.loop
        return 0 < field.loop - self._together_at < LONGEST_WAIT

    def _objective(self, field: Battlefield) -> Point | None:
        known = [
            each.pos
            for each in field.turn.intel.sightings
            if each.kind in STRUCTURE_KINDS and not each.type.flying
        ]
        known.sort(key=field.core.distance)
        reachable = (pos for pos in known if field.ground.walk_home(pos) < UNREACHABLE)
        return next(reachable, None) or min(self._unvisited, key=field.core.distance, default=None)

    def _finish(self, field: Battlefield) -> None:
        """What is left is in the air, on an island, or not yet found."""
        field.hunting = True
        known = [each for each in field.turn.intel.sightings if each.type.is_structure]
        for unit in field.free_army() if known else ():
            if open_to := [each.pos for each in known if unit.type.weapon_against(each.type)]:
                field.order(unit, "ATTACK", min(open_to, key=unit.pos.distance))
        searchers = field.free_army() + field.snapshot.ours(Category.SUPPORT)
        places = self._hunt.spread(searchers, field.loop)
        for unit in searchers:
            if unit.tag in places:
                field.order(unit, "ATTACK", places[unit.tag])


class Gather(Behaviour[Battlefield]):
    """Those with nothing else to do line up at the post, facing the way that the enemy comes."""

    _lines_up_at = 0

    def act(self, field: Battlefield) -> None:
        if field.engaged or _caught(field):
            engage(field.free_army(), within(CONTACT_RADIUS, field.core, field.foes), field)
        # With an enemy about that is not to be met, those on the way must not be drawn in.
        ability, room = ("MOVE", HUDDLE / 2) if field.threats else ("ATTACK", BODY_RADIUS)
        for unit in field.free_army():
            if dist(unit.pos, field.post) > room + len(field.army) / 20:
                field.order(unit, ability, field.post)
        if field.loop >= self._lines_up_at and not field.threats:
            self._lines_up_at = field.loop + LINE_UP_EVERY
            facing = field.ground.way_to_enemy(field.post, FACING)[-1]
            line_up(field.free_army(), field.post, facing, field)


def _march(body: list[Unit], objective: Point, field: Battlefield) -> None:
    """The quick wait for the slow, so that they all arrive together. The unarmed never lead."""
    walk_home, core = field.ground.walk_home, field.core
    line = walk_home(core) + LEAD if walk_home(objective) > walk_home(core) + 2 * LEAD else inf
    turn = field.loop // TICK_LOOPS % 2
    for number, unit in enumerate(body):
        if len(body) > CROWD and number % 2 == turn and unit.orders:
            del field.free[unit.tag]
            continue
        waits = walk_home(unit.pos) > line or (unit.kind in UNARMED and len(body) > 2)
        field.order(unit, "ATTACK", core if waits else objective)


def _is_dangerous(foe: Unit) -> bool:
    return foe.kind in FIGHTING_KINDS and (foe.progress >= 1 or foe.hidden)


def _is_open(foe: Unit, body: list[Unit], field: Battlefield) -> bool:
    """Whether we can hit it, and get to it."""
    reachable = field.ground.walk_home(foe.pos) < UNREACHABLE if foe.type.flying else True
    return reachable and any(can_hit(unit, foe) for unit in body)


def _odds_here(field: Battlefield) -> float:
    """Of the body of the army, against what is near it."""
    theirs = force_of(filter(_is_dangerous, within(BATTLE_RADIUS, field.core, field.foes)))
    out_of_sight = Counter(
        each.kind
        for each in field.turn.intel.theirs(Category.ARMY)
        if 0 < field.loop - each.loop < FRESH and dist(each.pos, field.core) < BATTLE_RADIUS
    )
    for kind, number in out_of_sight.items():
        theirs[kind] = theirs.get(kind, 0) + number
    theirs |= {kind: theirs[kind] * DUG_IN_WORTH for kind in DUG_IN if kind in theirs}
    return chances(force_of(within(BATTLE_RADIUS, field.core, field.army)), theirs)


def _caught(field: Battlefield) -> bool:
    """Whether most of what is upon the army is too quick to be walked away from."""
    near = [foe for foe in within(CAUGHT_RADIUS, field.core, field.foes) if _is_dangerous(foe)]
    return 2 * value([foe for foe in near if foe.type.base in CHASERS]) > value(near)
