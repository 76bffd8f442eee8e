"""Where games are set up and joined."""

import asyncio
import secrets

from s2clientprotocol import common_pb2
from s2clientprotocol import sc2api_pb2 as api

from protocol.catalogue import DEFAULT_PATCH, patch_of
from protocol.clock import loops
from sc2sim.api.match import HostedMatch, Setup
from sc2sim.events import Joined, Tell
from sc2sim.launch import GENERATED_MAPS, ServerSettings, is_map_file
from sc2sim.maps import Layout, MapError, load_map
from sc2sim.players.match import map_at, map_name

# The settings that describe a built-in opponent, and the API's names for them.
FIELDS = {"race": "race", "difficulty": "difficulty", "build": "ai_build"}


class PlayersError(Exception):
    """A game was asked for with players that the simulator cannot seat."""


class Lobby:
    def __init__(self, settings: ServerSettings, tell: Tell) -> None:
        self.tell = tell
        self.settings = settings
        self._map = load_map(settings.map) if settings.map else None
        self._patch = patch_of(settings.patch) if settings.patch else DEFAULT_PATCH
        self._only: HostedMatch | None = None  # With `one_game`, once it is made.
        self._games = 0
        # Games that wait for a guest with the same ports as the host. Any fit the default game.
        self._waiting: dict[HostedMatch, int | None] = {}
        self._changed = asyncio.Event()

    def create(self, request: api.RequestCreateGame) -> HostedMatch:
        """Raises `MapError` and `PlayersError`."""
        settings, notes = self.settings, list[str]()
        if self._only:
            if not self._only.open:
                raise PlayersError("Only one game is played in this run")
            return self._only
        realtime = request.realtime and not settings.one_game
        asked = self._overridden(list(request.player_setup))
        setup = Setup(
            players=self._players(asked, notes),
            layout=self._layout(request.local_map.map_path or request.battlenet_map_name, notes),
            seed=self._seed(request),
            workers=settings.workers,
            realtime=realtime,
            clocked=realtime and not settings.fast,
            fog=not request.disable_fog or (settings.one_game and settings.players == 2),
            idle_computer=len(asked) == 1,
            last_loop=loops(60 * settings.max_minutes) if settings.max_minutes else None,
            patch=self._patch,
            spectated=settings.spectated,
            viewpoint=settings.viewpoint,
        )
        for note in notes:
            self.tell(note)
        match = HostedMatch(setup, self.tell)
        self._games += 1
        if settings.one_game:
            self._only = match
        return match

    async def join(
        self, own: HostedMatch | None, request: api.RequestJoinGame
    ) -> tuple[HostedMatch, int]:
        """Seat a bot in the game that it made, or else in another. Gives its player id too."""
        port = None if self.settings.one_game else request.server_ports.game_port
        while own is None:
            self._waiting = {match: key for match, key in self._waiting.items() if match.open}
            for match, key in self._waiting.items():
                if key in (port, None):
                    return match, self._admit(match, request)
            if self.settings.players and not self._only:
                own, port = self.create(self._default_game()), None
            else:
                self._changed.clear()
                await self._changed.wait()
        player = self._admit(own, request)
        if own.open:
            self._waiting[own] = port
            self._changed.set()
        return own, player

    def _admit(self, match: HostedMatch, request: api.RequestJoinGame) -> int:
        player = match.admit(request)
        if self.settings.followed:
            self.tell(Joined())
        return player

    def _seed(self, request: api.RequestCreateGame) -> int:
        settings = self.settings
        if request.HasField("random_seed") and "seed" not in settings.overrides:
            return request.random_seed
        if settings.seed is not None:
            return settings.seed
        if settings.first_seed is not None and not self._games:
            return settings.first_seed
        return secrets.randbits(31)

    def _overridden(self, asked: list[api.PlayerSetup]) -> list[api.PlayerSetup]:
        """The players that a host asks for, with whatever the settings say in their place."""
        settings, usual = self.settings, list(self._default_game().player_setup)
        fields = [FIELDS[name] for name in settings.overrides if name in FIELDS]
        computers = [each for each in asked if each.type == api.Computer]
        if settings.one_game:
            alone = settings.players == 1 and computers
            asked = [usual[0], computers[0]] if alone else usual
        elif fields and len(asked) == 1:
            asked = [*asked, self._computer()]
        for computer in (each for each in asked if each.type == api.Computer):
            for field in fields:
                setattr(computer, field, getattr(self._computer(), field))
        return asked

    def _layout(self, path: str, notes: list[str]) -> Layout:
        name = map_name(path)
        try:
            layout = self._map or map_at(path)
        except MapError:
            if not self.settings.stand_ins or is_map_file(name):
                raise
            layout = load_map(GENERATED_MAPS[0])
        if path != self.settings.map and name.lower() != layout.name.lower():
            notes.append(f"The map {layout.name} stands in for {name}.")
        return layout

    def _players(self, asked: list[api.PlayerSetup], notes: list[str]) -> list[api.PlayerInfo]:
        bots = [each for each in asked if each.type == api.Participant]
        watched = any(each.type == api.Observer for each in asked)
        if watched or len(bots) not in (1, 2) or not (len(asked) == 2 or self.settings.stand_ins):
            raise PlayersError("The simulator plays one against one, and one must be a bot")
        if len(asked) == 1:
            notes.append("An opponent that only mines stands in the empty place.")
            asked = [*asked, api.PlayerSetup(type=api.Computer, race=common_pb2.Terran)]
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

    def _computer(self) -> api.PlayerSetup:
        settings = self.settings
        return api.PlayerSetup(
            type=api.Computer,
            race=common_pb2.Race.Value(settings.race),
            difficulty=api.Difficulty.Value(settings.difficulty),
            ai_build=api.AIBuild.Value(settings.build),
        )

    def _default_game(self) -> api.RequestCreateGame:
        settings, bot = self.settings, api.PlayerSetup(type=api.Participant)
        return api.RequestCreateGame(
            local_map=api.LocalMap(map_path=settings.map or GENERATED_MAPS[0]),
            player_setup=[bot, bot if settings.players == 2 else self._computer()],
            realtime=settings.realtime,
        )
