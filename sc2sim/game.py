"""A game from its first loop to its result."""

from collections.abc import Sequence
from typing import Protocol

from protocol.catalogue import DEFAULT_PATCH, Category, Patch, Race, staple
from protocol.copying import Copyable
from sc2sim.abilities import command
from sc2sim.abilities.autocast import autocast
from sc2sim.engine.entities import SimPlayer
from sc2sim.engine.larvae import IDLE_LARVAE, hatch_larva
from sc2sim.engine.step import LONGEST_SLICE, advance, defeated, settle
from sc2sim.engine.vision import update_vision
from sc2sim.engine.world import World
from sc2sim.maps import Layout

__all__ = ["Game", "Mind"]

# By the number of workers at the start: how much less supply a town hall provides, unless
# the patch has already cut it to that.
HALL_SUPPLY_CUT = {12: 0, 8: 2}
LONG_AGO = -10_000


class Mind(Protocol):
    """A player that runs inside the simulator, such as `Opponent`. It thinks before each slice."""

    def think(self) -> None: ...


class Game(Copyable):
    """A game that runs in this process, with no server. The `seed` chooses the start locations.

    Example::

        game = Game(load_map("Highlands"), [Race.TERRAN, Race.ZERG], seed=1)
        game.run(loops(60))
        print([player.minerals for player in game.world.players])
    """

    def __init__(
        self,
        layout: Layout,
        races: Sequence[Race],
        *,
        seed: int = 0,
        workers: int = 12,
        fog: bool = True,
        patch: Patch = DEFAULT_PATCH,
    ) -> None:
        starts = layout.starts_for(seed)
        cut = min(HALL_SUPPLY_CUT[workers], patch.units["NEXUS"].supply_provided - 13)
        first, second = (SimPlayer(n + 1, races[n], starts[n], cut, patch) for n in (0, 1))
        self.world = World(layout, (first, second), seed)
        self.minds: list[Mind] = []
        self.losers: list[SimPlayer] = []
        self.observed = [first, second]  # Whose sight must be up to date after every slice.
        self._prepared = -1
        for player in self.world.players:
            _place_starting_units(self.world, player, workers)
            if not fog:
                player.cheats.add("show_map")
        settle(self.world)

    @property
    def over(self) -> bool:
        return bool(self.losers)

    def prepare(self) -> None:
        """The part of the next slice that no bot waits for, and so can be done while one thinks."""
        world = self.world
        if self._prepared != world.slices and not self.losers:
            self._prepared = world.slices
            for player in world.players:
                # A built-in player with no enemy in sight looks up only now and then.
                if player not in self.observed and (player.in_sight or world.slices % 2):
                    update_vision(world, player)
            for mind in self.minds:
                mind.think()

    def run(self, loops: int) -> None:
        """Play on, for this long or to the end."""
        world, end = self.world, self.world.loop + loops
        while world.loop < end and not self.losers:
            self.prepare()
            for player in world.players:
                autocast(world, player)
            advance(world, min(LONGEST_SLICE, end - world.loop), self.observed)
            self.losers = [player for player in world.players if defeated(player)]


def _place_starting_units(world: World, player: SimPlayer, workers: int) -> None:
    hall = world.spawn(staple(player.race, Category.TOWNHALL), player, player.start)
    hall.born = LONG_AGO
    fields = sorted(world.fields_near(hall), key=hall.distance)
    hall.worker_rally = fields[0] if fields else None
    for number in range(workers):
        field = fields[number % len(fields)] if fields else None
        place = world.ground.nearest_open(*hall.pos.towards((field or hall).pos, 3.2))
        worker = world.spawn(staple(player.race, Category.WORKER), player, place)
        if field:
            command(world, worker, "HARVEST_GATHER", field)
    if player.race is Race.ZERG:
        world.spawn("OVERLORD", player, world.ground.clamp(hall.x, hall.y + 3))
        for _ in range(IDLE_LARVAE):
            hatch_larva(world, hall)
