"""Raids on the enemy's workers by a few quick units, which leave when they are outmatched."""

from random import Random

from protocol.catalogue import Category
from protocol.clock import loops
from protocol.geometry import Point, centre
from protocol.odds import odds
from sc2sim.engine.entities import SimUnit
from sc2sim.handling.handler import life_share
from sc2sim.opponents.intel import OpponentIntel, force_of
from sc2sim.opponents.side import Side

# The fewest and the most that go. The first kind of which it has enough is taken.
RAIDERS = {
    "MUTALISK": (4, 12),
    "BANSHEE": (1, 3),
    "ORACLE": (1, 2),
    "DARKTEMPLAR": (2, 3),
    "HELLION": (3, 4),
    "ZERGLING": (10, 16),
    "ZEALOT": (4, 4),
    "MARINE": (8, 8),
}
SWITCHES = {"BANSHEE": "BEHAVIOR_CLOAKON_BANSHEE", "ORACLE": "BEHAVIOR_PULSARBEAMON"}
SPARED_FROM = 4500  # The price of an army that can spare some of its line for a raid.
OF_THE_LINE = ("ZERGLING", "ZEALOT", "MARINE")
BETWEEN_RAIDS_S = (30, 80)
LONGEST = loops(100)
ARRIVED, HUNTS_WITHIN, DANGER_RADIUS = 5, 10, 12
WORTH_STAYING = 1.1  # The odds against the defenders.
TOO_HURT = 0.45


class Harassment:
    def __init__(self, side: Side, intel: OpponentIntel, random: Random) -> None:
        self._side, self._intel, self._random = side, intel, random
        self._party: list[SimUnit] = []
        self._route: list[Point] = []
        self._due = self._began = 0

    def run(self, *, may_begin: bool) -> None:
        loop = self._side.world.loop
        if self._party:
            self._party = [unit for unit in self._party if unit.alive]
            if not (self._party and loop < self._began + LONGEST and self._steer()):
                self._disband()
        elif may_begin and loop >= self._due:
            self._due, self._began = loop + loops(5), loop
            self._set_out()

    def _set_out(self) -> None:
        side = self._side
        for name, (fewest, most) in RAIDERS.items():
            if name in OF_THE_LINE and side.army_value < max(SPARED_FROM, self._intel.army_value):
                return
            fit = [u for u in side.units[name] if _is_fit(u) and u not in side.busy]
            if len(fit) >= fewest and (route := self._way_in(flying=fit[0].kind.flying)):
                self._party, self._route = fit[:most], route
                side.busy.update(self._party)
                return

    def _way_in(self, *, flying: bool) -> list[Point]:
        """Round the side of the map, to the workers of a base. Walkers take the most outlying."""
        side, world = self._side, self._side.world
        known = side.player.remembered.values()
        halls = [each.pos for each in known if each.kind.category is Category.TOWNHALL]
        bases = [*side.bases_from[side.enemy_start]]
        if flying:
            base = self._random.choice(halls or bases[:1])
        else:
            outlying = [base for base in bases[2:] if base in halls]
            if not (outlying := outlying or bases[2:4]):
                return []
            base = outlying[-1] if outlying[-1] in halls else self._random.choice(outlying)
        fields = [field.pos for field in world.minerals if field.distance(base) < 10]
        here, there = side.player.start, side.enemy_start
        corners = Point(here.x, there.y), Point(there.x, here.y)
        flank = centre((here, there)).towards(min(corners, key=base.distance), 40)
        flank = world.ground.nearest_open(*world.ground.clamp(*flank))
        return [flank, base.towards(centre(fields), 4)] if fields else []

    def _steer(self) -> bool:
        """Returns whether the raid goes on."""
        side, party = self._side, self._party
        middle = centre(unit.pos for unit in party)
        defenders = self._intel.force_near(middle, DANGER_RADIUS)
        hurt = sum(map(life_share, party)) < TOO_HURT * len(party)
        unseen = all(unit.cloaked and unit.hurt_at < side.world.loop - loops(3) for unit in party)
        if hurt or not (unseen or odds(force_of(party), defenders) > WORTH_STAYING):
            return False
        near = [u for u in side.player.in_sight if u.exposed and u.distance(middle) < HUNTS_WITHIN]
        workers = [unit for unit in near if unit.kind.category is Category.WORKER]
        there = middle.distance(self._route[0]) < ARRIVED
        if there and len(self._route) > 1:
            del self._route[0]
        elif there and not (near and (workers or not party[0].kind.flying)):
            return False
        for unit in party:
            if workers:
                if unit.kind.name in SWITCHES:
                    side.order(unit, SWITCHES[unit.kind.name])
                if not (unit.engaged and unit.engaged.alive and unit.engaged in workers):
                    side.order(unit, "ATTACK_ATTACK", min(workers, key=unit.distance))
            elif not unit.engaged:
                side.send(unit, self._route[0], fighting=there)
        return True

    def _disband(self) -> None:
        """They are on their way home before the army takes them back."""
        side = self._side
        for unit in self._party:
            side.order(unit, "MOVE_MOVE", unit.pos.towards(side.player.start, 20))
            side.order(unit, "MOVE_MOVE", unit.pos.towards(side.player.start, 22), queue=True)
            if unit.kind.name in SWITCHES:
                side.order(unit, SWITCHES[unit.kind.name].replace("ON", "OFF"), queue=True)
        side.busy.difference_update(self._party)
        self._party = []
        self._due = side.world.loop + loops(self._random.uniform(*BETWEEN_RAIDS_S))


def _is_fit(unit: SimUnit) -> bool:
    charged = unit.energy >= 50 or not unit.kind.energy
    return unit.ready and charged and not unit.inside and life_share(unit) > 0.7
