"""Where structures close the top of our main base's ramp."""

from collections.abc import Iterator
from functools import lru_cache, reduce
from itertools import product
from math import dist
from operator import or_
from typing import NamedTuple

import numpy as np

from actors.plugins.races import RACES
from actors.plugins.walking_map import LEVEL, WAY_OUT, walking_map
from protocol.game import GameStarted, Map
from protocol.geometry import Point, centre
from protocol.terrain import Grid

REACH = 11  # Of the square that is searched. Its cells are the bits of one number.
WIDTH = 2 * REACH + 1  # With a spare column, so that no row runs into the next.
BEHIND = 11  # Steps from the ramp to where the wall's defenders stand.
MOST_PLACES = 22  # To try for each piece.
DOOR = 1


class Wall(NamedTuple):
    pieces: dict[Point, int]  # The side of each, by its centre.
    inside: Point | None = None


def wall_for(start: GameStarted) -> Wall:
    """It has no pieces where the race or the ramp does not suit one."""
    data = RACES[start.race]
    return _find(start.map, data.wall) if start.enemy_race in data.walls_against else Wall({})


@lru_cache(maxsize=16)
def _find(game_map: Map, sides: tuple[int, ...]) -> Wall:
    ground = walking_map(game_map)
    way, top = ground.way_to_enemy(ground.home, WAY_OUT), ground.height(ground.home)
    down = next((n for n, pos in enumerate(way) if ground.height(pos) < top - LEVEL), 0)
    if down <= BEHIND or min(way[down]) < REACH:
        return Wall({})
    left, bottom = int(way[down].x) - REACH, int(way[down].y) - REACH
    window = np.s_[bottom : bottom + 2 * REACH, left : left + 2 * REACH]
    high, buildable = ground.elevation[window] >= top - LEVEL, ground.buildable[window]
    open_ground, plateau = _bits(ground.pathable[window]), _bits(buildable & high)
    brink = np.argwhere(ground.pathable[window] & high & ~buildable).tolist() or [[REACH, REACH]]
    middle = centre(Point(x + 0.5, y + 0.5) for y, x in brink)
    inside = Point(*map(round, way[down - BEHIND]))
    kept_clear = _square(round(inside.x) - left - 2, round(inside.y) - bottom - 2, 4)
    ramp, edge = _square(REACH, REACH, 1), _spread(plateau)

    def places(side: int) -> Iterator[tuple[int, Point]]:
        corners = product(range(2 * REACH - side), repeat=2)
        for x, y in sorted(corners, key=lambda at: dist([n + side / 2 for n in at], middle)):
            allowed = (open_ground & edge if side == DOOR else plateau) & ~kept_clear
            if not (cells := _square(x, y, side)) & ~allowed:
                yield cells, Point(left + x + side / 2, bottom + y + side / 2)

    options = {side: list(places(side))[:MOST_PLACES] for side in sides}
    for choice in product(*[options[side] for side in sides]):
        cells = [each for each, _ in choice]
        if sum(cells) == (covered := reduce(or_, cells)):  # None overlaps another.
            doors = sum(each for each, side in zip(cells, sides, strict=True) if side == DOOR)
            shut = open_ground & ~covered
            if not _leads(ramp, kept_clear, shut) and (
                not doors or _leads(ramp, kept_clear, shut | doors)
            ):
                return Wall({pos: n for (_, pos), n in zip(choice, sides, strict=True)}, inside)
    return Wall({})


def _leads(reached: int, goal: int, open_ground: int) -> bool:
    before = 0
    while reached != before and not reached & goal:
        before = reached
        reached |= _spread(reached) & open_ground
    return bool(reached & goal)


def _spread(cells: int) -> int:
    return cells | cells << 1 | cells >> 1 | cells << WIDTH | cells >> WIDTH


def _bits(grid: Grid) -> int:
    return sum(1 << (y * WIDTH + x) for y, x in np.argwhere(grid).tolist())


def _square(left: int, bottom: int, side: int) -> int:
    cells = product(range(max(0, left), min(left + side, WIDTH)), range(bottom, bottom + side))
    return sum(1 << (y * WIDTH + x) for x, y in cells if y >= 0)
