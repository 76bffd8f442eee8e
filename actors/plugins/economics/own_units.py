"""Our units and structures this turn, indexed once for all of economics."""

from collections import defaultdict
from functools import cached_property
from math import dist

from actors.analysis.bases import BASE_RADIUS
from protocol.catalogue import UNITS, Category
from protocol.game import GameStarted
from protocol.geometry import Point, is_near
from protocol.snapshot import Order, Resource, Unit
from protocol.tick import Turn

DANGER_RADIUS = 10
DANGERS = frozenset(
    name
    for name, kind in UNITS.items()
    if kind.hits_ground and kind.category is not Category.WORKER
)


class OwnUnits:
    def __init__(self, start: GameStarted, turn: Turn) -> None:
        self.figures = start.figures
        self.turn = turn
        self.snapshot = snapshot = turn.snapshot
        self.loop = snapshot.loop
        self.tech = snapshot.tech()
        self.structures = snapshot.structures()
        self._kinds: defaultdict[str, list[Unit]] = defaultdict(list)
        for unit in snapshot.own:
            if not unit.hallucination:
                self._kinds[UNITS[unit.kind].base].append(unit)
        # Everything finished or paid for. Whoever orders more this turn adds to it.
        self.counts = defaultdict(int, {kind: len(units) for kind, units in self._kinds.items()})
        queued = [order.product for unit in self.structures for order in unit.orders]
        for product in filter(None, (*snapshot.upgrades, *queued)):
            self.counts[product] += 1
        self.counts["PROBE"] += max(0, snapshot.workers - len(self.every("PROBE")))
        self.counts["GATEWAY"] += len(self.every("WARPGATE"))
        self.counts["HIGHTEMPLAR"] += 2 * len(self.every("ARCHON"))
        self.halls = self.working("NEXUS")
        claimed = set(turn.claimed)
        self.probes = {unit.tag: unit for unit in self.every("PROBE") if unit.tag not in claimed}
        dry = {each.pos for each in snapshot.resources if each.geyser and each.remaining == 0}
        bases = [hall.pos for hall in self.halls]
        self.wells = [
            well
            for well in self.working("ASSIMILATOR")
            if well.pos not in dry and is_near(well.pos, bases, BASE_RADIUS)
        ]

    def every(self, kind: str) -> list[Unit]:
        return self._kinds[kind]

    def working(self, kind: str) -> list[Unit]:
        return [unit for unit in self._kinds[kind] if unit.progress >= 1 and unit.powered]

    def unpowered(self) -> list[Unit]:
        return [unit for unit in self.structures if not unit.powered and unit.ready]

    def loops_left(self, order: Order) -> float:
        """Until what the order makes is done."""
        product = order.product
        return (1 - order.progress) * self.figures(product).build_loops if product else 0

    def resources_at(self, hall: Unit) -> list[Resource]:
        pos = hall.pos
        return [each for each in self.snapshot.resources if dist(each.pos, pos) < BASE_RADIUS]

    def is_dangerous(self, pos: Point) -> bool:
        return is_near(pos, self._dangers, DANGER_RADIUS)

    @cached_property
    def _dangers(self) -> list[Point]:
        return [unit.pos for unit in self.snapshot.enemy if unit.kind in DANGERS]
