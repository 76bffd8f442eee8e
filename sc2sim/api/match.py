"""A game as the API runs it: who has joined, and how far each of them has asked it to go."""

import asyncio
import gc
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from uuid import uuid4

from s2clientprotocol import sc2api_pb2 as api

from protocol.catalogue import Patch, Race
from protocol.clock import LOOPS_PER_SECOND
from protocol.game import Result
from protocol.observation import RACES
from sc2sim.api.debug import carry_out
from sc2sim.api.game_data import API_RACES, game_data
from sc2sim.api.seat import PlayerSeat
from sc2sim.api.spectator import Spectator
from sc2sim.engine.step import LONGEST_SLICE
from sc2sim.events import Tell
from sc2sim.game import Game
from sc2sim.maps import Layout
from sc2sim.players.match import SimMatch
from sc2sim.report import Departure, RunReport, SideReport

LOOPS_BETWEEN_YIELDS = 20 * LONGEST_SLICE  # So that one long step does not stall other games.
LONGEST_SLEEP_S = 1
RESULTS = {Result.VICTORY: api.Victory, Result.DEFEAT: api.Defeat, Result.TIE: api.Tie}


@dataclass(frozen=True, kw_only=True)
class Setup:
    layout: Layout
    players: list[api.PlayerInfo]
    seed: int
    workers: int
    realtime: bool  # Bots do not step it, but ask for the frame that they want next.
    clocked: bool  # It goes by the wall clock, and waits for nobody.
    fog: bool
    idle_computer: bool
    last_loop: int | None  # When a tie is called.
    patch: Patch
    spectated: bool
    viewpoint: int


class HostedMatch:
    def __init__(self, setup: Setup, tell: Tell) -> None:
        self.setup = setup
        self.seats: dict[int, PlayerSeat] = {}
        self._id = uuid4().hex[:12]
        self._spectator: Spectator | None = None
        self._tell = tell
        self._match: SimMatch | None = None
        self._vacant = [each for each in setup.players if each.type == api.Participant]
        self._wanted: dict[int, int] = {}  # The loop that each bot still here has stepped to.
        self._departures: dict[int, Departure] = {}
        self._changed = asyncio.Event()
        self._began = 0.0

    @property
    def game(self) -> Game | None:
        return self._match.game if self._match else None

    @property
    def open(self) -> bool:
        return bool(self._vacant) and not self._departures

    @property
    def over(self) -> bool:
        return self.game is not None and self.game.over

    @cached_property
    def data(self) -> api.ResponseData:
        world = self.running().world
        return game_data((each.kind for each in world.layout.fixtures), world.patch)

    def admit(self, request: api.RequestJoinGame) -> int:
        place = self._vacant.pop(0)
        place.race_requested, place.player_name = request.race, request.player_name
        self._wanted[place.player_id] = 0
        if not self._vacant:
            self._start()
        return place.player_id

    async def started(self) -> None:
        while self.game is None:
            await self._changed.wait()

    def again(self) -> "HostedMatch":
        """The same game from its start, for a bot on its own."""
        match = HostedMatch(self.setup, self._tell)
        (bot,) = (each for each in self.setup.players if each.type == api.Participant)
        match.admit(api.RequestJoinGame(race=bot.race_requested, player_name=bot.player_name))
        return match

    def seat_computer(self, player: int, build: str, difficulty: str) -> None:
        """Both are spelt as in the API."""
        for note in self._started().seat_computer(player, build, difficulty):
            self._tell(note)

    async def step(self, player: int, count: int) -> None:
        """The game moves on once every bot has asked it to."""
        game = self.running()
        goal = self._wanted[player] = game.world.loop + count
        self._announce_departures()
        await self._run_to(min(self._wanted.values()))
        while not game.over and game.world.loop < goal:
            await self._changed.wait()

    async def keep_time(self, player: int, until: int = 0) -> None:
        """Bring a real-time game up to the clock, and any game up to a loop if one is given."""
        game = self.running()
        if self.setup.clocked:
            await self._run_to(self._loop_by_the_clock())
            while not game.over and game.world.loop < until:
                wait = self._began + until / LOOPS_PER_SECOND - time.monotonic()
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._changed.wait(), min(wait, LONGEST_SLEEP_S))
                await self._run_to(self._loop_by_the_clock())
        elif until > game.world.loop:  # Or a bot that takes it for real time would hang.
            await self.step(player, until - game.world.loop)

    def leave(self, player: int, departure: Departure) -> None:
        """Whoever leaves a game that is not over loses it. The last to go closes it."""
        del self._wanted[player]
        if player in self.seats and self.seats[player].crash and departure is not Departure.HUNG:
            departure = Departure.CRASHED
        if not self.over:
            self._departures[player] = departure
        if self.game:
            self._announce_departures()
            if not self._wanted:
                if self._spectator:
                    self._spectator.show_frame()
                self._tell(self._report())

    def running(self) -> Game:
        return self._started().game

    def results(self) -> list[api.PlayerResult]:
        match = self._started()
        return [
            api.PlayerResult(player_id=each.id, result=RESULTS[match.result(each)])
            for each in match.game.world.players
        ]

    def describe(self, seat: PlayerSeat, info: api.ResponseGameInfo) -> None:
        info.map_name = info.local_map_path = self.setup.layout.name
        info.player_info.extend(self._players_as_seen_by(seat.player.id))
        info.start_raw.CopyFrom(seat.view.start_raw())

    def observe(self, seat: PlayerSeat, answer: api.ResponseObservation) -> None:
        seat.observe(answer)
        if (spectator := self._spectator) and spectator.seat is seat:
            if not spectator.begun:
                self.describe(seat, info := api.ResponseGameInfo())
                ours, theirs = self._name(seat.player.id), self._name(3 - seat.player.id)
                spectator.begin(
                    self.data, info, answer.observation, self.setup.seed, (ours, theirs)
                )
            spectator.see(answer.observation)

    def _players_as_seen_by(self, viewer: int) -> list[api.PlayerInfo]:
        """A random opponent's race is not given away."""
        players = [api.PlayerInfo() for _ in self.setup.players]
        for shown, real in zip(players, self.setup.players, strict=True):
            shown.CopyFrom(real)
            if real.player_id != viewer:
                shown.ClearField("race_actual")
        return players

    def say(self, speaker: int, chat: api.ActionChat) -> None:
        if self._spectator:
            self._spectator.hear(speaker, chat)
        for listener, seat in self.seats.items():
            if listener == speaker or chat.channel != api.ActionChat.Team:
                seat.chat.append(api.ChatReceived(player_id=speaker, message=chat.message))

    def _started(self) -> SimMatch:
        if self._match is None:
            raise LookupError("the game has not started")
        return self._match

    def _start(self) -> None:
        gc.collect()  # Earlier games are full of cycles, and too old for the collector to look.
        setup = self.setup
        self._match = SimMatch(
            setup.layout,
            [RACES.get(info.race_requested, Race.UNKNOWN) for info in setup.players],
            seed=setup.seed,
            workers=setup.workers,
            fog=setup.fog,
            last_loop=setup.last_loop,
            patch=setup.patch,
        )
        game = self._match.game
        for info, player in zip(setup.players, game.world.players, strict=True):
            info.race_actual = API_RACES[player.race]
            if info.type == api.Participant:
                self.seats[player.id] = PlayerSeat(game.world, player)
            elif not setup.idle_computer:
                build = api.AIBuild.Name(info.ai_build)
                self.seat_computer(player.id, build, api.Difficulty.Name(info.difficulty))
        game.observed = [seat.player for seat in self.seats.values()]
        if setup.spectated:
            seat = self.seats.get(setup.viewpoint) or self.seats[min(self.seats)]
            self._spectator = Spectator(self._id, game.world, seat, self._tell)
        self._began = time.monotonic()
        self._announce()

    def _loop_by_the_clock(self) -> int:
        return int((time.monotonic() - self._began) * LOOPS_PER_SECOND)

    async def _run_to(self, goal: int) -> None:
        game = self.running()
        while not game.over and game.world.loop < goal:
            self._obey_debug_commands(game)
            self._started().run(min(goal - game.world.loop, LOOPS_BETWEEN_YIELDS))
            if not game.over and game.world.loop < goal:
                await asyncio.sleep(0)
        if game.over or not self.setup.clocked:
            self._announce()

    def _obey_debug_commands(self, game: Game) -> None:
        for seat in self.seats.values():
            if seat.debug_commands:
                game.prepare()  # So that the built-in players see the same, however it is timed.
                carry_out(game, seat.player, seat.debug_commands)
                seat.debug_commands.clear()

    def _announce_departures(self) -> None:
        """A bot hears that the other has gone once it steps, so both can stop at the same limit."""
        game = self.running()
        waiting = all(wanted > game.world.loop for wanted in self._wanted.values())
        if self._departures and not game.over and (waiting or self.setup.clocked):
            game.losers = [each for each in game.world.players if each.id in self._departures]
        if game.over:
            self._announce()

    def _announce(self) -> None:
        self._changed.set()
        self._changed.clear()

    def _name(self, player: int) -> str:
        return self.setup.players[player - 1].player_name or self._started().computers.get(
            player, ""
        )

    def _report(self) -> RunReport:
        match, setup = self._started(), self.setup
        sides = [
            SideReport(
                player=player.id,
                name=self._name(player.id),
                race=player.race,
                bot=player.id in self.seats,
                result=match.result(player),
                departure=self._departures.get(player.id),
            )
            for player in match.game.world.players
        ]
        for number, seat in self.seats.items():
            sides[number - 1] = seat.added_to(sides[number - 1])
        return RunReport(
            game=self._id,
            map=setup.layout.name,
            seed=setup.seed,
            patch=setup.patch.version,
            loops=match.game.world.loop,
            sides=tuple(sides),
        )
