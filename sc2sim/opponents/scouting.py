"""Looking for the enemy: a scout now and then, and at the end a search for the last building."""

from protocol.clock import loops
from protocol.geometry import Point
from sc2sim.engine.entities import SimUnit
from sc2sim.opponents.side import Side

FIRST_LOOK = loops(55)
LOOK_EVERY = loops(100)
SCOUTS = ("ZERGLING", "MARINE", "ZEALOT")
SEARCH_STEP = 12


class Scout:
    """A worker goes first, and later the cheapest fighter."""

    def __init__(self, side: Side) -> None:
        self._side = side
        self._due = FIRST_LOOK
        self.unit: SimUnit | None = None

    def look(self) -> None:
        side, loop = self._side, self._side.world.loop
        if self.unit and not (self.unit.alive and self.unit.orders):
            side.busy.discard(self.unit)
            self.unit = None
        if self.unit or loop < self._due:
            return
        if self._due == FIRST_LOOK:
            able = side.miners()
        else:
            able = [u for name in SCOUTS for u in side.units[name] if side.army_supply > 12]
        if able:
            self.unit, self._due = able[0], loop + LOOK_EVERY
            side.busy.add(self.unit)
            side.order(self.unit, "MOVE_MOVE", side.enemy_start.towards(side.player.start, 5))
            side.order(self.unit, "MOVE_MOVE", side.player.start, queue=True)


class Search:
    def __init__(self, side: Side) -> None:
        self._side = side
        self._start_visited = False
        self._places: list[Point] = []

    def unvisited_start(self) -> Point | None:
        side = self._side
        self._start_visited |= side.world.sees(side.player, *side.enemy_start)
        return None if self._start_visited else side.enemy_start

    def comb(self, units: list[SimUnit]) -> None:
        """Each idle unit takes the next place: every base, then the whole map in squares."""
        world = self._side.world
        for unit in units:
            if not unit.orders and unit.stats.speed:
                self._places = self._places or self._everywhere()
                place = self._places.pop()
                if not world.sees(self._side.player, *place):
                    self._side.order(unit, "ATTACK_ATTACK", place)

    def _everywhere(self) -> list[Point]:
        layout, start = self._side.world.layout, self._side.enemy_start
        left, bottom, right, top = layout.playable
        squares = [
            Point(x, y)
            for x in range(left + 4, right, SEARCH_STEP)
            for y in range(bottom + 4, top, SEARCH_STEP)
        ]
        return [*sorted(squares, key=start.distance, reverse=True), *layout.bases]
