"""Where the army goes: to its post, to a raid, to the enemy, or back from a lost fight."""

from collections import Counter
from collections.abc import Sequence
from math import dist
from statistics import median_high

from actors.analysis.kinds import FIGHTING_KINDS, STRUCTURE_KINDS
from actors.analysis.measures import value
from actors.plugins.dispatch import Dispatch
from actors.plugins.strength import force_of
from actors.plugins.tactics import defence
from actors.plugins.tactics.battlefield import CHASERS, Battlefield, can_hit, nearest, within
from actors.plugins.tactics.hunt import Hunt
from actors.plugins.tactics.micro import Micro
from actors.plugins.walking_map import UNREACHABLE, WalkingMap
from protocol.advice import Stance
from protocol.catalogue import Category
from protocol.clock import loops
from protocol.game import Map
from protocol.geometry import Point
from protocol.odds import odds
from protocol.snapshot import Unit

BODY_RADIUS = 18
BATTLE_RADIUS = 20
CONTACT_RADIUS = 13
HOME_RADIUS = 22
POST_RADIUS = 5
FRESH = loops(8)  # An enemy that was seen this lately is still there.
LOST_ODDS = 0.7
FALL_BACK_FOR = loops(14)
LEAD = 5  # How far a unit may walk ahead of the middle of the army.
RECALL_DISTANCE = 50
SERIOUS_RAID = 0.3  # As a share of our army's value.
LOOKED_AT = 7
CAUGHT_RADIUS = 9


class Army:
    def __init__(self, game_map: Map, ground: WalkingMap, dispatch: Dispatch) -> None:
        self._dispatch = dispatch
        self._micro = Micro(dispatch)
        self._hunt = Hunt(game_map, ground)
        self._unvisited = list(game_map.enemy_starts)
        self._falling_back_until = 0

    def command(self, units: list[Unit], field: Battlefield) -> None:
        plan = field.turn.plan
        self._unvisited = [s for s in self._unvisited if not within(LOOKED_AT, s, field.army)]
        if not plan.committed and _losing(field):
            self._falling_back_until = field.loop + FALL_BACK_FOR
        falling_back = field.loop < self._falling_back_until and not plan.committed
        caught = _caught(field)
        if (falling_back or plan.stance is Stance.DEFEND) and not caught:
            units = self._withdraw(units, field)
        busy = self._micro.fight(units, field)
        units = [unit for unit in units if unit.tag not in busy]
        raids = defence.raids(field)
        if plan.stance is Stance.ATTACK and not falling_back and not _recalled(raids, field):
            self._attack(self._spare(units, raids, field), field)
        elif caught:
            self._engage(units, within(CONTACT_RADIUS, field.core, field.foes), field)
        elif raids:
            self._engage(self._detach(units, raids[1:]), raids[0], field)
        else:
            self._gather(units, field)

    def is_hunting(self, field: Battlefield) -> bool:
        return field.turn.plan.stance is Stance.ATTACK and self._objective(field) is None

    def search(self, units: Sequence[Unit], field: Battlefield) -> None:
        places = self._hunt.spread(units, field.loop)
        for unit in units:
            if unit.tag in places:
                self._dispatch.order(unit, "ATTACK", places[unit.tag])

    def _withdraw(self, units: list[Unit], field: Battlefield) -> list[Unit]:
        """Units in the open walk home without stopping to fight. Returns the others."""
        post, home = defence.post(field), []
        for unit in units:
            if _at_home(unit.pos, field):
                home.append(unit)
            else:
                self._dispatch.order(unit, "MOVE", post)
        return home

    def _gather(self, units: Sequence[Unit], field: Battlefield) -> None:
        post = defence.post(field)
        room = POST_RADIUS + len(field.army) / 12
        for unit in units:
            if dist(unit.pos, post) > room:
                self._dispatch.order(unit, "ATTACK", post)

    def _engage(self, units: Sequence[Unit], foes: list[Unit], field: Battlefield) -> None:
        armed = [foe for foe in foes if foe.type.weapons] or foes
        targets: dict[str, Unit | None] = {}
        for unit in units:
            if unit.kind not in targets:
                open_to = [foe for foe in armed if can_hit(unit, foe)]
                targets[unit.kind] = nearest(field.core, open_to) if open_to else None
            target = targets[unit.kind]
            self._dispatch.order(unit, "ATTACK", target.pos if target else field.core)

    def _detach(self, units: list[Unit], raids: list[list[Unit]]) -> list[Unit]:
        """Send enough to each raid. Returns the units that are left."""
        for raid in raids:
            drafted = defence.draft(raid, units)
            for unit in drafted:
                self._dispatch.order(unit, "ATTACK", nearest(unit.pos, raid).pos)
            gone = {unit.tag for unit in drafted}
            units = [unit for unit in units if unit.tag not in gone]
        return units

    def _spare(self, units: list[Unit], raids: list[list[Unit]], field: Battlefield) -> list[Unit]:
        """During an attack, raids are left to the reinforcements that are still near them."""
        if not raids:
            return units
        near = within(RECALL_DISTANCE, raids[0][0].pos, units)
        tags = {unit.tag for unit in near}
        return [unit for unit in units if unit.tag not in tags] + self._detach(near, raids)

    def _attack(self, units: list[Unit], field: Battlefield) -> None:
        objective = self._objective(field)
        if objective is None:
            self._finish(units, field)
            return
        body = within(BODY_RADIUS, field.core, units)
        for unit in units:
            if dist(unit.pos, field.core) >= BODY_RADIUS:
                self._dispatch.order(unit, "ATTACK", field.core)
        near = within(CONTACT_RADIUS, field.core, field.foes)
        if foes := [foe for foe in near if _is_dangerous(foe) and _is_open(foe, body, field)]:
            self._engage(body, foes, field)
        elif body:
            self._march(body, objective, field)

    def _march(self, body: list[Unit], objective: Point, field: Battlefield) -> None:
        """The quick wait for the slow, so that they all arrive together."""
        ground = field.ground
        walked = [ground.from_home.item(ground.cell(unit.pos)) for unit in body]
        middle = median_high(walked)
        outbound = ground.walk_home(objective) > middle + CONTACT_RADIUS
        for unit, steps in zip(body, walked, strict=True):
            ahead = outbound and middle + LEAD < steps
            self._dispatch.order(unit, "ATTACK", field.core if ahead else objective)

    def _objective(self, field: Battlefield) -> Point | None:
        known = [
            each.pos
            for each in field.turn.intel.sightings
            if each.kind in STRUCTURE_KINDS and not each.type.flying
        ]
        known.sort(key=field.core.distance)
        reachable = (pos for pos in known if field.ground.walk_home(pos) < UNREACHABLE)
        return next(reachable, None) or min(self._unvisited, key=field.core.distance, default=None)

    def _finish(self, units: list[Unit], field: Battlefield) -> None:
        """What is left is in the air, on an island, or not yet found."""
        known = [each for each in field.turn.intel.sightings if each.type.is_structure]
        searchers = []
        for unit in units:
            open_to = [each for each in known if unit.type.weapon_against(each.type)]
            if open_to:
                target = min(open_to, key=lambda each: unit.pos.distance(each.pos))
                self._dispatch.order(unit, "ATTACK", target.pos)
            else:
                searchers.append(unit)
        self.search([*searchers, *field.snapshot.ours(Category.SUPPORT)], field)


def _at_home(pos: Point, field: Battlefield) -> bool:
    return not field.halls or bool(within(HOME_RADIUS, pos, field.halls))


def _is_dangerous(foe: Unit) -> bool:
    return foe.kind in FIGHTING_KINDS and foe.ready


def _is_open(foe: Unit, body: list[Unit], field: Battlefield) -> bool:
    """Whether we can hit it, and get to it."""
    reachable = field.ground.walk_home(foe.pos) < UNREACHABLE if foe.type.flying else True
    return reachable and any(can_hit(unit, foe) for unit in body)


def _losing(field: Battlefield) -> bool:
    """Whether the body of the army is in a fight, away from home, that it cannot win."""
    if not field.army or _at_home(field.core, field):
        return False
    theirs: dict[str, float] = dict(
        force_of(filter(_is_dangerous, within(BATTLE_RADIUS, field.core, field.foes)))
    )
    out_of_sight = Counter(
        each.kind
        for each in field.turn.intel.theirs(Category.ARMY)
        if 0 < field.loop - each.loop < FRESH and dist(each.pos, field.core) < BATTLE_RADIUS
    )
    for kind, number in out_of_sight.items():
        theirs[kind] = theirs.get(kind, 0) + number
    ours = within(BATTLE_RADIUS, field.core, field.army)
    return bool(theirs) and odds(force_of(ours), theirs) < LOST_ODDS


def _caught(field: Battlefield) -> bool:
    """Whether most of what is upon the army is too quick to be walked away from."""
    near = [foe for foe in within(CAUGHT_RADIUS, field.core, field.foes) if _is_dangerous(foe)]
    return 2 * value([foe for foe in near if foe.type.base in CHASERS]) > value(near)


def _recalled(raids: list[list[Unit]], field: Battlefield) -> bool:
    """Whether a raid is worth turning an attack round for, and near enough."""
    return (
        bool(raids)
        and value(raids[0]) >= SERIOUS_RAID * value(field.army)
        and field.core.distance(raids[0][0].pos) < 1.5 * RECALL_DISTANCE
    )
