"""The two places where a game can be played. Each yields a connection, and a map to ask it for."""

import signal
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import Any, NamedTuple

import aiohttp
from sc2.controller import Controller
from sc2.maps import Map
from sc2.paths import Paths
from sc2.sc2process import SC2Process
from sc2sim.launch import GENERATED_MAPS, SimulatorError, simulator

from bot.game.options import GameError


class MapChoice(NamedTuple):
    """What burnysc2 reads of a map. Its own class cannot be built without an install."""

    name: str
    relative_path: str | Path


class Venue(NamedTuple):
    server: Controller
    map: MapChoice


@asynccontextmanager
async def simulated(map_name: str | None) -> AsyncIterator[Venue]:
    name = map_name or GENERATED_MAPS[0]
    no_process: Any = None
    try:
        with simulator() as url:
            async with (
                aiohttp.ClientSession() as session,
                session.ws_connect(url, max_msg_size=0) as socket,
            ):
                yield Venue(Controller(socket, no_process), MapChoice(name, name))
    except SimulatorError as error:
        raise GameError(str(error)) from error


@asynccontextmanager
async def installed(map_name: str | None) -> AsyncIterator[Venue]:
    chosen = Map(_find_map(_maps_folder(), map_name))
    on_interrupt = signal.getsignal(signal.SIGINT)
    async with AsyncExitStack() as stack:
        # burnysc2 takes Ctrl-C for itself, both on the way in and on the way out.
        stack.callback(signal.signal, signal.SIGINT, on_interrupt)
        try:
            server = await stack.enter_async_context(SC2Process())
        except OSError as error:
            raise GameError(f"StarCraft II did not start: {error}") from error
        signal.signal(signal.SIGINT, on_interrupt)
        yield Venue(server, MapChoice(chosen.name, chosen.relative_path))


def _maps_folder() -> Path:
    try:
        return Path(Paths.MAPS)
    except (SystemExit, ValueError, OSError) as error:  # burnysc2 exits when it finds no game.
        raise GameError(
            "StarCraft II is not installed here. Install it, or set SC2PATH to the folder that "
            "holds its Versions folder. Without --game sc2, the simulator is used"
        ) from error


def _find_map(folder: Path, name: str | None) -> Path:
    if name and Map.is_map_file(Path(name)):
        return Path(name).resolve()
    maps = sorted(path for path in folder.rglob("*") if Map.is_map_file(path))
    if not maps:
        raise GameError(f"StarCraft II has no maps: put a ladder map pack in {folder}")
    for path in maps:
        if name is None or name.lower() in (path.stem.lower(), path.name.lower()):
            return path
    names = ", ".join(path.stem for path in maps)
    raise GameError(f"There is no map '{name}' in {folder}. It holds: {names}")
