"""One attack: it marches as a body, picks a base, and breaks off a fight that it would lose."""

from math import sqrt
from random import Random
from statistics import median

from protocol.catalogue import Category
from protocol.clock import loops
from protocol.geometry import Point
from protocol.odds import odds
from sc2sim.engine.entities import SimUnit
from sc2sim.opponents.intel import OpponentIntel, force_of
from sc2sim.opponents.marching import Marching, in_contact
from sc2sim.opponents.side import Side

BATTLE_RADIUS = 20
BODY_RADIUS = 7
CONTACT = 13
LONGEST_WAIT = loops(8)
# The least odds at which it begins a fight, and goes on with one that has begun.
TO_BEGIN, TO_GO_ON = 0.95, 0.65
TRANSIENT = Category.TRANSIENT


class Attack:
    def __init__(
        self, side: Side, intel: OpponentIntel, marching: Marching, force: list[SimUnit]
    ) -> None:
        self._side, self._intel, self._marching = side, intel, marching
        self.force = force
        self.began = self._marched_at = side.world.loop
        self.body = force[0].pos
        self.foes: list[SimUnit] = []
        self._objective: Point | None = None

    def choose_objective(self, random: Random) -> None:
        """One of the two nearest of the enemy's known expansions."""
        side = self._side
        halls = [
            memory.pos
            for memory in side.player.remembered.values()
            if memory.kind.category is Category.TOWNHALL and memory.pos != side.enemy_start
        ]
        walks = side.bases_from[side.player.start]
        nearest = sorted((hall for hall in halls if hall in walks), key=walks.__getitem__)[:2]
        self._objective = random.choice(nearest) if nearest else None

    def muster(self, troops: list[SimUnit]) -> list[SimUnit]:
        """Drop the dead and take in those that have caught up. Returns the others."""
        fit = set(troops)
        force = self.force = [unit for unit in self.force if unit in fit]
        if not force:
            return troops
        middle = Point(median([u.x for u in force]), median([u.y for u in force]))
        walkers = [unit for unit in force if not unit.kind.flying]
        self.body = min(walkers or force, key=lambda unit: unit.distance(middle)).pos
        out = set(force)
        reserve: list[SimUnit] = []
        for unit in troops:
            if unit not in out:
                (force if unit.distance(self.body) < BATTLE_RADIUS else reserve).append(unit)
        near = [u for u in self._intel.fighters if u.distance(self.body) < 2 * BATTLE_RADIUS]
        some = force[:: 1 + len(force) // 12]
        self.foes = [foe for foe in near if any(foe.distance(unit) < CONTACT for unit in some)]
        return reserve

    def would_lose(self, boldness: float) -> bool:
        lurking = [place for place in self._intel.lurking if place.distance(self.body) < CONTACT]
        place = min([foe.pos for foe in self.foes] + lurking, key=self.body.distance, default=None)
        if place is None:
            return False
        begun = in_contact(self.force, self._side.world.loop)
        ours = [unit for unit in self.force if unit.distance(place) < BATTLE_RADIUS + 8]
        if 2 * len(ours) < len(self.force):  # Only stragglers have met them.
            ours = self.force
        chances = odds(force_of(ours), self._intel.force_near(place, BATTLE_RADIUS))
        return boldness * chances < (TO_GO_ON if begun else TO_BEGIN)

    def target(self) -> Point | None:
        side, body = self._side, self.body
        shoots_up = any(unit.stats.air for unit in self.force)
        if foes := [foe for foe in self.foes if shoots_up or not foe.kind.flying]:
            return min(foes, key=lambda foe: foe.distance(body)).pos
        known = [m for m in side.player.remembered.values() if m.kind.category is not TRANSIENT]
        halls = [memory.pos for memory in known if memory.kind.category is Category.TOWNHALL]
        if self._objective in halls:
            return self._objective
        lifted = [u.pos for u in side.player.in_sight if u.kind.footprint and u.kind.flying]
        places = halls or [memory.pos for memory in known] + lifted * shoots_up
        return min(places, key=body.distance, default=None)

    def march(self, target: Point) -> None:
        """The quick wait for the slow, though never for long."""
        loop, force, body = self._side.world.loop, self.force, self.body
        radius = BODY_RADIUS + sqrt(len(force)) / 2
        strays = sum(unit.distance(body) > radius for unit in force)
        if self.foes or 4 * strays < len(force) or loop > self._marched_at + 2 * LONGEST_WAIT:
            self._marched_at = loop
        waiting = 0 < loop - self._marched_at < LONGEST_WAIT
        lead = body.distance(target) - radius / 2
        closing: list[SimUnit] = []
        going: list[SimUnit] = []
        for unit in force:
            apart = unit.distance(body)
            ahead = not self.foes and apart > radius / 2 and unit.distance(target) < lead
            unarmed = not unit.stats.reach and apart > 3
            (closing if waiting or ahead or unarmed else going).append(unit)
        self._marching.advance(closing, body)
        self._marching.advance(going, target)
