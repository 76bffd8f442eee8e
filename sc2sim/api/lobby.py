"""Where games are set up and joined."""

import asyncio
import secrets

from s2clientprotocol import common_pb2
from s2clientprotocol import sc2api_pb2 as api

from protocol.clock import loops
from sc2sim.api.match import HostedMatch, Setup
from sc2sim.api.report import Tell
from sc2sim.launch import GENERATED_MAPS, ServerSettings
from sc2sim.maps import Layout, MapError, load_map
from sc2sim.players.match import map_at, map_name


class PlayersError(Exception):
    """A game was asked for with players that the simulator cannot seat."""


class Lobby:
    def __init__(self, settings: ServerSettings, tell: Tell) -> None:
        self.tell = tell
        self._settings = settings
        self._map = load_map(settings.map) if settings.map else None
        # Games that wait for a guest with the same ports as the host. Any fit the default game.
        self._waiting: dict[HostedMatch, int | None] = {}
        self._changed = asyncio.Event()

    def create(self, request: api.RequestCreateGame) -> HostedMatch:
        """Raises `MapError` and `PlayersError`."""
        settings, notes = self._settings, list[str]()
        seed = request.random_seed if request.HasField("random_seed") else settings.seed
        setup = Setup(
            players=self._players(request, notes),
            layout=self._layout(request.local_map.map_path or request.battlenet_map_name, notes),
            seed=secrets.randbits(31) if seed is None else seed,
            workers=settings.workers,
            realtime=request.realtime,
            clocked=request.realtime and not settings.fast,
            fog=not request.disable_fog,
            idle_computer=len(request.player_setup) == 1,
            last_loop=loops(60 * settings.max_minutes) if settings.max_minutes else None,
        )
        for note in notes:
            self.tell(note)
        return HostedMatch(setup, self.tell)

    async def join(
        self, own: HostedMatch | None, request: api.RequestJoinGame
    ) -> tuple[HostedMatch, int]:
        """Seat a bot in the game that it made, or else in another. Gives its player id too."""
        port: int | None = request.server_ports.game_port
        while own is None:
            self._waiting = {match: key for match, key in self._waiting.items() if match.open}
            for match, key in self._waiting.items():
                if key in (port, None):
                    return match, match.admit(request)
            if self._settings.players:
                own, port = self.create(self._default_game()), None
            else:
                self._changed.clear()
                await self._changed.wait()
        player = own.admit(request)
        if own.open:
            self._waiting[own] = port
            self._changed.set()
        return own, player

    def _layout(self, path: str, notes: list[str]) -> Layout:
        name = map_name(path)
        try:
            layout = self._map or map_at(path)
        except MapError:
            if not self._settings.stand_ins or name.lower().endswith(".sc2rec"):
                raise
            layout = load_map(GENERATED_MAPS[0])
        if path != self._settings.map and name.lower() != layout.name.lower():
            notes.append(f"The map {layout.name} stands in for {name}.")
        return layout

    def _players(self, request: api.RequestCreateGame, notes: list[str]) -> list[api.PlayerInfo]:
        asked = list(request.player_setup)
        bots = [each for each in asked if each.type == api.Participant]
        watched = any(each.type == api.Observer for each in asked)
        if watched or len(bots) not in (1, 2) or not (len(asked) == 2 or self._settings.stand_ins):
            raise PlayersError("The simulator plays one against one, and one must be a bot")
        if len(asked) == 1:
            notes.append("An opponent that only mines stands in the empty place.")
            asked.append(api.PlayerSetup(type=api.Computer, race=common_pb2.Terran))
        elif len(asked) > 2:
            notes.append(f"A game of one against one stands in for one of {len(asked)} players.")
            asked = sorted(asked, key=lambda each: each.type != api.Participant)[:2]
        return [
            api.PlayerInfo(player_id=number, type=api.Participant)
            if each.type == api.Participant
            else api.PlayerInfo(
                player_id=number,
                type=api.Computer,
                race_requested=each.race or common_pb2.Random,
                difficulty=each.difficulty,
                ai_build=each.ai_build,
            )
            for number, each in enumerate(asked, 1)
        ]

    def _default_game(self) -> api.RequestCreateGame:
        settings, bot = self._settings, api.PlayerSetup(type=api.Participant)
        computer = api.PlayerSetup(
            type=api.Computer,
            race=common_pb2.Race.Value(settings.race),
            difficulty=api.Difficulty.Value(settings.difficulty),
            ai_build=api.AIBuild.Value(settings.build),
        )
        return api.RequestCreateGame(
            local_map=api.LocalMap(map_path=settings.map or GENERATED_MAPS[0]),
            player_setup=[bot, bot if settings.players == 2 else computer],
            realtime=settings.realtime,
        )
