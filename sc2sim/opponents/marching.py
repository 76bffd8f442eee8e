"""Moving an army's units without getting in the way of those that are fighting."""

from math import sqrt

from protocol.clock import loops
from protocol.geometry import Point
from sc2sim.engine.entities import SimUnit
from sc2sim.engine.movement import speed_of
from sc2sim.handling import Handler
from sc2sim.opponents.side import Side

KEEPS_UP = 0.9


class Marching:
    def __init__(self, side: Side, handler: Handler) -> None:
        self._side, self._handler = side, handler
        self.withheld: set[SimUnit] = set()  # From any fight, until the next round of commands.

    def advance(self, units: list[SimUnit], place: Point, spread: float = 0) -> None:
        """They fight what they meet. Within `spread` of the place they stop, and dig in."""
        handler = self._handler
        for unit in units:
            if not (handler.engages(unit) or handler.occupies(unit)):
                self._move(unit, place, spread, fighting=True)

    def gather(self, units: list[SimUnit], place: Point) -> None:
        self.advance(units, place, _room_for(units))

    def fall_back(self, units: list[SimUnit], place: Point, foes: list[SimUnit]) -> None:
        """They fight once they are there, or sooner if they cannot get away."""
        spread = _room_for(units)
        for unit in units:
            there = unit.distance(place) < spread + 3
            at_bay = there and any(unit.gap(foe) < max(foe.stats.reach, 6) for foe in foes)
            if not (at_bay or self._is_caught(unit, foes)):
                self.withheld.add(unit)
                if not self._handler.occupies(unit):
                    self._move(unit, place, spread, fighting=False)

    def _is_caught(self, unit: SimUnit, foes: list[SimUnit]) -> bool:
        """Whether it is being shot by something as quick as itself, and can shoot back."""
        world = self._side.world
        if unit.hurt_at < world.loop - loops(2):
            return False
        speed = speed_of(world, unit)
        return any(
            unit.gap(foe) < max(unit.stats.reach, 2) + 1
            and unit.weapon_stats_against(foe)
            and foe.stats.speed > KEEPS_UP * speed
            for foe in foes
        )

    def _move(self, unit: SimUnit, place: Point, spread: float, *, fighting: bool) -> None:
        distance = unit.distance(place)
        if not unit.stats.speed or unit.burrowed:
            if distance >= spread + 4:
                self._handler.pack_up(unit)
        elif distance < spread:
            if unit.orders and not unit.engaged:
                self._side.order(unit, "STOP")
            self._handler.dig_in(unit, self._side.enemy_start)
        elif not (fighting and unit.engaged):
            self._side.send(unit, place, fighting=fighting)


def in_contact(units: list[SimUnit], loop: int, share: float = 0.25) -> bool:
    """Whether such a share of them are shooting or being shot."""
    since = loop - loops(2)
    return sum(u.hurt_at > since or u.fires_at > since for u in units) > share * len(units)


def _room_for(units: list[SimUnit]) -> float:
    return 2 + sqrt(len(units))
