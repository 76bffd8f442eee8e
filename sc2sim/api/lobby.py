"""Where games are set up and joined."""

import asyncio
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import PureWindowsPath

from s2clientprotocol import common_pb2
from s2clientprotocol import sc2api_pb2 as api

from sc2sim.api.match import Match, Setup
from sc2sim.launch import GENERATED_MAPS
from sc2sim.maps import MapError, load_map


@dataclass(frozen=True, kw_only=True)
class House:
    """The server's own choices, for whatever a client does not say."""

    players: int = 0  # Bots in the game made for one who only joins. With 0, it waits for a host.
    map: str | None = None  # If given, it also stands in for any map that the simulator lacks.
    race: str = "Random"
    difficulty: str = "Medium"
    build: str = "RandomBuild"
    seed: int | None = None
    workers: int = 12
    realtime: bool = False


class Lobby:
    def __init__(self, house: House, tell: Callable[[str], None]) -> None:
        self._house = house
        self.tell = tell
        self._waiting: list[Match] = []  # Games with a place for someone other than their host.
        self._changed = asyncio.Event()

    def create(self, request: api.RequestCreateGame) -> Match:
        """Raises `MapError`."""
        house, name, notes = (
            self._house,
            request.local_map.map_path or request.battlenet_map_name,
            [],
        )
        try:
            layout = load_map(name)
        except MapError:
            if house.map is None:
                raise
            layout = load_map(house.map)
            notes.append(f"The map {layout.name} stands in for {PureWindowsPath(name).stem}.")
        players = [
            api.PlayerInfo(player_id=number, type=each.type)
            if each.type == api.Participant
            else api.PlayerInfo(
                player_id=number,
                type=api.Computer,
                race_requested=each.race or common_pb2.Random,
                difficulty=each.difficulty,
                ai_build=each.ai_build,
            )
            for number, each in enumerate(request.player_setup, 1)
        ]
        seed = request.random_seed if request.HasField("random_seed") else house.seed
        setup = Setup(
            layout=layout,
            players=players,
            seed=secrets.randbits(31) if seed is None else seed,
            workers=house.workers,
            realtime=request.realtime,
            fog=not request.disable_fog,
            stand_ins=notes,
        )
        match = Match(setup, self.tell)
        if all(each.type == api.Participant for each in players):
            self._waiting.append(match)
            self._changed.set()
        return match

    async def find(self) -> tuple[Match, bool]:
        """A game for one who has made none, and whether they are its host."""
        while True:
            self._waiting = [match for match in self._waiting if match.open]
            if self._waiting:
                return self._waiting.pop(0), False
            if self._house.players:
                return self.create(self._house_game()), True
            self._changed.clear()
            await self._changed.wait()

    def _house_game(self) -> api.RequestCreateGame:
        house, bot = self._house, api.PlayerSetup(type=api.Participant)
        computer = api.PlayerSetup(
            type=api.Computer,
            race=common_pb2.Race.Value(house.race),
            difficulty=api.Difficulty.Value(house.difficulty),
            ai_build=api.AIBuild.Value(house.build),
        )
        return api.RequestCreateGame(
            local_map=api.LocalMap(map_path=house.map or GENERATED_MAPS[0]),
            player_setup=[bot, bot if house.players == 2 else computer],
            realtime=house.realtime,
        )
