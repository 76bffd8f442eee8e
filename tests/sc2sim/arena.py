"""A small flat map with one base a side, on which a test sets up its own scene."""

from functools import cache

import numpy as np
import pytest

from protocol.catalogue import DEFAULT_PATCH, UNITS, Race
from protocol.clock import loops
from protocol.geometry import Point
from sc2sim.abilities import command
from sc2sim.engine.orders import RefusalError
from sc2sim.engine.placement import snap
from sc2sim.engine.step import settle
from sc2sim.game import LONG_AGO, Game
from sc2sim.maps.generated import Base, resources_of
from sc2sim.maps.layout import Area, Layout

SIZE = 96
HOME, AWAY, FIELD = Point(16.5, 16.5), Point(79.5, 79.5), Point(48.5, 40.5)
# A plateau with no ramp, and a yard whose one gate is three cells wide.
PLATEAU, YARD, GATE = Point(12.5, 78.5), Point(80.5, 12.5), Point(69.5, 12.5)


@cache
def layout():
    walkable = np.ones((SIZE, SIZE), bool)
    heights = np.full((SIZE, SIZE), 191, np.uint8)
    walkable[68:, :22], heights[69:, :21] = False, 207
    walkable[70:, :20] = True
    walkable[:24, 68:71] = walkable[22:24, 68:] = False
    walkable[11:14, 68:71] = True
    bases = (Base(HOME, (-1, -1)), Base(AWAY, (1, 1)))
    fixtures = tuple(fixture for base in bases for fixture in resources_of(base))
    area = Area(1, 1, SIZE - 1, SIZE - 1)
    return Layout("Arena", walkable, walkable, heights, area, (HOME, AWAY), (HOME, AWAY), fixtures)


def at(dx, dy=0, origin=FIELD):
    return Point(origin.x + dx, origin.y + dy)


class Arena:
    def __init__(self, race, workers=12, mining=False, patch=DEFAULT_PATCH):
        self.game = Game(layout(), (Race(race), Race.TERRAN), workers=workers, patch=patch)
        self.world = self.game.world
        self.us, self.them = self.world.players
        self.hall = self.us.halls[0]
        for player in self.world.players:
            for worker in self.find("PROBE", "SCV", "DRONE", player=player):
                if player is self.them or not mining:
                    self.world.remove(worker)
        if not mining:
            self.us.minerals = self.us.gas = 10_000

    def add(self, kind, pos=FIELD, player=None):
        kind = UNITS[kind]
        unit = self.world.spawn(kind, player or self.us, snap(kind, pos) if kind.footprint else pos)
        unit.born = LONG_AGO
        settle(self.world)
        return unit

    def enemy(self, kind, pos=FIELD):
        return self.add(kind, pos, self.them)

    def order(self, unit, ability, target=None, queue=False):
        command(self.world, unit, ability, target, queue=queue)

    def refusal(self, unit, ability, target=None):
        with pytest.raises(RefusalError) as refused:
            self.order(unit, ability, target)
        return str(refused.value)

    def run(self, seconds):
        self.game.run(loops(seconds))

    def seconds_until(self, condition, limit=120, step=2):
        start = self.world.loop
        while not condition():
            assert self.world.loop - start < loops(limit), "it never happened"
            self.game.run(step)
        return (self.world.loop - start) / 22.4

    def find(self, *kinds, player=None):
        return [unit for unit in (player or self.us).units.values() if unit.kind.name in kinds]

    def geyser(self):
        return min(self.world.geysers, key=self.hall.distance)

    def field(self):
        return min(self.world.minerals, key=self.hall.distance)


def life(unit):
    return unit.health + unit.shields
