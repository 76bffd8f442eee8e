"""Walking and flying."""

from math import atan2, hypot, tau

from protocol.clock import loops
from protocol.geometry import Point
from sc2sim.engine.blockers import Blockers, Body, has_body
from sc2sim.engine.entities import SimUnit
from sc2sim.engine.gaits import GAITS
from sc2sim.engine.orders import require
from sc2sim.engine.paths import Paths, Route
from sc2sim.engine.terrain import CLIFF
from sc2sim.engine.world import World

PACE = {
    "STIMPACK": 1.5,
    "STIMPACKMARAUDER": 1.5,
    "CHARGING": 2.2,
    "MEDIVACSPEEDBOOST": 1.7,
    "VOIDRAYSWARMDAMAGEBOOST": 0.75,
    "SLOW": 0.5,
    "TEMPORALFIELD": 0.5,
    "HYDRALISKFRENZY": 1.6,
    "FUNGALGROWTH": 0.25,
}
ARRIVED = 1e-6
GOAL_DRIFT, FAR_DRIFT = 0.5, 0.2  # How far a goal may move: that, and this share of the way.
IN_SIGHT = 14  # A unit this near is walked straight at, if the way is clear.
MOST_SWERVES = 3  # In one slice.
SIDESTEP = 0.9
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
    unit.facing, unit.firm, unit.strikes_at = atan2(dy, dx) % tau, False, 0
    return None if stride < gap else dt - gap / speed


def walk(
    world: World,
    unit: SimUnit,
    x: float,
    y: float,
    within: float,
    speed: float,
    dt: float,
    *,
    friends_block: bool = True,
    settles: bool = False,
) -> float | None:
    """Like `glide`, on a line that the terrain leaves clear, but round the bodies in the way.

    One that `settles` has arrived once it meets a body that stands on the spot.
    """
    blockers = world.blockers
    if blockers is None or unit.kind.tall or not has_body(unit):
        return glide(unit, x, y, within, speed, dt)
    for swerves in range(MOST_SWERVES):
        distance = hypot(x - unit.x, y - unit.y)
        stride = min(distance - within, speed * dt)
        if stride <= ARRIVED:
            return dt if distance - within <= ARRIVED else None
        dx, dy = (x - unit.x) / distance, (y - unit.y) / distance
        if swerves and not _is_clear(world, unit, dx, dy, stride):
            return None
        free, body = blockers.first_in_way(unit, dx, dy, stride, friends=friends_block)
        if body is None:
            unit.swerve *= swerves > 0
            return glide(unit, x, y, within, speed, dt)
        dt -= _step(unit, dx, dy, free) / speed
        if settles and hypot(body[0] - x, body[1] - y) < body[2] + unit.extent:
            return dt
        if not unit.swerve:
            unit.swerve = 1 if (body[0] - unit.x) * dy - (body[1] - unit.y) * dx > 0 else -1
        dt -= _sidestep(world, blockers, unit, body, speed * dt, friends_block) / speed
    return None


def travel(
    world: World,
    unit: SimUnit,
    goal: SimUnit | Point,
    dt: float,
    within: float = 0,
    *,
    paths: Paths | None = None,
) -> float | None:
    """Returns the time left over once the unit is there, or as near as it can get."""
    x, y, speed = goal.x, goal.y, speed_of(world, unit)
    if not speed or unit.inside:
        return dt
    if unit.kind.flying:
        return glide(unit, x, y, within, speed, dt)
    if paths is None:
        if unit.kind.base in GAITS:
            return _travel_by_gait(world, unit, goal, dt, within)
        paths = world.paths
    if isinstance(goal, SimUnit) and within < (distance := unit.distance(goal)) < IN_SIGHT:
        share = 1 - within / distance  # It moves, so a route to it would not last.
        if paths.ground.clear(
            unit.x, unit.y, unit.x + (x - unit.x) * share, unit.y + (y - unit.y) * share
        ):
            unit.route = None
            return walk(world, unit, x, y, within, speed, dt)
    while hypot(x - unit.x, y - unit.y) > within + ARRIVED:
        route = _route(world, paths, unit, x, y, within)
        if not route.points:
            break
        last = route.complete and len(route.points) == 1 and not within
        hemmed_in = isinstance(goal, Point) and _makes_no_headway(world, unit, route)
        left = walk(
            world, unit, *route.points[-1], 0, speed, dt, friends_block=not hemmed_in, settles=last
        )
        if left is None:
            return None
        dt = left
        route.points.pop()
        if not route.points:
            unit.route = None
            if route.complete and route.goal.distance(Point(x, y)) < GOAL_DRIFT:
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


def _travel_by_gait(
    world: World, unit: SimUnit, goal: SimUnit | Point, dt: float, within: float
) -> float | None:
    """A Reaper crosses a cliff as a Colossus does, but cannot stop on it."""
    ground, jumps = world.ground, unit.kind.base == "REAPER"
    if jumps and not within and ground.blocked[ground.cell(goal.x, goal.y)] == CLIFF:
        goal = ground.nearest_open(goal.x, goal.y)
    left = travel(world, unit, goal, dt, within, paths=world.paths.of(unit.kind))
    if jumps and left is not None and ground.blocked[ground.cell(unit.x, unit.y)] == CLIFF:
        unit.x, unit.y = ground.nearest_open(*unit.pos.towards(Point(goal.x, goal.y), 1))
    return left


def _makes_no_headway(world: World, unit: SimUnit, route: Route) -> bool:
    """Routes take no account of bodies, so in the end its friends let it through."""
    if (distance := unit.distance(route.goal)) < route.nearest - SIDESTEP:
        route.nearest, route.gained_at = distance, world.loop
    return world.loop - route.gained_at > STUCK_PAUSE


def _sidestep(
    world: World, blockers: Blockers, unit: SimUnit, body: Body, most: float, friends: bool
) -> float:
    """Along the body's edge, or its neighbour's where the two touch. Returns how far it went."""
    stride = min(most, SIDESTEP)
    if unit.route:
        unit.route.version = -1  # It leaves the line that was found to be clear.
    for _ in range(3):
        bx, by = body[0] - unit.x, body[1] - unit.y
        scale = unit.swerve / (hypot(bx, by) or 1)
        dx, dy = -by * scale, bx * scale
        free, other = blockers.first_in_way(unit, dx, dy, stride, friends=friends)
        if other is None or free > 0.1:
            if _is_clear(world, unit, dx, dy, free):
                return _step(unit, dx, dy, free)
            break
        body = other
    unit.swerve = -unit.swerve
    return most  # It is hemmed in.


def _is_clear(world: World, unit: SimUnit, dx: float, dy: float, length: float) -> bool:
    ground = world.paths.of(unit.kind).ground
    return ground.clear(unit.x, unit.y, unit.x + dx * length, unit.y + dy * length)


def _step(unit: SimUnit, dx: float, dy: float, length: float) -> float:
    unit.x += dx * length
    unit.y += dy * length
    unit.firm, unit.strikes_at = False, 0
    return length


def _route(world: World, paths: Paths, unit: SimUnit, x: float, y: float, within: float) -> Route:
    """The one that it has, while that still leads near the goal and nothing has come between."""
    if route := unit.route:
        drift = hypot(route.goal.x - x, route.goal.y - y)
        if not route.points:
            if world.loop - route.planned < STUCK_PAUSE and drift < 4:
                return route
        elif drift < GOAL_DRIFT + FAR_DRIFT * hypot(unit.x - x, unit.y - y) and (
            route.version == world.ground.version or paths.still_open(route, unit.pos)
        ):
            return route
    unit.route = paths.plan(unit.pos, Point(x, y), within, world.loop)
    return unit.route
