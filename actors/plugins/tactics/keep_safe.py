"""Takes a unit out of harm's way: one that can blink, a dear one that is hurt, or an Overlord."""

from math import dist

from actors.analysis.measures import near_to
from actors.plugins.behaviour import Behaviour
from actors.plugins.tactics.battlefield import Battlefield
from actors.plugins.tactics.micro import away, reach
from protocol.catalogue import Category
from protocol.clock import loops
from protocol.game import GameStarted
from protocol.snapshot import Unit

MARGIN = 2
STEP = 7
BLINK_SHIELDS = 12
BLINK_COOLDOWN = loops(7.5)
WORTH_SAVING, HURT = 200, 0.3  # Its value, and the share of its life that is left.
FLEE_RADIUS = 10


class KeepUnitSafe(Behaviour[Battlefield]):
    def __init__(self, start: GameStarted) -> None:
        super().__init__(start)
        self._blink_at: dict[int, int] = {}

    def act(self, field: Battlefield) -> None:
        blinks = "BLINKTECH" in field.snapshot.upgrades
        for unit in field.contact.ours:
            kind = unit.type
            if unit.tag not in field.free or not kind.speed:
                continue
            if blinks and unit.kind == "STALKER" and unit.shields < BLINK_SHIELDS:
                ready = field.loop >= self._blink_at.get(unit.tag, 0)
                if ready and _escape(unit, "EFFECT_BLINK_STALKER", field):
                    self._blink_at[unit.tag] = field.loop + BLINK_COOLDOWN
            elif kind.value >= WORTH_SAVING and (kind.flying or kind.tall):
                if unit.health + unit.shields < HURT * (kind.health + kind.shields):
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
