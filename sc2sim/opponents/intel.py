"""What an opponent has seen of its enemy. Nothing else here looks at the other side."""

from collections import Counter
from collections.abc import Iterable

from protocol.catalogue import Category, UnitType
from protocol.clock import loops
from protocol.odds import Force
from sc2sim.engine.entities import SimUnit
from sc2sim.opponents.side import Side

HOME_RADIUS = 16
FORGOTTEN_AFTER = loops(150)
CLOAK_TECH = ("DARKSHRINE", "LURKERDENMP")


def force_of(units: Iterable[SimUnit]) -> Force:
    force: dict[str, float] = {}
    for unit in units:
        kind = unit.kind
        left = (unit.health + unit.shields) / (kind.health + kind.shields)
        force[kind.name] = force.get(kind.name, 0) + left
    return force


class OpponentIntel:
    def __init__(self, side: Side) -> None:
        self._side = side
        self._seen: dict[int, tuple[UnitType, int]] = {}
        self.fighters: list[SimUnit] = []  # In sight now.
        self.intruders: list[SimUnit] = []  # Whatever is in sight near something of ours.
        self.hidden: list[SimUnit] = []  # Cloaked and undetected, so not to be aimed at.
        self.fears_cloak = self.saw_structure_fly = False
        self.army: Counter[str] = Counter()
        self.army_value = self.air_value = 0

    def update(self) -> None:
        side = self._side
        player, loop = side.player, side.world.loop
        for tag in player.deaths:
            self._seen.pop(tag, None)
        for news in (player.deaths, player.failures, player.alerts):
            news.clear()
        self.fighters, self.intruders, self.hidden = [], [], []
        homes = [hall.pos for hall in side.halls] or [unit.pos for unit in side.structures[:3]]
        for unit in player.in_sight:
            kind = unit.kind
            if kind.category is Category.ARMY:
                self._seen[unit.tag] = kind, loop
            self.fears_cloak |= kind.name in CLOAK_TECH or (unit.cloaked and unit.stats.reach > 0)
            self.saw_structure_fly |= kind.flying and kind.is_structure
            if not unit.exposed:
                self.hidden.append(unit)
                continue
            if unit.stats.fights_unbidden and unit.ready and kind.name != "INTERCEPTOR":
                self.fighters.append(unit)
            radius = HOME_RADIUS + (8 if kind.footprint or unit.stats.reach > 7 else 0)
            if kind.category is not Category.TRANSIENT and any(
                unit.distance(home) < radius for home in homes
            ):
                self.intruders.append(unit)
        self._seen = {tag: s for tag, s in self._seen.items() if s[1] + FORGOTTEN_AFTER > loop}
        kinds = [kind for kind, _ in self._seen.values() if kind.base != "QUEEN"]
        self.army = Counter(kind.name for kind in kinds)
        self.army_value = sum(kind.value for kind in kinds)
        self.air_value = sum(kind.value for kind in kinds if kind.flying and kind.weapons)
