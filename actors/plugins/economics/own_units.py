"""Our units and structures this turn, indexed once for all of economics."""

from collections import Counter, defaultdict
from functools import cached_property
from math import dist

from actors.analysis.bases import BASE_RADIUS
from protocol.catalogue import Category
from protocol.game import GameStarted
from protocol.geometry import Point
from protocol.snapshot import Order, Resource, Unit
from protocol.tick import Turn

DANGER_RADIUS = 10


class OwnUnits:
    def __init__(self, start: GameStarted, turn: Turn) -> None:
        self.figures = start.figures
        self.turn = turn
        self.snapshot = snapshot = turn.snapshot
        self.loop = snapshot.loop
        self.tech = snapshot.tech()
        self.structures: list[Unit] = []
        self._kinds: defaultdict[str, list[Unit]] = defaultdict(list)
        # Everything finished or paid for. Whoever orders more this turn adds to it.
        self.counts = Counter(snapshot.upgrades)
        for unit in snapshot.own:
            if not unit.hallucination:
                self._add(unit)
        self.counts["PROBE"] += max(0, snapshot.workers - len(self.every("PROBE")))
        self.counts["GATEWAY"] += len(self.every("WARPGATE"))
        self.counts["HIGHTEMPLAR"] += 2 * len(self.every("ARCHON"))
        self.halls = self.working("NEXUS")
        claimed = set(turn.claimed)
        self.probes = {unit.tag: unit for unit in self.every("PROBE") if unit.tag not in claimed}
        dry = {each.pos for each in snapshot.resources if each.geyser and each.remaining == 0}
        self.wells = [
            well
            for well in self.working("ASSIMILATOR")
            if well.pos not in dry
            and any(dist(well.pos, hall.pos) < BASE_RADIUS for hall in self.halls)
        ]

    def every(self, kind: str) -> list[Unit]:
        return self._kinds[kind]

    def working(self, kind: str) -> list[Unit]:
        return [unit for unit in self._kinds[kind] if unit.ready and unit.powered]

    def loops_left(self, order: Order) -> float:
        """Until what the order makes is done."""
        product = order.product
        return (1 - order.progress) * self.figures(product).build_loops if product else 0

    def resources_at(self, hall: Unit) -> list[Resource]:
        pos = hall.pos
        return [each for each in self.snapshot.resources if dist(each.pos, pos) < BASE_RADIUS]

    def is_dangerous(self, pos: Point) -> bool:
        return any(pos.distance(enemy) < DANGER_RADIUS for enemy in self._dangers)

    @cached_property
    def _dangers(self) -> list[Point]:
        return [
            unit.pos
            for unit in self.snapshot.enemy
            if unit.type.hits_ground and unit.type.category is not Category.WORKER
        ]

    def _add(self, unit: Unit) -> None:
        kind = unit.type
        self._kinds[kind.base].append(unit)
        self.counts[kind.base] += 1
        if kind.is_structure:
            self.structures.append(unit)
            for order in unit.orders:
                if product := order.product:
                    self.counts[product] += 1
