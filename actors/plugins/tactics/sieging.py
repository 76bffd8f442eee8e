"""Units that fight best from a fixed place: dug in, in a Bunker, or in the wall's door."""

from math import dist
from typing import NamedTuple

from actors.analysis.kinds import ARMY_KINDS
from actors.plugins.behaviour import Behaviour
from actors.plugins.tactics.battlefield import NEARBY, Battlefield, nearest, within
from actors.plugins.wall import DOOR
from protocol.advice import Stance
from protocol.catalogue import Race
from protocol.clock import loops
from protocol.geometry import is_near
from protocol.snapshot import Unit


class Siege(NamedTuple):
    begin: str
    end: str
    reach: float  # It digs in when a foe on the ground is this near.


SIEGES = {
    "SIEGETANK": Siege("SIEGEMODE_SIEGEMODE", "UNSIEGE_UNSIEGE", 14.5),
    "LURKERMP": Siege("BURROWDOWN_LURKER", "BURROWUP_LURKER", 9.2),
    "WIDOWMINE": Siege("BURROWDOWN_WIDOWMINE", "BURROWUP_WIDOWMINE", 9),
    "LIBERATOR": Siege("MORPH_LIBERATORAGMODE", "MORPH_LIBERATORAAMODE", 10),
}
DUG_IN = ("SIEGETANKSIEGED", "LURKERMPBURROWED", "WIDOWMINEBURROWED", "LIBERATORAG")
LINGERS = loops(2.5)
AWAITS = loops(4)  # An enemy that has not come into range by then is not coming.
FEW = 4
AT_POST = 7
BUNKER_ROOM, BUNKER_REACH = 4, 16
ALARM = 12


class Sieging(Behaviour[Battlefield]):
    """They dig in for a fight, or at the post, and pack up soon after the reason has gone."""

    def begin(self) -> None:
        self._needed_at: dict[int, int] = {}
        self._calm_at = 0

    def act(self, field: Battlefield) -> None:
        units = [u for u in field.free.values() if u.kind in SIEGES or u.kind in DUG_IN]
        walkers = [foe.pos for foe in field.contact.theirs if not foe.type.flying] if units else []
        if not walkers:
            self._calm_at = field.loop
        elsewhere = len(field.intruders) > FEW and not within(NEARBY, field.post, field.intruders)
        awaiting = field.loop - self._calm_at < AWAITS and not elsewhere
        on_guard = awaiting and field.stance is not Stance.ATTACK
        for unit in units:
            siege, dug_in = SIEGES[unit.type.base], unit.kind in DUG_IN
            fighting = is_near(unit.pos, walkers, siege.reach) and (
                dug_in or not field.falling_back
            )
            if fighting or (on_guard and dist(unit.pos, field.post) < AT_POST):
                self._needed_at[unit.tag] = field.loop
                if not dug_in:
                    aim = min(walkers, key=unit.pos.distance, default=field.post)
                    field.order(unit, siege.begin, aim if unit.type.flying else None)
            elif dug_in and field.loop - self._needed_at.get(unit.tag, 0) > LINGERS:
                field.order(unit, siege.end)
            if dug_in:
                field.free.pop(unit.tag, None)


class Bunkers(Behaviour[Battlefield]):
    """Marines man those by the post, until the army leaves."""

    race = Race.TERRAN

    def begin(self) -> None:
        self._crews: dict[int, list[int]] = {}  # A unit that is inside is not in the snapshot.

    def act(self, field: Battlefield) -> None:
        for bunker in (each for each in field.defences if each.kind == "BUNKER"):
            crew = self._crews.setdefault(bunker.tag, [])
            crew[:] = [tag for tag in crew if tag not in field.snapshot.dead]
            needed = (
                field.stance is not Stance.ATTACK and dist(bunker.pos, field.post) < BUNKER_REACH
            )
            if not (needed or within(ALARM, bunker.pos, field.intruders)):
                if crew:
                    field.order(bunker, "UNLOADALL_BUNKER")
                crew.clear()
                continue
            spare = [u for u in field.free.values() if u.kind == "MARINE" and u.tag not in crew]
            if len(crew) < BUNKER_ROOM and (near := within(BUNKER_REACH, bunker.pos, spare)):
                crew.append(nearest(bunker.pos, near).tag)
            for marine in [field.free[tag] for tag in crew if tag in field.free]:
                if not (marine.orders and marine.orders[0].target == bunker.tag):
                    field.dispatch.order(marine, "SMART", bunker.tag)
                del field.free[marine.tag]


class HoldTheDoor(Behaviour[Battlefield]):
    """While the army waits behind the wall, one unit stands in its gap whenever foes come."""

    def act(self, field: Battlefield) -> None:
        doors = [pos for pos, side in self.wall.pieces.items() if side == DOOR]
        if not (doors and field.post == self.wall.inside and field.free):
            return
        if [foe for foe in within(2 * ALARM, doors[0], field.foes) if foe.kind in ARMY_KINDS]:
            keeper = min(field.free.values(), key=lambda u: (_reach(u), dist(u.pos, doors[0])))
            if dist(keeper.pos, doors[0]) < 0.4:
                field.order(keeper, "HOLDPOSITION")
            else:
                field.dispatch.insist(field.free.pop(keeper.tag), "MOVE", doors[0])


def _reach(unit: Unit) -> float:
    return max((weapon.range for weapon in unit.type.weapons), default=ALARM)
