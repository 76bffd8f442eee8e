"""Takes a unit out of harm's way: one that can blink, a dear one that is hurt, or an Overlord."""

from math import dist

from actors.analysis.measures import near_to
from actors.plugins.behaviour import Behaviour
from actors.plugins.tactics.battlefield import Battlefield, reach
from actors.plugins.tactics.micro import away
from protocol.catalogue import UNITS, Category
from protocol.clock import loops
from protocol.snapshot import Unit

MARGIN = 2
STEP = 7
BLINK_SHIELDS = 12
BLINK_COOLDOWN = loops(7.5)
# The life at which a dear unit leaves, if it can do so over the heads of the others.
LEAVES_AT = {
    name: 0.3 * (kind.health + kind.shields)
    for name, kind in UNITS.items()
    if kind.value >= 200 and kind.speed and (kind.flying or kind.tall)
}
FLEE_RADIUS = 10


class KeepUnitSafe(Behaviour[Battlefield]):
    def begin(self) -> None:
        self._blink_at: dict[int, int] = {}

    def act(self, field: Battlefield) -> None:
        blinks = "BLINKTECH" in field.snapshot.upgrades
        for unit in field.contact.ours:
            if unit.tag not in field.free:
                continue
            if blinks and unit.kind == "STALKER" and unit.shields < BLINK_SHIELDS:
                ready = field.loop >= self._blink_at.get(unit.tag, 0)
                if ready and _escape(unit, "EFFECT_BLINK_STALKER", field):
                    self._blink_at[unit.tag] = field.loop + BLINK_COOLDOWN
            elif unit.health + unit.shields < LEAVES_AT.get(unit.kind, 0):
                _escape(unit, "MOVE", field)
        if field.intruders and self.race_data.supply == "OVERLORD":
            hunters = [foe for foe in field.intruders if foe.type.hits_air]
            for unit in near_to(hunters, field.snapshot.ours(Category.SUPPLY), FLEE_RADIUS):
                field.order(unit, "MOVE", self.start.map.start)


def _escape(unit: Unit, ability: str, field: Battlefield) -> bool:
    def safety(foe: Unit) -> float:
        return dist(unit.pos, foe.pos) - reach(foe.kind, unit.kind)

    foe = min(field.contact.theirs, key=safety)
    if spot := safety(foe) < MARGIN and away(unit, foe, STEP, field):
        field.order(unit, ability, spot)
    return bool(spot)
