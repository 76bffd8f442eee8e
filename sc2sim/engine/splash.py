"""Who else is hit, for each shape of splash."""

from collections.abc import Iterator
from math import asin, atan2, hypot

from sc2sim.engine.entities import SimUnit
from sc2sim.engine.weapons import Bounces, Burst, Cone, Line, Rings, Spines, Splash, Sweep
from sc2sim.engine.world import World

Caught = list[tuple[SimUnit, float]]  # With the share of the damage that each takes.


def caught_in(world: World, splash: Splash, attacker: SimUnit, target: SimUnit) -> Caught:
    """Any part of a body in the shape counts. The target itself is left out."""
    match splash:
        case Rings(rings, hurts_friends):
            around = _beside(world, target, rings[-1][0], attacker, target, friends=hurts_friends)
            return [
                (unit, share)
                for unit in around
                if (share := ring_share(rings, unit.distance(target) - unit.kind.radius))
            ]
        case Burst(radius):
            return [(unit, 1) for unit in _beside(world, attacker, radius, attacker, target)]
        case Line(length, half_width):
            return [
                (unit, 1)
                for unit, along, aside in _offsets(world, attacker, length, attacker, target)
                if along > 0 and aside <= half_width + unit.kind.radius
            ]
        case Sweep(half_length, half_width):
            return [
                (unit, 1)
                for unit, along, _ in _offsets(world, target, half_length, attacker, target)
                if abs(along) <= half_width + unit.kind.radius
            ]
        case Cone(radius, half_angle, share):
            reach = attacker.extent + radius
            return [
                (unit, share)
                for unit, along, aside in _offsets(world, attacker, reach, attacker, target)
                if atan2(aside, along) <= half_angle + _half_angle(unit, hypot(along, aside))
            ]
        case Spines():  # Each strikes when it rises.
            return []
        case Bounces():
            return _bounces(world, splash, attacker, target)


def _beside(
    world: World,
    centre: SimUnit,
    radius: float,
    attacker: SimUnit,
    target: SimUnit,
    *,
    friends: bool = False,
) -> list[SimUnit]:
    """Those on the target's layer, ground or air."""
    flying = target.kind.flying
    return [
        unit
        for unit in world.near(centre.x, centre.y, radius)
        if (friends or unit.player is not attacker.player)
        and unit.kind.flying is flying
        and unit is not target
        and unit is not attacker
    ]


def _offsets(
    world: World, centre: SimUnit, radius: float, attacker: SimUnit, target: SimUnit
) -> Iterator[tuple[SimUnit, float, float]]:
    """How far each enemy is from the centre: along the line of the shot, and to one side."""
    length = attacker.distance(target) or 1
    ax, ay = (target.x - attacker.x) / length, (target.y - attacker.y) / length
    for unit in _beside(world, centre, radius, attacker, target):
        dx, dy = unit.x - centre.x, unit.y - centre.y
        yield unit, dx * ax + dy * ay, abs(dx * ay - dy * ax)


def ring_share(rings: tuple[tuple[float, float], ...], distance: float) -> float:
    return next((share for radius, share in rings if distance <= radius), 0)


def _half_angle(unit: SimUnit, distance: float) -> float:
    """How wide it looks from that far off."""
    return asin(unit.kind.radius / max(distance, unit.kind.radius))


def _bounces(world: World, splash: Bounces, attacker: SimUnit, target: SimUnit) -> Caught:
    caught: Caught = []
    hit = [target]
    for share in splash.shares:
        last = hit[-1]
        others = [
            unit
            for unit in world.near(last.x, last.y, splash.reach)
            if unit.player is not attacker.player and unit.exposed and unit not in hit
        ]
        if not others:
            break
        hit.append(min(others, key=last.distance))
        caught.append((hit[-1], share))
    return caught
