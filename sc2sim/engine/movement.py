"""Walking and flying."""

from math import atan2, hypot, tau

from protocol.clock import loops
from protocol.geometry import Point
from sc2sim.engine.entities import SimUnit
from sc2sim.engine.orders import require
from sc2sim.engine.paths import Route
from sc2sim.engine.world import World

PACE = {
    "STIMPACK": 1.5,
    "STIMPACKMARAUDER": 1.5,
    "CHARGING": 2.2,
    "MEDIVACSPEEDBOOST": 1.7,
    "VOIDRAYSWARMDAMAGEBOOST": 0.75,
    "SLOW": 0.5,
    "FUNGALGROWTH": 0.25,
}
ARRIVED = 1e-6
GOAL_DRIFT = 0.5
STUCK_PAUSE = loops(1.5)  # Looking for a way that is not there is the dearest thing a unit does.


def speed_of(world: World, unit: SimUnit) -> float:
    stats = unit.stats
    speed = stats.speed
    if speed != stats.creep_speed and world.creep.cells[world.ground.cell(unit.x, unit.y)]:
        speed = stats.creep_speed
    for buff in unit.buffs:
        speed *= PACE.get(buff, 1)
    return speed


def glide(
    unit: SimUnit, x: float, y: float, within: float, speed: float, dt: float
) -> float | None:
    """Go straight, through anything. Returns the time left over on arriving."""
    dx, dy = x - unit.x, y - unit.y
    distance = hypot(dx, dy)
    gap = distance - within
    if gap <= ARRIVED:
        return dt
    stride = speed * dt
    share = (stride if stride < gap else gap) / distance
    unit.x += dx * share
    unit.y += dy * share
    unit.facing = atan2(dy, dx) % tau
    return None if stride < gap else dt - gap / speed


def travel(
    world: World, unit: SimUnit, goal: SimUnit | Point, dt: float, within: float = 0
) -> float | None:
    """Returns the time left over once the unit is there, or as near as it can get."""
    x, y, speed = goal.x, goal.y, speed_of(world, unit)
    if not speed or unit.inside:
        return dt
    if unit.kind.flying:
        return glide(unit, x, y, within, speed, dt)
    while hypot(x - unit.x, y - unit.y) > within + ARRIVED:
        route = _route(world, unit, x, y, within)
        if not route.points:
            break
        left = glide(unit, *route.points[-1], 0, speed, dt)
        if left is None:
            return None
        dt = left
        route.points.pop()
        if not route.points:
            unit.route = None
            if route.complete:
                break
    return dt


def approach(
    world: World, unit: SimUnit, target: SimUnit | Point, reach: float, dt: float
) -> float | None:
    """Come within `reach` of the target's edge, or give the order up."""
    within = reach + unit.extent + (target.extent if isinstance(target, SimUnit) else 0)
    left = travel(world, unit, target, dt, within)
    require(left is None or unit.distance(target) <= within + 1.5, "CouldntReachTarget")
    return left


def _route(world: World, unit: SimUnit, x: float, y: float, within: float) -> Route:
    route = unit.route
    if route is not None:
        drift = hypot(route.goal.x - x, route.goal.y - y)
        if not route.points:
            if world.loop - route.planned < STUCK_PAUSE and drift < 4:
                return route
        elif route.version == world.ground.version and drift < (
            GOAL_DRIFT if route.complete else 4
        ):
            return route
    unit.route = world.paths.plan(unit.pos, Point(x, y), within, world.loop)
    return unit.route
