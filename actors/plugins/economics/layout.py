"""Where structures may stand: blocks with lanes between them, so that we never wall ourselves in.

LLLLLL..    A block holds two large structures (3x3) and three small ones (2x2).
LLLLLL..    Each touches a lane. Lanes are two cells wide, and so is the margin
LLLLLL..    that is kept from cliffs, ramps, resources and town halls.
ssssss..    A structure that takes an add-on has both large slots.
ssssss..
........
........
"""

from collections.abc import Iterable, Sequence
from itertools import product

import numpy as np

from actors.plugins.walking_map import UNREACHABLE, WalkingMap
from protocol.geometry import Point
from protocol.terrain import Grid

SMALL, LARGE = 2, 3
LANE = 2
BLOCK_WIDTH, BLOCK_HEIGHT = 8, 7
CORNERS = {LARGE: ((0, 0), (3, 0)), SMALL: ((0, 3), (2, 3), (4, 3))}
TOWNHALL_REACH = 2.5
RESOURCE_REACH = 2
MAIN_WALK = 22


def lay_out(
    ground: WalkingMap,
    bases: Sequence[Point],
    resources: Sequence[Point],
    wall: Iterable[Point] = (),
) -> dict[int, list[Point]]:
    """The centre of every slot on the map, by the side of its footprint."""
    clear = ground.buildable & (ground.from_home < UNREACHABLE)
    for places, reach in ((bases, TOWNHALL_REACH), (resources, RESOURCE_REACH), (wall, LARGE / 2)):
        for x, y in places:
            rows = slice(max(0, round(y - reach)), round(y + reach))
            clear[rows, max(0, round(x - reach)) : round(x + reach)] = False
    fits = {side: _fits(clear, side) for side in CORNERS}
    in_main = fits[LARGE] & (ground.from_home < MAIN_WALK)
    shift = max(
        product(range(BLOCK_WIDTH), range(BLOCK_HEIGHT)),
        key=lambda shift: len(_slots(in_main, LARGE, shift)),
    )
    return {side: _slots(fits[side], side, shift) for side in CORNERS}


def _fits(clear: Grid, side: int) -> Grid:
    """The cells that can be the low corner of a footprint with a lane all round it."""
    span = side + 2 * LANE
    sums = np.pad(clear, (LANE + 1, side + LANE - 1)).cumsum(0).cumsum(1)
    inside = sums[span:, span:] - sums[:-span, span:] - sums[span:, :-span] + sums[:-span, :-span]
    fits: Grid = inside == span * span
    return fits


def _slots(fits: Grid, side: int, shift: tuple[int, int]) -> list[Point]:
    slots = []
    for across, up in CORNERS[side]:
        left, bottom = (shift[0] + across) % BLOCK_WIDTH, (shift[1] + up) % BLOCK_HEIGHT
        rows, columns = np.nonzero(fits[bottom::BLOCK_HEIGHT, left::BLOCK_WIDTH])
        slots += [
            Point(left + column * BLOCK_WIDTH + side / 2, bottom + row * BLOCK_HEIGHT + side / 2)
            for row, column in zip(rows.tolist(), columns.tolist(), strict=True)
        ]
    return slots
