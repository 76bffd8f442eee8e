"""What one player is allowed to know. The API's frames and a seat's snapshots are made of it."""

from collections.abc import Sequence
from math import ceil, inf
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sc2.ids.buff_id import BuffId

from protocol.catalogue import Category, Race
from protocol.terrain import Grid
from sc2sim.abilities.harvest import Staffing, staffing
from sc2sim.abilities.seen_zones import zones_seen
from sc2sim.engine.entities import Failure, RememberedStructure, SimOrder, SimPlayer, SimUnit
from sc2sim.engine.larvae import INJECT
from sc2sim.engine.stats import MINE_MISSILE
from sc2sim.engine.terrain import CLIFF, OPEN
from sc2sim.engine.vision import detects
from sc2sim.engine.world import World, Zone

BUFFS = frozenset(each.name for each in BuffId)  # Any other is the engine's own note on a unit.
MINERALS_CARRIED = "CARRYMINERALFIELDMINERALS"
GAS_CARRIED = {
    Race.PROTOSS: "CARRYHARVESTABLEVESPENEGEYSERGASPROTOSS",
    Race.TERRAN: "CARRYHARVESTABLEVESPENEGEYSERGAS",
    Race.ZERG: "CARRYHARVESTABLEVESPENEGEYSERGASZERG",
}


class Enemies(NamedTuple):
    in_sight: list[SimUnit]  # Of one that is not `exposed`, only the kind and place are known.
    fogged: list[RememberedStructure]


class Neutrals(NamedTuple):
    in_sight: list[SimUnit]
    fogged: list[SimUnit]  # Only the kind and place are known, and it may be gone.


class Stock(NamedTuple):
    """In whole numbers, as the game gives them."""

    minerals: int
    gas: int
    supply_used: int
    supply_cap: int
    workers: int


class News(NamedTuple):
    deaths: list[int]
    failures: list[Failure]
    alerts: list[str]


class Sight:
    def __init__(self, world: World, player: SimPlayer) -> None:
        self.world = world
        self.player = player
        self._levels = np.frombuffer(world.ground.levels, np.uint8)
        self._neutrals_key: bytes | None = None
        self._know_of(list(world.neutral.units.values()))

    def own(self) -> list[SimUnit]:
        """Without those inside a transport or a gas building."""
        return [unit for unit in self.player.units.values() if unit.inside is None]

    def enemies(self) -> Enemies:
        in_sight = [unit for unit in self.player.in_sight if unit.alive]
        tags = {unit.tag for unit in in_sight}
        return Enemies(in_sight, [s for t, s in self.player.remembered.items() if t not in tags])

    def neutrals(self) -> Neutrals:
        """All are known from the start, until seen to be gone. The same object while they last."""
        seen = self._eyes()[self._neutral_cells] >= self._neutral_levels
        if (key := seen.tobytes()) != self._neutrals_key:
            self._neutrals_key, self._neutrals = key, Neutrals([], [])
            for unit, in_sight in zip(self._known, seen.tolist(), strict=True):
                (self._neutrals.in_sight if in_sight else self._neutrals.fogged).append(unit)
        if gone := [unit for unit in self._neutrals.in_sight if not unit.alive]:
            self._know_of([unit for unit in self._known if unit not in gone])
            return self.neutrals()
        return self._neutrals

    def zones(self) -> list[Zone]:
        return zones_seen(self.world, self.player)

    def is_hallucination(self, unit: SimUnit) -> bool:
        """An enemy's looks real, except while it is detected."""
        own = unit.player is self.player
        return unit.hallucination and (own or detects(self.world, self.player, unit))

    def timer(self, unit: SimUnit) -> tuple[int, int] | None:
        """The bar that the game draws over it, if any: the loops left, and the loops in all."""
        loop, own = self.world.loop, unit.player is self.player
        if unit.expires < inf and (own or not unit.hallucination):
            end, length = unit.expires, unit.expires - unit.born
        elif unit.timer and (own or unit.timer[0] != INJECT):
            end, length = unit.buffs.get(unit.timer[0], 0), unit.timer[1]
        elif unit.kind.base == "WIDOWMINE":
            end, length = unit.fires_at, MINE_MISSILE.cooldown
        else:
            return None
        return (ceil(min(end - loop, length)), ceil(length)) if end > loop else None

    def buffs(self, unit: SimUnit) -> tuple[str, ...]:
        """By burnysc2's names. A worker's load counts as one."""
        buffs = tuple([name for name in unit.buffs if name in BUFFS]) if unit.buffs else ()
        if not unit.carried:
            return buffs
        minerals = unit.carried_resource == "minerals"
        return (*buffs, MINERALS_CARRIED if minerals else GAS_CARRIED[unit.kind.race])

    def orders(self, unit: SimUnit) -> Sequence[SimOrder]:
        """An attack on what has just died is over, though the unit has not had its turn since."""
        orders = unit.orders if unit.player is self.player else ()
        if orders and orders[0].ability.fights:
            target = orders[0].target
            if isinstance(target, SimUnit) and not target.alive:
                return orders[1:]
        return orders

    def cooldown(self, unit: SimUnit) -> float:
        """Loops until it can fire again. An enemy's is not known."""
        left = unit.fires_at - self.world.loop
        return left if left > 0 and unit.player is self.player and unit.stats.reach else 0

    def staffing(self) -> dict[SimUnit, Staffing]:
        return staffing(self.world, self.player)

    def stock(self) -> Stock:
        player, worker = self.player, Category.WORKER
        return Stock(
            int(player.minerals),
            int(player.gas),
            int(player.supply_used),
            player.supply_cap,
            [u.kind.category for u in player.units.values() if not u.hallucination].count(worker),
        )

    def take_news(self) -> News:
        """What has happened since the last call."""
        player = self.player
        news = News(player.deaths, player.failures, player.alerts)
        player.deaths, player.failures, player.alerts = [], [], []
        return news

    def cells(self) -> NDArray[np.bool_]:
        """Whether each is in sight."""
        return self._eyes() >= self._levels

    def pathable(self) -> Grid:
        """As if the structures that the player has not seen were not there."""
        ground = self.world.ground
        blocked = np.frombuffer(ground.blocked, np.uint8).copy()
        for unit in self.world.enemy_of(self.player).units.values():
            if unit.cells and unit.tag not in self.player.remembered:
                cells = list(unit.cells)
                blocked[cells] = np.where(blocked[cells] == CLIFF, CLIFF, OPEN)
        pathable: Grid = blocked == OPEN
        return pathable.reshape(ground.height, ground.width)

    def _eyes(self) -> NDArray[np.uint8]:
        return np.frombuffer(self.world.sight[self.player], np.uint8)

    def _know_of(self, neutrals: list[SimUnit]) -> None:
        self._known = neutrals
        self._neutral_cells = np.array([self.world.ground.cell(u.x, u.y) for u in neutrals], int)
        self._neutral_levels = self._levels[self._neutral_cells]
        self._neutrals_key = None
        self._neutrals = Neutrals([], [])
