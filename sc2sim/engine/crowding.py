"""Units that overlap push each other apart."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import cKDTree

from sc2sim.engine.blockers import Blockers, has_body, holders_among, walls_of
from sc2sim.engine.entities import SimUnit
from sc2sim.engine.gaits import BULKY
from sc2sim.engine.world import World

PUSH_PER_LOOP = 0.08
SLACK = 0.04
ROUNDS = 3
REACH = 2.0  # Bodies further apart are not compared, to keep the search short.
LAYER = 10_000  # Between the ground, the air and Colossi, which step over the rest.
AIR_ROOM = 0.6  # Flyers overlap, and only drift apart.
FIRM_GIVE = 0.05  # How readily one that stands firm is moved, beside 1 for any other.
HELD_GIVE = 1e-6  # And one that holds its position.


def spread_out(world: World, units: Iterable[SimUnit], dt: float) -> None:
    bodies = [unit for unit in units if unit.stats.speed and has_body(unit)]
    if len(bodies) < 2:
        return
    layers = np.array([unit.kind.flying + 2 * unit.kind.tall for unit in bodies])
    xs, ys = np.array([[unit.x for unit in bodies], [unit.y for unit in bodies]])
    xs += LAYER * layers
    tree = cKDTree(np.array([xs, ys]).T, balanced_tree=False, compact_nodes=False)
    first, second = tree.query_pairs(REACH, output_type="ndarray").T
    if not len(first):
        return
    radii = np.array([unit.extent + unit.elbow_room for unit in bodies])
    radii[layers == 1] *= AIR_ROOM
    give = np.where([unit.firm for unit in bodies], FIRM_GIVE, 1)
    walls = None
    if holders := holders_among(bodies):
        give[[bodies.index(unit) for unit in holders]] = HELD_GIVE
        walls = walls_of(world.ground, holders)
    push = _pushes(xs + 1j * ys, first, second, radii, give)
    pushed = np.flatnonzero(push)
    push = push[pushed] * np.minimum(1, PUSH_PER_LOOP * dt / abs(push[pushed]))
    for index, step in zip(pushed.tolist(), push.tolist(), strict=True):
        _shift(world, bodies[index], step, walls)


def _shift(world: World, unit: SimUnit, step: complex, walls: Blockers | None) -> None:
    if unit.kind.flying:
        unit.x, unit.y = world.ground.clamp(unit.x + step.real, unit.y + step.imag)
        return
    if walls and not unit.kind.tall:  # Or those behind would push it through.
        way = step / abs(step)
        step = way * walls.first_in_way(unit, way.real, way.imag, abs(step), friends=False)[0]
        if unit.route:
            unit.route.version = -1  # From where it lands, its line may cut through the wall.
    x, y = unit.x + step.real, unit.y + step.imag
    if (int(x) == int(unit.x) and int(y) == int(unit.y)) or (
        world.ground.clear(unit.x, unit.y, x, y)
        and (unit.kind.base not in BULKY or world.paths.of(unit.kind).ground.clear(*unit.pos, x, y))
    ):
        unit.x, unit.y = x, y


def _pushes(
    places: NDArray[np.complex128],
    first: NDArray[np.intp],
    second: NDArray[np.intp],
    radii: NDArray[np.float64],
    give: NDArray[np.float64],
) -> NDArray[np.complex128]:
    """How far each body must move, as x + yi, for these pairs to overlap less."""
    room = np.minimum(radii[first] + radii[second], REACH)
    share = give[first] / (give[first] + give[second])
    # Two on the very same spot part in a direction that depends only on who they are.
    nudge = 1e-4 * np.exp(1j * (first + 7.0 * second))
    push = np.zeros(len(places), complex)
    for _ in range(ROUNDS):
        moved = places + push
        apart = moved[first] - moved[second] + nudge
        distance = abs(apart)
        touching = room - distance > SLACK
        if not touching.any():
            break
        shove = apart * (room / distance - 1) * touching
        np.add.at(push, first, shove * share)
        np.add.at(push, second, shove * (share - 1))
    return push
