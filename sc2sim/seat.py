"""A player's place at a game in this process: snapshots out and commands in, with no server."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Protocol

from protocol.catalogue import UPGRADES, Patch, Race
from protocol.copying import shared
from protocol.figures import figures_in, prices_in
from protocol.game import Figures, GameStarted, Price
from protocol.ids import GameIds
from protocol.observation import map_of
from protocol.orders import OrderBook
from protocol.snapshot import Snapshot
from protocol.terrain import Terrain
from protocol.tick import Command
from sc2sim.api.game_data import game_data
from sc2sim.engine.world import World
from sc2sim.maps import MapError
from sc2sim.players.assets import Assets
from sc2sim.players.controls import Controls
from sc2sim.players.match import SimMatch, map_at
from sc2sim.players.sight import Sight
from sc2sim.players.snapshots import SnapshotParts, as_sent

__all__ = ["Assets", "MapError", "Seat", "SimMatch", "map_at"]


class Playable(Protocol):
    """A `Game` or a `Battle`."""

    world: World

    def prepare(self) -> None: ...


class Seat:
    """One player's view of a `Game`, and its say in it, just as a bot has them through the API.

    `player` is 1 or 2, and `name` goes into each message as its `game`.

    Example::

        seat = Seat(game, 1)
        worker = seat.snapshot().ours(Category.WORKER)[0]
        seat.give([Command(worker.tag, "MOVE", Point(40, 40))])
        game.run(loops(5))
        print(seat.snapshot().own)
    """

    def __init__(self, game: Playable, player: int, name: str = "") -> None:
        world = game.world
        self.player = world.players[player - 1]
        self.name = name
        self._game = game
        self._data = _game_data(world.patch)
        self._sight = Sight(world, self.player)
        self._parts = SnapshotParts(self._sight, self._data.ids)
        self._controls = Controls(world, self.player)
        self._orders = OrderBook(self._data.ids)
        self._shown = Snapshot(0, game=name)

    def started(self, *, enemy_race_known: bool = True) -> GameStarted:
        """The start of the game. Ask before the first loop is played."""
        world, data = self._game.world, self._data
        layout, enemy = world.layout, world.enemy_of(self.player)
        walls = {unit.tag for unit in world.minerals if unit.kind.id in data.ids.walls}
        game_map = map_of(
            layout.name,
            Terrain.of(self._sight.pathable(), layout.buildable, layout.heights),
            self._parts.own(),
            [each for each in self._parts.resources() if each.tag not in walls],
            [*map(as_sent, layout.starts_but(self.player.start))],
        )
        race = enemy.race if enemy_race_known else Race.UNKNOWN
        prices, changed = dict(data.prices), dict(data.changed)
        return GameStarted(self.player.race, race, game_map, prices, changed, game=self.name)

    def snapshot(self) -> Snapshot:
        """The game now, with the deaths and refusals since the last call."""
        stock, news, parts = self._sight.stock(), self._sight.take_news(), self._parts
        self._shown = Snapshot(
            game=self.name,
            loop=self._game.world.loop,
            minerals=stock.minerals,
            gas=stock.gas,
            supply_used=float(stock.supply_used),
            supply_cap=stock.supply_cap,
            workers=stock.workers,
            own=parts.own(),
            enemy=parts.enemy(),
            resources=parts.resources(),
            upgrades=self._data.ids.researched([UPGRADES[n].id for n in self.player.upgrades]),
            dead=tuple(news.deaths),
            score=parts.score(),
            refused=self._orders.refusals(news.failures),
            supply_costs=self._data.supply_costs,
        )
        return self._shown

    def give(self, commands: Sequence[Command]) -> None:
        """Answer the latest snapshot. The next one tells of any command that is refused."""
        if not commands:
            return
        self._game.prepare()  # The built-in players answer the same frame, and do so first.
        orders = self._orders.orders(commands, self._shown)
        results = [
            self._controls.order(
                ability, tags, as_sent(target) if isinstance(target, tuple) else target, queue=queue
            )
            for ability, tags, target, queue, _ in orders
        ]
        self._orders.note_results(orders, results)


@shared
@dataclass(frozen=True)
class _GameData:
    """What a client makes of the simulator's answer to a `data` request."""

    ids: GameIds
    prices: dict[str, Price]
    changed: dict[str, Figures]
    supply_costs: dict[str, float]


@lru_cache
def _game_data(patch: Patch) -> _GameData:
    data = game_data((), patch)
    changed = dict(figures_in(data))
    supply_costs = {name: each.supply for name, each in changed.items()}
    return _GameData(GameIds(data), dict(prices_in(data)), changed, supply_costs)
