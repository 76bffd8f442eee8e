"""A game as the API runs it: who has joined, and how far each of them has asked it to go."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random

from s2clientprotocol import common_pb2
from s2clientprotocol import sc2api_pb2 as api

from protocol.catalogue import Race
from protocol.clock import LOOPS_PER_SECOND, timestamp
from protocol.observation import RACES
from sc2sim.api.game_data import API_RACES
from sc2sim.api.seat import Seat
from sc2sim.engine.step import LONGEST_SLICE
from sc2sim.game import Game
from sc2sim.maps import Layout
from sc2sim.opponents import Opponent, stand_in

NEWS_KEPT = 1000
LOOPS_BETWEEN_BREATHS = 20 * LONGEST_SLICE  # So that one long step does not stall other games.


@dataclass(kw_only=True)
class Setup:
    layout: Layout
    players: list[api.PlayerInfo]
    seed: int
    workers: int = 12
    realtime: bool = False
    fog: bool = True
    stand_ins: list[str] = field(default_factory=list)  # What was asked for, and what was given.


class Match:
    def __init__(self, setup: Setup, tell: Callable[[str], None]) -> None:
        self.setup = setup
        self.game: Game | None = None
        self.seats: dict[int, Seat] = {}
        self.started = asyncio.Event()
        self._tell = tell
        self._vacant = [each for each in setup.players if each.type == api.Participant]
        self._wanted: dict[int, int] = {}  # The loop that each bot has stepped to.
        self._moved = asyncio.Condition()
        self._began = 0.0
        self._closed = False

    @property
    def open(self) -> bool:
        return bool(self._vacant) and not self._closed

    @property
    def over(self) -> bool:
        return self._closed or (self.game is not None and self.game.over)

    def admit(self, request: api.RequestJoinGame, *, host: bool) -> int:
        """The host takes the first place, whoever joins first."""
        place = self._vacant.pop(0 if host else -1)
        place.race_requested, place.player_name = request.race, request.player_name
        if not self._vacant:
            self._start()
        return place.player_id

    async def step(self, player: int, count: int) -> None:
        """The game moves on once every bot has asked it to."""
        game = self.running()
        goal = self._wanted[player] = game.world.loop + count
        while not game.over and (behind := min(self._wanted.values()) - game.world.loop) > 0:
            self._run(min(behind, LOOPS_BETWEEN_BREATHS))
            if behind > LOOPS_BETWEEN_BREATHS:
                await asyncio.sleep(0)
        if len(self.seats) > 1:
            async with self._moved:
                self._moved.notify_all()
                await self._moved.wait_for(lambda: self.over or game.world.loop >= goal)

    async def keep_time(self, until: int = 0) -> None:
        """Bring a real-time game up to the clock, having waited for a loop if one is given."""
        if self.setup.realtime and self.game and not self.over:
            await asyncio.sleep(self._began + until / LOOPS_PER_SECOND - time.monotonic())
            due = max(until, int((time.monotonic() - self._began) * LOOPS_PER_SECOND))
            self._run(due - self.game.world.loop)

    async def leave(self, player: int | None) -> None:
        """Whoever leaves a game that is not over loses it."""
        if self.game and player and not self.game.over:
            self.game.losers = [self.game.world.players[player - 1]]
        self._close()
        self.started.set()
        async with self._moved:
            self._moved.notify_all()

    def running(self) -> Game:
        if self.game is None:
            raise LookupError("the game has not started")
        return self.game

    def results(self) -> list[api.PlayerResult]:
        game = self.running()
        tied = len(game.losers) > 1
        return [
            api.PlayerResult(
                player_id=player.id,
                result=api.Tie if tied else api.Defeat if player in game.losers else api.Victory,
            )
            for player in game.world.players
        ]

    def players_as_seen_by(self, viewer: int) -> list[api.PlayerInfo]:
        """A random opponent's race is not given away."""
        players = [api.PlayerInfo() for _ in self.setup.players]
        for shown, real in zip(players, self.setup.players, strict=True):
            shown.CopyFrom(real)
            if real.player_id != viewer:
                shown.ClearField("race_actual")
        return players

    def say(self, speaker: int, chat: api.ActionChat) -> None:
        for listener, seat in self.seats.items():
            if listener == speaker or chat.channel != api.ActionChat.Team:
                seat.chat.append(api.ChatReceived(player_id=speaker, message=chat.message))

    def _start(self) -> None:
        setup, random = self.setup, Random(self.setup.seed)
        races: list[Race] = []
        for info in setup.players:
            chance = random.choice(list(RACES.values()))
            races.append(
                chance if info.race_requested == common_pb2.Random else RACES[info.race_requested]
            )
            info.race_actual = API_RACES[races[-1]]
        game = self.game = Game(
            setup.layout, races, seed=setup.seed, workers=setup.workers, fog=setup.fog
        )
        for info, player in zip(setup.players, game.world.players, strict=True):
            if info.type == api.Participant:
                self.seats[player.id], self._wanted[player.id] = Seat(game.world, player), 0
            else:
                build, difficulty, notes = stand_in(info.ai_build, info.difficulty, random)
                setup.stand_ins += notes
                game.minds.append(Opponent(game.world, player, build, difficulty, seed=setup.seed))
        for note in setup.stand_ins:
            self._tell(note)
        self._began = time.monotonic()
        self.started.set()

    def _run(self, loops: int) -> None:
        game = self.running()
        game.run(loops)
        for player in game.world.players:
            for news in (player.deaths, player.failures, player.alerts):
                del news[:-NEWS_KEPT]
        if game.over:
            self._close()

    def _close(self) -> None:
        if self.game and not self._closed:
            self._tell(closing_report(self))
        self._closed = True


def closing_report(match: Match) -> str:
    game = match.running()
    lines = [
        f"The simulated game on {match.setup.layout.name} ended at {timestamp(game.world.loop)}."
    ]
    for result, player in zip(match.results(), game.world.players, strict=True):
        lines.append(
            f"Player {player.id} ({player.race}): {api.Result.Name(result.result).lower()}"
        )
        if seat := match.seats.get(player.id):
            lines += [f"  not modelled: {what} x{n}" for what, n in seat.unmodelled.most_common()]
            lines += [f"  refused: {what} x{n}" for what, n in seat.refused.most_common(10)]
    return "\n".join(lines)
