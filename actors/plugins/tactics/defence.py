"""Where the army waits, and which units meet each raid on our bases."""

from collections.abc import Sequence
from math import dist

import numpy as np

from actors.analysis.kinds import STRUCTURE_KINDS
from actors.analysis.measures import value
from actors.plugins.behaviour import Behaviour
from actors.plugins.strength import STAYS_HOME, force_of
from actors.plugins.tactics.battlefield import (
    Battlefield,
    distances,
    matchups,
    nearest,
    within,
)
from protocol.advice import Stance
from protocol.clock import loops
from protocol.geometry import is_near
from protocol.odds import odds
from protocol.snapshot import Unit

RAID_SPREAD = 14
SHELTER_RADIUS = 11  # Around a town hall, or static defence.
PROXY_RADIUS = 25
GIVES_WAY_FOR = loops(8)
QUEENS_RADIUS = 22
CHARGES_FROM, HEAD_START = 11, 2
OVERMATCH = 2.0  # The value that is sent, for each of theirs.
SAFE_ODDS, FAIR_ODDS = 1.4, 0.75
RECALL_DISTANCE = 50
SERIOUS_RAID = 0.3  # As a share of our army's value.


class ChoosePost(Behaviour[Battlefield]):
    """Before the front base. To defend, behind the wall or beside static defence.

    An army that would only be thrown away gathers further back, until it has a chance.
    """

    _gives_way_until = 0

    def act(self, field: Battlefield) -> None:
        halls, defending = [h for h in field.halls if h.ready], field.stance is Stance.DEFEND
        if defending and field.threats and _odds_against(field.threats, field) < FAIR_ODDS:
            self._gives_way_until = field.loop + GIVES_WAY_FOR
        if field.loop < self._gives_way_until and len(halls) > 1:
            halls.sort(key=lambda hall: field.ground.walk_home(hall.pos))
            del halls[2 if len(halls) > 2 or field.defences else 1 :]
        in_main = len(halls) == 1 and halls[0].pos == self.start.map.start
        if self.wall.inside and in_main and (defending or len(field.halls) == 1):
            field.post = self.wall.inside
        elif halls and defending:
            hall = nearest(field.rally, halls).pos
            guards = [each for each in field.defences if each.kind != self.race_data.tower]
            if shelter := within(SHELTER_RADIUS + 3, hall, guards):
                field.post = nearest(field.rally, shelter).pos.towards(hall, 2)
            else:
                field.post = hall.towards(field.ground.rally([hall]), 5)


class Defence(Behaviour[Battlefield]):
    """The army meets the largest raid, and sends enough to each of the others.

    During an attack, raids are left to the reinforcements that are still near them.
    """

    def act(self, field: Battlefield) -> None:
        if hidden := [foe for foe in field.intruders if foe.hidden and _can_detect(field)]:
            _send(hidden[:1], within(RECALL_DISTANCE, hidden[0].pos, field.free_army()), field)
        if not (raids := _raids(field)):
            return
        main = raids[0]
        raiders = [foe for raid in raids for foe in raid]
        for queen in [unit for unit in field.free.values() if unit.kind == STAYS_HOME]:
            if near := within(QUEENS_RADIUS, queen.pos, raiders):
                field.order(queen, "ATTACK", nearest(queen.pos, near).pos)
        if field.stance is Stance.ATTACK and not field.falling_back and not _recalls(main, field):
            for raid in raids:
                _send(raid, within(RECALL_DISTANCE, raid[0].pos, field.free_army()), field)
        else:
            for raid in raids[1:]:
                _send(raid, field.free_army(), field)
            engage(field.free_army(), main, field)


def engage(units: Sequence[Unit], foes: list[Unit], field: Battlefield) -> None:
    """Each makes for the nearest foe that it can hit, but the quick do not go in alone."""
    if not (units and (armed := [foe for foe in foes if foe.type.weapons] or foes)):
        return
    apart = distances(units, armed)
    apart[(matchups(units, armed)[0] < 0) | np.array([foe.hidden for foe in armed])] = np.inf
    gaps = apart.min(1).tolist()
    ours = dist(field.core, nearest(field.core, armed).pos)
    too_soon = ours - HEAD_START if CHARGES_FROM < ours < QUEENS_RADIUS and not field.engaged else 0
    for unit, column, gap in zip(units, apart.argmin(1).tolist(), gaps, strict=True):
        waits = gap == np.inf or (gap < too_soon and unit.cooldown == 0)
        field.order(unit, "ATTACK", field.core if waits else armed[column].pos)


def _send(raid: list[Unit], units: list[Unit], field: Battlefield) -> None:
    """The nearest units that can hit it, until they are plenty."""
    kinds = list({foe.kind: foe for foe in raid}.values())
    needed = OVERMATCH * value(raid)
    for unit in sorted(units, key=lambda unit: dist(unit.pos, raid[0].pos)):
        if needed <= 0:
            break
        if any(unit.type.weapon_against(foe.type) for foe in kinds):
            field.order(unit, "ATTACK", nearest(unit.pos, raid).pos)
            needed -= unit.type.value


def _raids(field: Battlefield) -> list[list[Unit]]:
    """The groups of enemies that the stance lets us fight at home, largest first."""
    groups: list[list[Unit]] = []
    for foe in [each for each in field.threats if not each.hidden] + _proxies(field):
        for group in groups:
            if dist(group[0].pos, foe.pos) < RAID_SPREAD:
                group.append(foe)
                break
        else:
            groups.append([foe])
    if field.stance is Stance.DEFEND or field.falling_back:
        groups = [group for group in groups if _must_be_met(group, field)]
    return sorted(groups, key=value, reverse=True)


def _can_detect(field: Battlefield) -> bool:
    return not field.snapshot.kinds.keys().isdisjoint(("OBSERVER", "OVERSEER", "ORBITALCOMMAND"))


def _proxies(field: Battlefield) -> list[Unit]:
    halls, known = [hall.pos for hall in field.halls], field.turn.intel.intruders
    built = [foe for foe in field.foes if foe.kind in STRUCTURE_KINDS and foe.tag not in known]
    return [foe for foe in built if is_near(foe.pos, halls, PROXY_RADIUS)]


def _must_be_met(raid: list[Unit], field: Battlefield) -> bool:
    if within(SHELTER_RADIUS - 2, field.post, raid):
        return True
    shelters = [each.pos for each in (*field.halls, *field.defences) if each.ready]
    if any(is_near(foe.pos, shelters, SHELTER_RADIUS - 3) for foe in raid):
        return _odds_against(raid, field) >= FAIR_ODDS
    # What is in sight may be only the head of an army, so it is weighed against all that is known.
    outnumbered = value(field.fighters) < SAFE_ODDS * field.turn.intel.army_value
    sheltered = outnumbered and within(SHELTER_RADIUS, field.post, field.defences)
    return not sheltered and _odds_against(raid, field) >= SAFE_ODDS


def _odds_against(raid: list[Unit], field: Battlefield) -> float:
    helpers = within(RAID_SPREAD, raid[0].pos, field.defences)
    return odds(force_of(field.fighters + helpers), force_of(raid)) * (1 + field.engaged / 2)


def _recalls(raid: list[Unit], field: Battlefield) -> bool:
    """Whether a raid is worth turning an attack round for, and near enough."""
    serious = value(raid) >= SERIOUS_RAID * value(field.army)
    return serious and dist(field.core, raid[0].pos) < 1.5 * RECALL_DISTANCE
