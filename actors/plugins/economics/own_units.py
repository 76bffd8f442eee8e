"""Our units and structures this turn, indexed once for all of economics."""

from collections import defaultdict
from functools import cached_property
from math import dist

from actors.analysis.bases import BASE_RADIUS
from actors.plugins.inventory import BUILT_BY_WORKERS, paid_for
from actors.plugins.races import RACES
from protocol.catalogue import UNITS, Category
from protocol.game import GameStarted
from protocol.geometry import Point, is_near
from protocol.snapshot import Order, Resource, Unit
from protocol.tick import Turn

DANGER_RADIUS = 10
LADEN = 12  # In cells of walking.
WORK = {"EFFECT_REPAIR", *(UNITS[name].ability for name in BUILT_BY_WORKERS)}
DANGERS = frozenset(
    name
    for name, kind in UNITS.items()
    if kind.hits_ground and kind.category is not Category.WORKER
)


class OwnUnits:
    def __init__(self, start: GameStarted, turn: Turn) -> None:
        data = RACES[start.race]
        self.figures = start.figures
        self.turn = turn
        self.snapshot = snapshot = turn.snapshot
        self.loop = snapshot.loop
        self.tech = snapshot.tech()
        self.structures = snapshot.structures()
        self._kinds: defaultdict[str, list[Unit]] = defaultdict(list)
        for unit in snapshot.real:
            self._kinds[unit.kind].append(unit)
        self.counts = paid_for(snapshot, data.worker)  # Whoever orders more this turn adds to it.
        self.bases = [hall for hall in snapshot.ours(Category.TOWNHALL) if not hall.type.flying]
        self.halls = [hall for hall in self.bases if hall.ready]
        self.claimed = claimed = set(turn.claimed)
        # A behaviour that has a job for a worker takes it out, and the rest mine.
        self.workers: dict[int, Unit] = {}
        self.busy_workers: list[Unit] = []
        for unit in self.every(data.worker):
            if unit.orders and unit.orders[0].ability in WORK:
                self.busy_workers.append(unit)
            elif unit.tag not in claimed:
                self.workers[unit.tag] = unit
        dry = {each.pos for each in snapshot.resources if each.remaining == 0}
        places = [hall.pos for hall in self.halls]
        self.wells = [
            well
            for well in snapshot.ours(Category.GAS)
            if well.ready and well.pos not in dry and is_near(well.pos, places, BASE_RADIUS)
        ]

    def every(self, kind: str) -> list[Unit]:
        """In just that form."""
        return self._kinds[kind]

    def working(self, kind: str) -> list[Unit]:
        return [unit for unit in self._kinds[kind] if unit.progress >= 1 and unit.powered]

    def nearest_miner(self, place: Point) -> Unit | None:
        """If there is a choice, one that is carrying nothing, and is not on gas."""
        wells = {well.tag for well in self.wells}

        def cost(worker: Unit) -> float:
            if not worker.orders:
                return dist(worker.pos, place)
            order = worker.orders[0]
            laden = order.ability != "HARVEST_GATHER" or order.target in wells
            return dist(worker.pos, place) + LADEN * laden

        return min(self.workers.values(), key=cost, default=None)

    def unpowered(self) -> list[Unit]:
        return [unit for unit in self.structures if not unit.powered and unit.ready]

    def loops_left(self, order: Order) -> float:
        """Until what the order makes is done."""
        product = order.product
        return (1 - order.progress) * self.figures(product).build_loops if product else 0

    def busy_for(self, maker: Unit) -> float:
        """Loops until its whole queue is done."""
        return sum(map(self.loops_left, maker.orders))

    def resources_at(self, hall: Unit) -> list[Resource]:
        pos = hall.pos
        return [each for each in self.snapshot.resources if dist(each.pos, pos) < BASE_RADIUS]

    def is_dangerous(self, pos: Point) -> bool:
        return is_near(pos, self._dangers, DANGER_RADIUS)

    @cached_property
    def _dangers(self) -> list[Point]:
        return [unit.pos for unit in self.snapshot.enemy if unit.kind in DANGERS]
