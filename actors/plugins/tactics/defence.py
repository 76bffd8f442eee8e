"""Chooses the units that defend our bases against each raid."""

from collections.abc import Iterator, Sequence

from actors.analysis.kinds import STRUCTURE_KINDS
from actors.analysis.measures import value
from actors.plugins.strength import force_of
from actors.plugins.tactics.battlefield import Battlefield, can_hit, nearest, within
from protocol.advice import Stance
from protocol.geometry import Point
from protocol.odds import odds
from protocol.snapshot import Unit

RAID_SPREAD = 14
SHELTER_RADIUS = 11  # Around a Nexus, battery or cannon.
PROXY_RADIUS = 25
MEETING_RADIUS = 14
OVERMATCH = 2.0  # The value that is sent, for each of theirs.
SAFE_ODDS = 1.5


def raids(field: Battlefield) -> list[list[Unit]]:
    """The groups of enemies that the stance lets us fight at home, largest first."""
    groups: list[list[Unit]] = []
    for foe in _intruders(field):
        group = next((g for g in groups if g[0].pos.distance(foe.pos) < RAID_SPREAD), None)
        if group is None:
            groups.append([foe])
        else:
            group.append(foe)
    if field.turn.plan.stance is Stance.DEFEND:
        groups = [group for group in groups if _must_be_met(group, field)]
    return sorted(groups, key=value, reverse=True)


def draft(raid: list[Unit], units: Sequence[Unit]) -> list[Unit]:
    """The nearest units that can hit a raid, until they are plenty."""
    kinds = list({foe.kind: foe for foe in raid if not foe.hidden}.values())
    able = [unit for unit in units if any(can_hit(unit, foe) for foe in kinds)]
    needed = OVERMATCH * value(raid)
    drafted = []
    for unit in sorted(able, key=lambda unit: unit.pos.distance(raid[0].pos)):
        if needed <= 0:
            break
        drafted.append(unit)
        needed -= unit.type.value
    return drafted


def post(field: Battlefield) -> Point:
    """Where the army waits: before the front base or, to defend, at its battery."""
    if field.turn.plan.stance is not Stance.DEFEND or not field.halls:
        return field.rally
    hall = nearest(field.rally, field.halls)
    if shelter := within(2 * SHELTER_RADIUS, hall.pos, field.defences):
        return nearest(field.rally, shelter).pos.towards(hall.pos, 2)
    return hall.pos.towards(field.rally, 4)


def _intruders(field: Battlefield) -> Iterator[Unit]:
    intruding = {unit.tag for unit in field.intruders}
    holding = field.turn.plan.stance is Stance.HOLD
    for foe in field.foes:
        if foe.hidden:
            continue
        if foe.kind in STRUCTURE_KINDS:
            if foe.tag in intruding or within(PROXY_RADIUS, foe.pos, field.halls):
                yield foe
        elif foe.tag in intruding or (
            holding and foe.pos.distance(field.rally) < MEETING_RADIUS and foe.type.weapons
        ):
            yield foe


def _must_be_met(raid: list[Unit], field: Battlefield) -> bool:
    shelters = (*field.halls, *field.defences)
    return (
        any(within(SHELTER_RADIUS, foe.pos, shelters) for foe in raid)
        or odds(force_of(field.army), force_of(raid)) >= SAFE_ODDS
    )
