"""Choosing a target, closing with it and firing."""

from math import atan2, hypot, pi, tau

import numpy as np
from scipy.spatial import KDTree

from protocol.catalogue import Category
from protocol.clock import TICK_LOOPS, loops
from sc2sim.engine.damage import strike
from sc2sim.engine.entities import NEUTRAL, SimPlayer, SimUnit
from sc2sim.engine.movement import travel
from sc2sim.engine.stats import MELEE_RANGE, WeaponStats
from sc2sim.engine.world import World

SCAN_RANGE = 5  # The least distance at which a unit notices a target.
LEASH = 9  # How far beyond its range it follows one of its own choosing.
FURTHEST_TARGET = 18
TARGETS_KEPT = 4
# Targets are searched for in three dimensions, with those that matter less set deeper down.
UNARMED_DEPTH, WORKER_DEPTH, STRUCTURE_DEPTH, LARVA_DEPTH = 2.0, 3.0, 9.0, 11.0
SURROUND = 0.7  # The share of a target's edge that melee attackers manage to use.
CHARGE_RANGE, CHARGE_LOOPS, CHARGE_COOLDOWN = 4, loops(2.5), loops(7)
BUNKER_RANGE = 1
CROWDED_RANK = 4  # How much further a melee unit goes for a target that it can get at.
NEARLY_DEAD = 15  # With this little health, a target's attackers look out for their next.
TOLERANCE = 1e-3


def find_targets(world: World, player: SimPlayer) -> None:
    """Give each armed unit that needs a target its few best, from one search for them all."""
    targets = [unit for unit in player.in_sight if unit.exposed and unit.alive]
    if not targets:
        return
    seekers = [unit for unit in player.units.values() if unit.stats.reach and _seeks(world, unit)]
    ground = [unit for unit in targets if not unit.kind.flying]
    air = [unit for unit in targets if unit.kind.flying or unit.kind.tall]
    _search([unit for unit in seekers if unit.stats.ground], ground)
    _search([unit for unit in seekers if unit.stats.air], air)


def skirmish(world: World, unit: SimUnit, dt: float, *, chase: bool) -> bool:
    """Fight whatever is at hand. Returns whether there was anything."""
    best_targets, unit.best_targets = unit.best_targets, None
    if best_targets is None and unit.engaged is None:
        return False
    if best_targets is None and unit.settled_at == world.slices and (target := unit.engaged):
        arms = unit.weapon_stats_against(target)
        if arms and target.health > 0 and not arms.min_range and _armed(unit):
            _fire(world, unit, arms, target, dt)
            return True
    chase = chase and unit.stats.speed > 0
    target = unit.engaged = _choose(world, unit, best_targets or [], chase)
    if target is not None:
        engage(world, unit, target, dt, chase=chase)
    return target is not None


def engage(world: World, unit: SimUnit, target: SimUnit, dt: float, *, chase: bool = True) -> None:
    arms = unit.weapon_stats_against(target)
    if arms is None or not _armed(unit):
        return
    beyond = _beyond_range(unit, arms, target)
    if beyond > TOLERANCE:
        if not chase:
            return
        _charge(world, unit, beyond)
        left = travel(world, unit, target, dt, unit.distance(target) - beyond)
        if left is None:
            return
        dt = left
        if _beyond_range(unit, arms, target) > 0.6:  # Something is in the way: hit that.
            walls = (u for u in world.near(unit.x, unit.y, 1.5) if u.rooted and u.exposed)
            wall = next((u for u in walls if u.player is not unit.player), None)
            if wall is None or unit.stats.ground is None:
                return
            target, arms = wall, unit.stats.ground
    if arms.min_range and unit.gap(target) < arms.min_range:
        return
    if arms.range > MELEE_RANGE or _squeeze_in(world, unit, target):
        _fire(world, unit, arms, target, dt)


def can_aim_at(unit: SimUnit, target: SimUnit) -> bool:
    if not target.alive or target.health <= 0 or target.inside:
        return False
    return target.exposed or target.player is unit.player or target.player.id == NEUTRAL


def _fire(world: World, unit: SimUnit, arms: WeaponStats, target: SimUnit, dt: float) -> None:
    moment = max(world.loop - dt, unit.fires_at)
    if moment >= world.loop:
        return
    stimmed = "STIMPACK" in unit.buffs or "STIMPACKMARAUDER" in unit.buffs
    while moment < world.loop and target.health > 0:
        strike(world, unit, arms, target)
        moment += arms.cooldown / (1.5 if stimmed else 1)
    unit.fires_at = moment
    unit.facing = atan2(target.y - unit.y, target.x - unit.x) % tau


def _choose(
    world: World, unit: SimUnit, best_targets: list[SimUnit], chase: bool
) -> SimUnit | None:
    current = unit.engaged
    if current is not None and not best_targets:
        best_targets = [current]
    elif current is not None and current not in best_targets:
        best_targets.append(current)
    best, least = None, 1e9
    for target in best_targets:
        arms = unit.weapon_stats_against(target)
        if arms is None or not can_aim_at(unit, target):
            continue
        beyond = _beyond_range(unit, arms, target)
        rank = _depth(target) - 0.5 * (target is current)
        if beyond > TOLERANCE:
            notices = SCAN_RANGE + 1 - arms.range if arms.range < SCAN_RANGE else 1
            if not chase or beyond > (LEASH if target is current else notices):
                continue
            rank += beyond
        elif arms.min_range and beyond + arms.range < arms.min_range:
            continue
        if arms.range <= MELEE_RANGE and world.surrounded.get(target, 0) >= SURROUND:
            rank += CROWDED_RANK
        if rank < least:
            best, least = target, rank
    return best


def _seeks(world: World, unit: SimUnit) -> bool:
    """One that is trading shots with a healthy target has no need to."""
    if unit.orders:
        if not unit.orders[0].ability.fights:
            return False
    elif unit.kind.category is Category.WORKER:
        return False
    target = unit.engaged
    if target is None or not (target.exposed and target.alive and target.stats.reach):
        return True
    arms = unit.weapon_stats_against(target)
    if arms is None or target.health <= NEARLY_DEAD or unit.gap(target) > arms.range + TOLERANCE:
        return True
    if arms.range > MELEE_RANGE:
        unit.settled_at = world.slices
        return False
    return unit.fires_at < world.loop - TICK_LOOPS  # It has been crowded out.


def _search(seekers: list[SimUnit], targets: list[SimUnit]) -> None:
    if not seekers or not targets:
        return
    tree = KDTree([(unit.x, unit.y, _depth(unit)) for unit in targets], balanced_tree=False)
    places = np.array([(unit.x, unit.y, 0.0) for unit in seekers])
    _, found = tree.query(places, k=TARGETS_KEPT, distance_upper_bound=FURTHEST_TARGET)
    count = len(targets)
    for unit, indices in zip(seekers, found.tolist(), strict=True):
        if indices[0] < count:
            nearby = [targets[index] for index in indices if index < count]
            unit.best_targets = unit.best_targets + nearby if unit.best_targets else nearby


def _depth(target: SimUnit) -> float:
    kind = target.kind
    if target.stats.reach and target.progress >= 1:
        return WORKER_DEPTH if kind.category is Category.WORKER else 0.0
    if kind.category is Category.TRANSIENT:
        return LARVA_DEPTH
    return STRUCTURE_DEPTH if kind.footprint and not target.passengers else UNARMED_DEPTH


def _armed(unit: SimUnit) -> bool:
    return unit.powered and (unit.kind.name != "ORACLE" or "ORACLEWEAPON" in unit.buffs)


def _beyond_range(unit: SimUnit, arms: WeaponStats, target: SimUnit) -> float:
    if bunker := unit.inside:
        return bunker.gap(target) - arms.range - BUNKER_RANGE
    return hypot(unit.x - target.x, unit.y - target.y) - unit.extent - target.extent - arms.range


def _squeeze_in(world: World, unit: SimUnit, target: SimUnit) -> bool:
    taken = world.surrounded.get(target, 0)
    world.surrounded[target] = taken + unit.extent / (pi * (unit.extent + target.extent))
    return taken < SURROUND


def _charge(world: World, unit: SimUnit, beyond: float) -> None:
    if (
        unit.kind.name == "ZEALOT"
        and beyond <= CHARGE_RANGE
        and unit.cooldowns.get("CHARGE", 0) <= world.loop
        and "CHARGE" in unit.player.upgrades
    ):
        unit.buffs["CHARGING"] = world.loop + CHARGE_LOOPS
        unit.cooldowns["CHARGE"] = world.loop + CHARGE_COOLDOWN
