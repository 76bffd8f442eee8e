"""An attack-move with a hand on it: it picks its targets, and moves between shots."""

from math import hypot

from sc2sim.abilities.moving import Attack
from sc2sim.engine.combat import engage, next_shot
from sc2sim.engine.entities import SimOrder, SimUnit
from sc2sim.engine.movement import speed_of, travel, walk
from sc2sim.engine.targeting import choose_target, shortfall
from sc2sim.engine.weapons import MELEE_RANGE
from sc2sim.engine.world import World
from sc2sim.handling.habits import Habits

JOINS_FROM = 9  # How far beyond its range it goes for an armed enemy.
TURNING_BACK = 3  # The loops that it needs to face its target again.
WARINESS = 2.5  # How far beyond a shorter weapon's range it starts to step back.
PRESSING = 0.1  # The share of its range by which it closes in on any other.
DETOUR = 3
LEAST_STEP = 1.5  # In loops.


class Fight(Attack):
    """It acts within a slice, as a player's hand does, by the moves and shots of any order."""

    def __init__(self, habits: Habits) -> None:
        super().__init__("ATTACK_ATTACK")
        self._habits = habits

    def run(self, world: World, unit: SimUnit, order: SimOrder, dt: float) -> float | None:
        if not (unit.nearby and unit.stats.speed):
            return super().run(world, unit, order, dt)
        moment = next_shot(world, unit, dt)
        target = choose_target(unit, moment, chase=True)
        nearest = unit.nearby[0]
        if target is None:
            unit.engaged = None
            if nearest.stats.depth or shortfall(unit, nearest, moment) > JOINS_FROM:
                return super().run(world, unit, order, dt)
            target = nearest
        if unit.stats.reach > MELEE_RANGE and not unit.strikes_at:
            spare = min(dt, moment - (world.loop - dt) - TURNING_BACK * unit.stats.turns)
            if spare > LEAST_STEP:
                dt -= self._footwork(world, unit, nearest, target, spare)
            if moment < world.loop and world.random.random() < self._habits.focus:
                target = _worthiest(unit, target, moment)
        elif unit.kind.name == "BANELING":
            target = _softest(unit, target, moment)
        unit.engaged = target
        if dt > 0:
            engage(world, unit, target, dt)
        return None

    def _footwork(
        self, world: World, unit: SimUnit, nearest: SimUnit, target: SimUnit, spare: float
    ) -> float:
        """Back from a shorter weapon, or else in, to make room behind. Returns the time taken."""
        ours, theirs = unit.weapon_stats_against(nearest), nearest.weapon_stats_against(unit)
        if ours and theirs and theirs.range < ours.range:
            gap = unit.gap(nearest)
            room = min(ours.range, theirs.range + WARINESS) - gap
            closing = nearest.stats.speed * spare * (gap > theirs.range)
            if room + closing > 0 and world.random.random() < self._habits.kiting:
                return step_back(world, unit, nearest, room + closing, spare)
        elif arms := unit.weapon_stats_against(target):
            within = arms.range * (1 - PRESSING) + unit.extent + target.extent
            if unit.distance(target) > within + 0.3:
                return spare - (travel(world, unit, target, spare, within) or 0)
        return 0


def step_back(world: World, unit: SimUnit, foe: SimUnit, distance: float, dt: float) -> float:
    """Returns the time taken. Its friends step back with it, so they are not in its way."""
    speed = speed_of(world, unit)
    share = min(distance, speed * dt) / (hypot(unit.x - foe.x, unit.y - foe.y) or 1)
    x, y = world.ground.clamp(unit.x + (unit.x - foe.x) * share, unit.y + (unit.y - foe.y) * share)
    if not speed or not (unit.kind.flying or world.ground.clear(unit.x, unit.y, x, y)):
        return 0
    unit.route = None
    return dt - (walk(world, unit, x, y, 0, speed, dt, friends_block=False) or 0)


def _softest(unit: SimUnit, target: SimUnit, moment: float) -> SimUnit:
    """It has one attack, and goes a little out of its way for what that does the most to."""
    arms = unit.stats.ground
    close = [each for each in unit.nearby if shortfall(unit, each, moment) < DETOUR]
    return max((target, *close), key=lambda each: arms.damage_to(each.kind)) if arms else target


def _worthiest(unit: SimUnit, target: SimUnit, moment: float) -> SimUnit:
    """Of those in range, the one of whose price a volley takes the most."""
    most = 0.0
    for other in (target, *unit.nearby):
        arms = unit.weapon_stats_against(other)
        if arms and other.health > 0 and not shortfall(unit, other, moment):
            volley = (arms.damage_to(other.kind) - other.stats.armor) * arms.attacks
            worth = other.kind.value * min(1, volley / (other.health + other.shields))
            if worth > most and other.stats.depth <= target.stats.depth + 2:
                target, most = other, worth
    return target
