"""A simulated game with the war room seated in the simulator's own process."""

import gc
import time
from contextlib import ExitStack
from math import inf
from typing import Self

from actors.room import Observer, Room
from actors.runtime import Host, InlineHost
from actors.wiring import RoomConfig
from bot.game.options import GameError, Match
from bot.game.report import GameReport
from protocol.catalogue import Race
from protocol.clock import seconds
from protocol.copying import Copyable
from protocol.game import Result
from sc2sim.launch import GENERATED_MAPS
from sc2sim.seat import Assets, MapError, Seat, SimMatch, map_at

US, THEM = 1, 2


class DirectMatch(Copyable):
    """It gives the orders that `play` gives on the same seed, with no server and no burnysc2.

    Leaving the `with` block ends the game, however it is left. The host is inline unless given.
    On that host, `copy()` gives a game that can be played on by itself, with no log or ledger.

    Example::

        with DirectMatch(Match(seed=3), RoomConfig.load()) as game:
            game.run(loops(120))
            print(game.loop, game.over)
            game.run()
        print(game.report().result)
    """

    def __init__(
        self, match: Match, room_config: RoomConfig, *observers: Observer, host: Host | None = None
    ) -> None:
        self._began = time.perf_counter()
        try:
            layout = map_at(match.map or GENERATED_MAPS[0])
        except MapError as error:
            raise GameError(str(error)) from error
        self._random_race = match.opponent.race == "random"
        race = Race.UNKNOWN if self._random_race else Race(match.opponent.race.title())
        self.match = match
        ours = Race(match.played_race.title())
        self.simulation = SimMatch(layout, (ours, race), seed=match.seed)
        self.simulation.seat_computer(THEM, match.opponent.api_build, match.difficulty.title())
        self.game = self.simulation.game
        self.room = Room(host or InlineHost(), room_config, *observers)
        self.seat = Seat(self.game, US, self.room.game)
        self.game.observed = [self.seat.player]

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            stack.enter_context(self.room)
            self.room.start(self.seat.started(enemy_race_known=not self._random_race))
            stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self.room.result = self.result
        self.room.__exit__()

    @property
    def loop(self) -> int:
        return self.game.world.loop

    @property
    def over(self) -> bool:
        return self.game.over or seconds(self.loop) > self.match.limit_s

    @property
    def result(self) -> Result:
        """Unknown until the game is over."""
        if self.over and not self.game.over:
            return Result.TIE
        return self.simulation.result(self.seat.player)

    def assets(self) -> tuple[Assets, Assets]:
        """Ours and theirs, with no fog."""
        ours, theirs = self.game.world.players
        return Assets.of(ours), Assets.of(theirs)

    def step(self) -> None:
        """One tick of the room, and the loops up to its next."""
        if not self.over:
            self.seat.give(self.room.tick(self.seat.snapshot()))
            self.simulation.run(self.room.pace())

    def run(self, loops: float = inf) -> None:
        """Play on in whole ticks, for at least this long or to the end."""
        end = self.loop + loops
        while self.loop < end and not self.over:
            self.step()

    def report(self) -> GameReport:
        """Whole once the `with` block is left, and the actors have had their last word."""
        self.room.result, name = self.result, self.game.world.layout.name
        return GameReport.of(self.match, self.room, name, time.perf_counter() - self._began)


def play(
    match: Match, room_config: RoomConfig, *observers: Observer, host: Host | None = None
) -> GameReport:
    gc.collect()  # An earlier game's units and actors refer to each other, and would pile up.
    with DirectMatch(match, room_config, *observers, host=host) as game:
        game.run()
    return game.report()
