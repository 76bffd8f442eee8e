"""A bot's refused orders, in groups that take the same room however long it goes on."""

from math import isfinite

from protocol.geometry import Point
from sc2sim.engine.entities import SimUnit
from sc2sim.engine.world import World
from sc2sim.players.controls import Aimed
from sc2sim.report import RefusalGroup, RefusedOrder

MOST_GROUPS = 200
MOST_EXAMPLES = 32
OTHERS = ("other orders", None, "various")


class RefusalLog:
    def __init__(self, world: World) -> None:
        self._world = world
        self._groups: dict[tuple[str, str | None, str], _Group] = {}

    def note(self, unit: SimUnit | None, ability: str, target: Aimed, reason: str) -> None:
        key = (ability, unit.kind.name if unit else None, reason)
        if key not in self._groups and len(self._groups) >= MOST_GROUPS:
            key = OTHERS
        if key not in self._groups:
            self._groups[key] = _Group()
        if isinstance(target, int):
            aimed_at = self._world.units.get(target)
            target = aimed_at.pos if aimed_at else None
        tag, place = (unit.tag, unit.pos) if unit else (None, None)
        self._groups[key].add(RefusedOrder(self._world.loop, tag, _kept(place), _kept(target)))

    def groups(self) -> tuple[RefusalGroup, ...]:
        """Commonest first."""
        groups = [RefusalGroup(*key, g.count, g.examples()) for key, g in self._groups.items()]
        return tuple(sorted(groups, key=lambda group: -group.count))

    def take_new(self) -> list[RefusalGroup]:
        """What was refused since the last call, with the latest example."""
        news = []
        for key, group in self._groups.items():
            if group.count > group.told:
                news.append(RefusalGroup(*key, group.count - group.told, group.examples()[-1:]))
                group.told = group.count
        return news


class _Group:
    """Keeps every nth order, and doubles n when it has too many."""

    def __init__(self) -> None:
        self.count = self.told = 0
        self._every = 1
        self._sample: list[RefusedOrder] = []
        self._latest: list[RefusedOrder] = []  # Unless it is in the sample.

    def add(self, order: RefusedOrder) -> None:
        if len(self._sample) == MOST_EXAMPLES:
            self._sample, self._every = self._sample[::2], 2 * self._every
        self._latest = [order] if self.count % self._every else []
        if not self._latest:
            self._sample.append(order)
        self.count += 1

    def examples(self) -> list[RefusedOrder]:
        return self._sample + self._latest


def _kept(point: Point | None) -> Point | None:
    """JSON has no infinity."""
    if point is None or not isfinite(point.x + point.y):
        return None
    return Point(round(float(point.x), 1), round(float(point.y), 1))
