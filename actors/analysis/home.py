"""The fight at home, and the static defence of either side."""

from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from actors.analysis.kinds import HALL_KINDS
from actors.analysis.measures import value
from protocol.catalogue import UNITS
from protocol.clock import loops
from protocol.geometry import Point, centre, is_near
from protocol.intel import Casualty, Sighting
from protocol.snapshot import Unit
from protocol.tick import Situation

P = TypeVar("P", Unit, Sighting)

RAID_VALUE = 200  # Less than this, in the base or lost there, is a scout or a nuisance.
HOME_REACH = 18  # From a town hall.
FIGHT_LULL = loops(15)
LANDED_HALLS = {name for name in HALL_KINDS if not UNITS[name].flying}
STATIC_DEFENCE = frozenset(
    name
    for name, kind in UNITS.items()
    if kind.is_structure and (kind.weapons or name in ("BUNKER", "SHIELDBATTERY"))
)


class HomeFight(NamedTuple):
    place: Point
    intruders: list[Unit]  # Always empty in a replay, which shows only where things died.
    fallen: list[Casualty]  # Of both sides, at our bases and within `FIGHT_LULL`.

    @property
    def lost(self) -> list[Casualty]:
        return [each for each in self.fallen if each.ours]


def fight_at_home(now: Situation) -> HomeFight | None:
    """The attack on our bases, if there is one: known by who is there, or by what just died."""
    tags = set(now.intel.intruders)
    intruders = [unit for unit in now.snapshot.enemy if unit.tag in tags] if tags else []
    fallen = _fallen_at_home(now)
    if max(value(intruders), value(fallen)) < RAID_VALUE:
        return None
    places = [each.pos for each in intruders or fallen]
    return HomeFight(min(places, key=centre(places).distance), intruders, fallen)


def static_defence(pieces: Iterable[P], place: Point, radius: float) -> list[P]:
    """Those of `pieces` that guard a place: Planetary Fortresses too, but no Sensor Tower."""
    guns = (each for each in pieces if each.kind in STATIC_DEFENCE)
    return [each for each in guns if each.pos.distance(place) <= radius]


def _fallen_at_home(now: Situation) -> list[Casualty]:
    casualties = now.intel.casualties
    recent = [each for each in casualties if each.loop > now.loop - FIGHT_LULL]
    if not recent:
        return []
    # The fight goes on where a town hall has just fallen.
    bases = [each.pos for each in casualties if each.ours and each.kind in LANDED_HALLS]
    bases += [unit.pos for unit in now.snapshot.own if unit.kind in LANDED_HALLS]
    return [each for each in recent if is_near(each.pos, bases, HOME_REACH)]
