"""Units that overlap push each other apart."""

import numpy as np
from scipy.spatial import KDTree

from sc2sim.engine.world import World

LARGEST_RADIUS = 0.75  # Bigger bodies count as this, to keep the search for neighbours short.
PUSH_PER_LOOP = 0.08
SLACK = 0.04
AIR_LAYER = 10_000


def spread_out(world: World, dt: float) -> None:
    bodies = [
        unit
        for player in world.players
        for unit in player.units.values()
        if unit.stats.speed
        and not (unit.orders and unit.orders[0].ability.harvests)
        and not (unit.inside or unit.burrowed or unit.hatchery)
    ]
    if len(bodies) < 2:
        return
    places = np.array(
        [
            [unit.x + AIR_LAYER * unit.kind.flying for unit in bodies],
            [unit.y for unit in bodies],
        ]
    )
    radii = np.minimum([unit.extent for unit in bodies], LARGEST_RADIUS)
    tree = KDTree(places.T, balanced_tree=False, compact_nodes=False)
    first, second = tree.query_pairs(2 * radii.max(), output_type="ndarray").T
    apart = (places[0, first] - places[0, second]) + 1j * (places[1, first] - places[1, second])
    overlap = radii[first] + radii[second] - abs(apart)
    touching = overlap > SLACK
    if not touching.any():
        return
    first, second, apart = first[touching], second[touching], apart[touching]
    # Two on the very same spot part in a direction that depends only on who they are.
    apart += 1e-4 * np.exp(1j * (first + 7.0 * second))
    shove = apart / abs(apart) * overlap[touching] / 2
    push = np.zeros(len(bodies), complex)
    np.add.at(push, first, shove)
    np.subtract.at(push, second, shove)
    pushed = np.flatnonzero(push)
    push = push[pushed] * np.minimum(1, PUSH_PER_LOOP * dt / abs(push[pushed]))
    ground = world.ground
    for index, step in zip(pushed.tolist(), push.tolist(), strict=True):
        unit = bodies[index]
        x, y = unit.x + step.real, unit.y + step.imag
        if unit.kind.flying:
            unit.x, unit.y = ground.clamp(x, y)
        elif (int(x) == int(unit.x) and int(y) == int(unit.y)) or ground.clear(
            unit.x, unit.y, x, y
        ):
            unit.x, unit.y = x, y
