"""Attacking: closing with a target, turning to it, winding up and firing."""

from math import atan2, pi, tau

from protocol.clock import loops
from sc2sim.engine.buffs import DISABLING, HOLDING_FIRE
from sc2sim.engine.entities import SimUnit
from sc2sim.engine.movement import travel
from sc2sim.engine.shots import launch
from sc2sim.engine.targeting import TOLERANCE, beyond_range, choose_target
from sc2sim.engine.weapons import TURN_RATE, WeaponStats
from sc2sim.engine.world import World

CHARGE_RANGE, CHARGE_LOOPS, CHARGE_COOLDOWN = 4, loops(2.5), loops(7)
RANGE_SLOP = 1  # An attack that has begun still lands on a target this far out of range.
STIM_RATE = 1.5
TIME_WARP_RATE = 0.5


def skirmish(world: World, unit: SimUnit, dt: float, *, chase: bool) -> bool:
    """Fight whatever is at hand. Returns whether there was anything."""
    if not unit.nearby and unit.engaged is None:
        return False
    if unit.buffs and not HOLDING_FIRE.isdisjoint(unit.buffs):
        unit.engaged = None
        return False
    chase = chase and unit.stats.speed > 0
    target = unit.engaged = choose_target(unit, next_shot(world, unit, dt), chase=chase)
    if target is None:
        return False
    engage(world, unit, target, dt, chase=chase)
    return True


def next_shot(world: World, unit: SimUnit, dt: float) -> float:
    """The earliest that it can begin an attack, with `dt` of the slice left."""
    now = world.loop - dt
    return unit.fires_at if unit.fires_at > now else now


def engage(world: World, unit: SimUnit, target: SimUnit, dt: float, *, chase: bool = True) -> None:
    arms = unit.weapon_stats_against(target)
    if arms is None or not is_armed(unit):
        return
    if unit.strikes_at < world.loop - dt:  # It was begun on something that has since gone.
        unit.strikes_at = 0
    beyond = beyond_range(unit, arms, target)
    if beyond > (RANGE_SLOP if unit.strikes_at else TOLERANCE):
        if not chase:
            return
        _charge(world, unit, beyond)
        left = travel(world, unit, target, dt, unit.distance(target) - beyond)
        if left is None:
            return
        dt = left
        if beyond_range(unit, arms, target) > 0.6:  # Something is in the way: hit that.
            walls = (u for u in world.near(unit.x, unit.y, 1.5) if u.rooted and u.exposed)
            wall = next((u for u in walls if u.player is not unit.player), None)
            if wall is None or unit.stats.ground is None:
                return
            target, arms = wall, unit.stats.ground
    if not (arms.min_range and unit.gap(target) < arms.min_range):
        world.stand_firm(unit)
        _fire(world, unit, arms, target, world.loop - dt)


def is_armed(unit: SimUnit) -> bool:
    if unit.buffs and not DISABLING.isdisjoint(unit.buffs):
        return False
    return unit.powered and (unit.kind.name != "ORACLE" or "ORACLEWEAPON" in unit.buffs)


def is_stimmed(unit: SimUnit) -> bool:
    return "STIMPACK" in unit.buffs or "STIMPACKMARAUDER" in unit.buffs


def _fire(world: World, unit: SimUnit, arms: WeaponStats, target: SimUnit, now: float) -> None:
    """Each attack that falls between `now` and the slice's end. Moving cancels a wind-up."""
    end = world.loop
    if unit.fires_at >= end:
        return
    facing = atan2(target.y - unit.y, target.x - unit.x) % tau
    turning = abs((facing - unit.facing + pi) % tau - pi) / TURN_RATE if unit.stats.turns else 0
    unit.facing = facing
    cooldown = arms.cooldown
    if unit.buffs:
        cooldown /= STIM_RATE if is_stimmed(unit) else 1
        cooldown /= TIME_WARP_RATE if "TEMPORALFIELD" in unit.buffs else 1
    moment = unit.strikes_at or max(now + turning, unit.fires_at) + arms.damage_point
    while moment < end:
        launch(world, unit, arms, target, moment)
        unit.fires_at = moment - arms.damage_point + cooldown
        moment += cooldown
        if unit.fires_at >= end or target.dies_at <= moment:
            unit.strikes_at = 0
            return
    unit.strikes_at = moment


def _charge(world: World, unit: SimUnit, beyond: float) -> None:
    if (
        unit.kind.name == "ZEALOT"
        and beyond <= CHARGE_RANGE
        and unit.cooldowns.get("CHARGE", 0) <= world.loop
        and "CHARGE" in unit.player.upgrades
        and "EFFECT_CHARGE" not in unit.toggled
    ):
        unit.buffs["CHARGING"] = world.loop + CHARGE_LOOPS
        unit.cooldowns["CHARGE"] = world.loop + CHARGE_COOLDOWN
