"""Which enemies a unit has about it, and which of them it shoots at if left to itself."""

from collections.abc import Sequence
from math import hypot

import numpy as np
from scipy.spatial import cKDTree

from protocol.catalogue import UNITS
from sc2sim.engine.entities import NEUTRAL, SimPlayer, SimUnit
from sc2sim.engine.weapons import WeaponStats

SCAN_RANGE = 5  # The least distance at which a unit notices a target.
LEASH = 9  # How far beyond its range it follows one of its own choosing.
FURTHEST_TARGET = 18
TARGETS_KEPT = 5
GROUND, AIR = 100, 200  # The layers for weapons that hit only those.
BUNKER_RANGE = 1
LIBERATOR_ZONE = 5
STICKINESS = 0.5  # How much further it goes for the target that it has.
TOLERANCE = 1e-3
# They are shot at only by order.
DISGUISED = frozenset(name for name, kind in UNITS.items() if kind.base == "CHANGELING" != name)


def find_targets(player: SimPlayer) -> None:
    """Give each unit that looks for a fight the few enemies nearest it, from one search for all."""
    for unit in player.fighting:
        unit.nearby = ()
    player.fighting = []
    targets = [
        unit
        for unit in player.in_sight
        if unit.exposed and unit.alive and not unit.invulnerable and unit.kind.name not in DISGUISED
    ]
    if not targets:
        return
    xs, ys = [unit.x for unit in targets], [unit.y for unit in targets]
    left, right = min(xs) - FURTHEST_TARGET, max(xs) + FURTHEST_TARGET
    bottom, top = min(ys) - FURTHEST_TARGET, max(ys) + FURTHEST_TARGET
    seekers = [
        unit
        for unit in player.units.values()
        if unit.stats.reach
        and left < unit.x < right
        and bottom < unit.y < top
        and (unit.orders[0].ability.fights if unit.orders else unit.stats.fights_unbidden)
    ]
    for unit, found in zip(seekers, nearest(seekers, targets, TARGETS_KEPT), strict=True):
        if found:
            unit.nearby = found
            player.fighting.append(unit)


def nearest(
    seekers: Sequence[SimUnit], targets: Sequence[SimUnit], count: int, *, armed: bool = True
) -> list[list[SimUnit]]:
    """For each seeker, the best targets within `FURTHEST_TARGET`, best first.

    It is one search, in three dimensions. The targets that matter less are set deeper down. For
    `armed` seekers there is a layer for each kind of weapon, far apart, holding what it can hit.
    """
    if not seekers or not targets:
        return [[] for _ in seekers]
    depths = [unit.stats.depth for unit in targets]
    layers = [0] * len(seekers)
    if armed:
        air = [unit for unit in targets if unit.kind.flying or unit.kind.tall]
        layers = [
            AIR if not u.stats.ground else GROUND * bool(air and not u.stats.air) for u in seekers
        ]
        ground = [unit for unit in targets if not unit.kind.flying] if air else []
        depths += [GROUND + u.stats.depth for u in ground] + [AIR + u.stats.depth for u in air]
        targets = [*targets, *ground, *air]
    places = [unit.zone or unit for unit in seekers]
    here = np.array([[each.x for each in places], [each.y for each in places], layers])
    there = np.array([[unit.x for unit in targets], [unit.y for unit in targets], depths])
    tree = cKDTree(there.T, balanced_tree=False, compact_nodes=False)
    _, found = tree.query(here.T, k=range(1, count + 1), distance_upper_bound=FURTHEST_TARGET)
    missing = len(targets)
    return [
        [targets[index] for index in row if index != missing] if row[0] != missing else []
        for row in found.tolist()
    ]


def choose_target(unit: SimUnit, moment: float, *, chase: bool) -> SimUnit | None:
    """It keeps an armed target that is in range. `moment` is when it could next fire."""
    current, candidates = unit.engaged, unit.nearby
    if current is not None:
        if not current.stats.depth and shortfall(unit, current, moment) <= TOLERANCE:
            return current
        candidates = (current, *candidates)
    reach = unit.stats.reach
    notices = (max(SCAN_RANGE - reach, 0) + 1) * chase + TOLERANCE
    best, least = None, 1e9
    for target in candidates:
        beyond = shortfall(unit, target, moment)
        if beyond <= notices or (chase and target is current and beyond <= LEASH):
            rank = target.stats.depth + beyond - STICKINESS * (target is current)
            if rank < least:
                best, least = target, rank
    return best


def shortfall(unit: SimUnit, target: SimUnit, moment: float) -> float:
    """How far the unit must go to shoot the target at that moment: 0, or more, or out of reach."""
    if target.dies_at <= moment or not target.exposed or target.inside or target.invulnerable:
        return 1e9
    arms = unit.weapon_stats_against(target)
    if arms is None:
        return 1e9
    beyond = beyond_range(unit, arms, target)
    if beyond > 0:
        return beyond
    return 1e9 if arms.min_range and beyond + arms.range < arms.min_range else 0


def beyond_range(unit: SimUnit, arms: WeaponStats, target: SimUnit) -> float:
    if unit.inside:
        return unit.inside.gap(target) - arms.range - BUNKER_RANGE
    if unit.zone:
        return 1e9 if target.rooted else target.distance(unit.zone) - LIBERATOR_ZONE
    reach = 0.1 if unit.buffs and "BLINDINGCLOUD" in unit.buffs else arms.range
    return hypot(unit.x - target.x, unit.y - target.y) - unit.extent - target.extent - reach


def can_aim_at(unit: SimUnit, target: SimUnit) -> bool:
    if not target.alive or target.health <= 0 or target.inside or target.invulnerable:
        return False
    return target.exposed or target.player is unit.player or target.player.id == NEUTRAL
