"""The search for a beaten enemy's last structures."""

from protocol.geometry import Point
from sc2sim.engine.entities import SimUnit
from sc2sim.handling import Handler
from sc2sim.opponents.side import Side

STEP = 10


class Search:
    def __init__(self, side: Side, handler: Handler) -> None:
        self._side, self._handler = side, handler
        self._visited: Point | None = None
        self._places: dict[bool, list[Point]] = {False: [], True: []}  # By whether it flies.

    def has_seen_start(self) -> bool:
        side = self._side
        if side.world.sees(side.player, *side.enemy_start):
            self._visited = side.enemy_start
        return self._visited == side.enemy_start

    def comb(self, units: list[SimUnit]) -> None:
        """Each idle unit takes the next place: every base, then the whole map in squares."""
        side = self._side
        for unit in units:
            self._handler.pack_up(unit)
            if not unit.orders and unit.stats.speed:
                flies = unit.kind.flying
                places = self._places[flies] = self._places[flies] or self._everywhere(flies=flies)
                place = places.pop()
                if not side.world.sees(side.player, *place):
                    side.order(unit, "ATTACK_ATTACK", place)

    def _everywhere(self, *, flies: bool) -> list[Point]:
        """The first is last. Flyers begin at the corners, where structures fly to hide."""
        layout, start = self._side.world.layout, self._side.enemy_start
        left, bottom, right, top = layout.playable
        squares = [
            Point(x, y)
            for x in (*range(left + 3, right - 3, STEP), right - 3)
            for y in (*range(bottom + 3, top - 3, STEP), top - 3)
        ]
        if flies:
            middle = Point((left + right) / 2, (bottom + top) / 2)
            return sorted(squares, key=middle.distance)
        walkable = [each for each in squares if layout.walkable[int(each.y), int(each.x)]]
        return [*sorted(walkable, key=start.distance, reverse=True), *layout.bases]
