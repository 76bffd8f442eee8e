"""A worker's way between a town hall and a resource, by itself or hurried by its player."""

from protocol.geometry import Point
from sc2sim.engine.entities import SimOrder, SimUnit
from sc2sim.engine.movement import glide, speed_of, travel
from sc2sim.engine.world import BASE_RADIUS, World

FIELD_RADIUS = 0.7  # A field is long and thin, and its nominal radius is its length.
COASTING = 0.6  # From this near, a worker has no speed to lose.
LAST_STRETCH = 1.5  # For which it needs no path.
LONGEST_TRIP = 6  # From the edge of a town hall to one of its fields.


def end_of_trip(world: World, worker: SimUnit, spot: Point) -> SimUnit | None:
    """The town hall or the resource at a spot, if a worker moved there is only on its usual way."""
    source = worker.source
    if source is None or max(worker.distance(source), worker.distance(spot)) > LONGEST_TRIP:
        return None
    ends = worker.player.halls if worker.carried else [source]
    at_hand = (end for end in ends if end.distance(spot) < _contact(world, worker, end) + COASTING)
    return next(at_hand, None)


def hurry_to(world: World, worker: SimUnit, end: SimUnit, spot: Point, dt: float) -> float | None:
    """A move to the end of a trip, which stops at its edge. Bots aim a little inside that."""
    if worker.carried and (dt := min(dt, world.loop - worker.sets_off_at)) <= 0:
        return None
    short = max(0, _contact(world, worker, end) - end.distance(spot))
    return glide(worker, *spot, short, speed_of(world, worker), dt)


def _contact(world: World, worker: SimUnit, place: SimUnit) -> float:
    return (FIELD_RADIUS if place.player is world.neutral else place.kind.radius) + worker.extent


def walk_to(
    world: World, worker: SimUnit, order: SimOrder, place: SimUnit, dt: float
) -> float | None:
    """As in the game, one that is walled out keeps its order, and waits for a way to open."""
    contact, distance = _contact(world, worker, place), worker.distance(place)
    if distance > contact + COASTING:
        order.brakes = True
    if not order.direct or distance > BASE_RADIUS:
        left = travel(world, worker, place, dt, contact + LAST_STRETCH)
        order.direct = left is not None and _slips_through(worker, place, contact)
        if left is None or not order.direct:
            return None
        dt, worker.route = left, None
    return glide(worker, place.x, place.y, contact, speed_of(world, worker), dt)


def _slips_through(worker: SimUnit, place: SimUnit, contact: float) -> bool:
    """From where paths end. In its own base it finds gaps that are too fine for the grid."""
    at_home = any(hall.distance(place) < BASE_RADIUS for hall in worker.player.halls)
    return worker.distance(place) < (BASE_RADIUS if at_home else contact + 2 * LAST_STRETCH)
