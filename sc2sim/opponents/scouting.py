"""Looking at the enemy: a worker first, and then whatever is cheap, cloaked or a scan."""

from protocol.clock import loops
from protocol.geometry import is_near
from sc2sim.engine.entities import SimUnit
from sc2sim.opponents.intel import OpponentIntel
from sc2sim.opponents.side import Side
from sc2sim.opponents.skill import Skill

FIRST_LOOK = loops(55)
WATCHES_UNTIL = loops(155)  # By when a natural that is going to be taken has been.
LOOK_EVERY, KEEN_LOOK_EVERY = loops(100), loops(35)
FIRST_SCAN, SCAN_EVERY = loops(330), loops(120)
SCOUTS = ("ZERGLING", "REAPER", "HELLION", "ADEPT", "MARINE", "ZEALOT")
TOO_CLOSE = 7
LOOKOUTS = 2


class Scout:
    def __init__(self, side: Side, intel: OpponentIntel, skill: Skill) -> None:
        self._side, self._intel, self._keen = side, intel, skill.adapts
        self._due, self._scan_due = FIRST_LOOK, FIRST_SCAN
        self._unit: SimUnit | None = None
        self._bound_for = side.enemy_start
        self._trips = 0
        self._lookouts = 0

    def look(self) -> None:
        loop = self._side.world.loop
        if self._unit:
            self._steer(self._unit)
        elif loop >= self._due and (unit := self._volunteer()):
            self._unit, self._due = unit, loop + (KEEN_LOOK_EVERY if self._keen else LOOK_EVERY)
            self._trips += 1
            self._side.busy.add(unit)
            self._set_out(unit)
        if self._keen and loop >= self._scan_due:
            self._scan()
        if self._keen and self._lookouts < min(len(self._side.units["OVERLORD"]), LOOKOUTS):
            self._post_overlord()

    def _volunteer(self) -> SimUnit | None:
        side = self._side
        if not self._trips:
            return next(iter(side.miners()), None)
        if self._intel.intruders or side.shut_in:
            return None
        observers = side.units["OBSERVER"][self._intel.fears_cloak :]
        fighters = [u for name in SCOUTS for u in side.units[name] if side.army_supply > 12]
        spare = observers + (side.units["ZERGLING"][2:] if self._keen else []) + fighters
        return next((u for u in spare if u.ready and not (u.inside or u in side.busy)), None)

    def _set_out(self, unit: SimUnit) -> None:
        """Later trips go by way of a base that the enemy may have taken since."""
        side = self._side
        start = self._bound_for = side.enemy_start
        natural, main = side.natural_of(start), start.towards(side.player.start, 5)
        if not self._keen:
            route = [main, side.player.start]
        elif self._trips == 1:
            route = [main, start.towards(natural, -5), natural.towards(side.player.start, 4)]
        else:
            known = [memory.pos for memory in side.player.remembered.values()]
            free = [base for base in side.bases_from[start] if not is_near(base, known, 5)][:3]
            route = [*free[self._trips % 3 :][:1], natural, main]
        for number, place in enumerate(route):
            side.order(unit, "MOVE_MOVE", place, queue=number > 0)

    def _steer(self, unit: SimUnit) -> None:
        side = self._side
        hunted = unit.hurt_at > side.world.loop - loops(1) or (
            self._trips == 1 and any(u.distance(unit) < TOO_CLOSE for u in self._intel.fighters)
        )
        known = side.player.remembered.values()
        expanded = any(each.pos == side.natural_of(side.enemy_start) for each in known)
        watching = self._keen and side.world.loop < WATCHES_UNTIL and not expanded
        if not unit.alive or (hunted and self._keen) or not (unit.orders or watching):
            side.busy.discard(unit)
            side.order(unit, "MOVE_MOVE", side.player.start)
            self._unit = None
        elif self._bound_for != side.enemy_start:
            self._set_out(unit)

    def _post_overlord(self) -> None:
        """Below its ramp, where Cannons are rushed, and then over the way to its natural."""
        side = self._side
        start = side.player.start
        places = (
            start.towards(side.enemy_start, 24),
            side.natural_of(start).towards(side.enemy_start, 14),
        )
        side.order(side.units["OVERLORD"][self._lookouts], "MOVE_MOVE", places[self._lookouts])
        self._lookouts += 1

    def _scan(self) -> None:
        """Where an army waits: before its natural."""
        side = self._side
        orbital = next((u for u in side.units["ORBITALCOMMAND"] if u.energy >= 50), None)
        if orbital and not self._intel.fighters:
            place = side.natural_of(side.enemy_start).towards(side.player.start, 6)
            side.order(orbital, "SCANNERSWEEP_SCAN", place)
            self._scan_due = side.world.loop + SCAN_EVERY
