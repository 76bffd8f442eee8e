"""Recording a map from the real game, so that the simulator can be played on it."""

import asyncio
from pathlib import Path

from s2clientprotocol import sc2api_pb2 as api
from sc2.client import Client
from sc2.data import Difficulty, Race
from sc2.player import AbstractPlayer, Computer, Human

from actors.storage.outputs import FileKind, OutputError, check_output, write_file
from bot.game.launchers import NOT_INSTALLED, NotInstalledError, explained, installed
from bot.game.options import GameError
from sc2sim.maps import Layout, Recording, is_recording, layout_of, packed

RECORDING = FileKind("a recorded map", is_recording)
EVERYTHING = api.RequestData(
    ability_id=True, unit_type_id=True, upgrade_id=True, buff_id=True, effect_id=True
)


def record_map(name: str, out: Path) -> Layout:
    """Start a game on the map, and keep its first frame. Only a map that can be played is kept."""
    check_output(out, RECORDING)
    if out.suffix.lower() != ".sc2rec":
        raise OutputError(f"{out} is no name for a recorded map: it must end in .sc2rec")
    try:
        recording = asyncio.run(_first_frame(name))
    except NotInstalledError as error:
        raise GameError(f"{NOT_INSTALLED} A map is recorded from the game itself") from error
    try:
        layout = layout_of(recording)
    except ValueError as error:
        raise GameError(f"The simulator cannot play on {name}: {error}") from error
    write_file(out, packed(recording))
    return layout


async def _first_frame(name: str) -> Recording:
    players: list[AbstractPlayer] = [Human(Race.Terran), Computer(Race.Zerg, Difficulty.Easy)]
    with explained("StarCraft II"):
        async with installed(name) as connection:
            await connection.create_game(players, realtime=False)
            client = Client(connection.server._ws)
            await client.join_game(race=Race.Terran)
            data = await client._execute(data=EVERYTHING)
            info = await client._execute(game_info=api.RequestGameInfo())
            frame = await client.observation()
            await client.leave()
    return Recording(data.data, info.game_info, frame.observation.observation)
