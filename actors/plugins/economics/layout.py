"""Where structures may stand: blocks with a lane all round, so that we never wall ourselves in.

LLLLLL..    A whole block holds two large structures (3x3) and three small ones (2x2), and
LLLLLL..    parts of one fill what is left. A structure with an add-on has both large slots.
LLLLLL..    Lanes are two cells wide. So is the margin from cliffs, resources and town halls,
ssssss..    but for where room is short: it is one cell on creep, and in the main base, which
ssssss..    no way leads through.
........
"""

from collections.abc import Sequence

import numpy as np

from actors.plugins.walking_map import LEVEL, UNREACHABLE, WAY_OUT, WalkingMap
from protocol.geometry import Point
from protocol.terrain import Grid

SMALL, LARGE = 2, 3
LANE = 2
# Each structure of a block is its side and its low corner. The earlier blocks are laid first.
WHOLE = ((LARGE, 0, 0), (LARGE, 3, 0), (SMALL, 0, 3), (SMALL, 2, 3), (SMALL, 4, 3))
PARTS = (WHOLE[:1], ((SMALL, 0, 0), (SMALL, 2, 0)), ((SMALL, 0, 0),))
BLOCKS, BLOCKS_ON_CREEP = (WHOLE, WHOLE[:2], *PARTS), ((WHOLE[0], (SMALL, 3, 0)), *PARTS)
TOWNHALL_REACH = 2.5
RESOURCE_REACH = 1.5
MAIN_WALK = 30
CREEP_REACH = 11.4  # Of a town hall.


def lay_out(
    ground: WalkingMap,
    bases: Sequence[Point],
    obstacles: Sequence[Point],
    *,
    on_creep: bool = False,
) -> dict[int, list[Point]]:
    """The centre of every slot on the map, by the side of its footprint."""
    clear = ground.from_home < UNREACHABLE
    clear &= ~_around(bases, TOWNHALL_REACH, clear) & ~_around(obstacles, RESOURCE_REACH, clear)
    allowed, unbuilt = ground.buildable.copy(), np.ones_like(clear)
    cramped = (ground.from_home < MAIN_WALK) & (
        ground.elevation >= ground.height(ground.home) - LEVEL
    )
    if on_creep:
        rows, columns = np.indices(clear.shape) + 0.5
        allowed &= np.any([np.hypot(columns - x, rows - y) < CREEP_REACH for x, y in bases], axis=0)
        cramped = allowed.copy()
    cramped &= ~_around(ground.way_to_enemy(ground.home, WAY_OUT)[1:], LANE / 2 + 0.5, clear)
    slots: dict[int, list[Point]] = {SMALL: [], LARGE: []}
    for block in BLOCKS_ON_CREEP if on_creep else BLOCKS:
        size = width, height = [max(each[0] + each[axis] for each in block) for axis in (1, 2)]
        fits = _fits(clear, size, LANE) | (_fits(clear, size, 1) & _fits(cramped, size, 0))
        fits &= _fits(allowed, size, 0) & _fits(unbuilt, size, LANE)
        for y, x in np.argwhere(fits).tolist():
            if fits[y, x]:
                unbuilt[y : y + height, x : x + width] = False
                left, low = max(0, x - width - LANE + 1), max(0, y - height - LANE + 1)
                fits[low : y + height + LANE, left : x + width + LANE] = False
                for side, across, up in block:
                    slots[side].append(Point(x + across + side / 2, y + up + side / 2))
    return slots


def _around(places: Sequence[Point], reach: float, like: Grid) -> Grid:
    cells = np.zeros_like(like)
    for x, y in places:
        rows = slice(max(0, round(y - reach)), round(y + reach))
        cells[rows, max(0, round(x - reach)) : round(x + reach)] = True
    return cells


def _fits(clear: Grid, size: list[int], margin: int) -> Grid:
    """The cells that can be the low corner of a rectangle with this margin all round it."""
    across, up = (side + 2 * margin for side in size)
    padding = ((margin + 1, up - margin - 1), (margin + 1, across - margin - 1))
    sums = np.pad(clear, padding).cumsum(0).cumsum(1)
    inside = sums[up:, across:] - sums[:-up, across:] - sums[up:, :-across] + sums[:-up, :-across]
    fits: Grid = inside == up * across
    return fits
