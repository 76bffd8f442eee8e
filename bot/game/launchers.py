"""The places where a game can be played. Each yields a connection, and a map to ask it for."""

import asyncio
import signal
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import (
    AbstractAsyncContextManager,
    AsyncExitStack,
    asynccontextmanager,
    contextmanager,
)
from pathlib import Path
from typing import Any, NamedTuple

import aiohttp
from loguru import logger
from sc2.controller import Controller
from sc2.maps import Map
from sc2.paths import Paths
from sc2.player import AbstractPlayer
from sc2.protocol import ConnectionAlreadyClosedError, ProtocolError
from sc2.sc2process import SC2Process

from bot.game.options import GameError
from sc2sim.launch import GENERATED_MAPS, watchdog

CLOSE_TIMEOUT_S = 0.3
NOT_INSTALLED = (
    "StarCraft II is not installed here. Install it, or set SC2PATH to the folder that "
    "holds its Versions folder."
)


class NotInstalledError(GameError):
    """The real game was asked for, and is not to be found."""


class MapChoice(NamedTuple):
    """What burnysc2 reads of a map. Its own class cannot be built without an install."""

    name: str
    relative_path: str | Path


class GameConnection(NamedTuple):
    server: Controller
    map: MapChoice

    async def create_game(
        self, players: list[AbstractPlayer], realtime: bool, seed: int | None = None
    ) -> None:
        created = (await self.server.create_game(self.map, players, realtime, seed)).create_game
        if created.HasField("error"):
            raise GameError(created.error_details or f"The game refused the map {self.map.name}")


@contextmanager
def explained(server_name: str) -> Iterator[None]:
    """Turn a lost connection or a refused request into one message."""
    try:
        yield
    except (ConnectionAlreadyClosedError, ConnectionError, aiohttp.ClientError) as error:
        raise GameError(f"{server_name} stopped before the game ended") from error
    except ProtocolError as error:
        raise GameError(f"{server_name} refused to go on: {error}") from error


Launcher = Callable[[str | None], AbstractAsyncContextManager[GameConnection]]


@asynccontextmanager
async def attached(url: str, map_name: str | None) -> AsyncIterator[GameConnection]:
    """A server that is running already."""
    name = map_name or GENERATED_MAPS[0]
    no_process: Any = None
    briefly = aiohttp.ClientWSTimeout(ws_close=CLOSE_TIMEOUT_S)
    async with (
        aiohttp.ClientSession() as session,
        session.ws_connect(url, max_msg_size=0, timeout=briefly) as socket,
    ):
        yield GameConnection(Controller(socket, no_process), MapChoice(name, name))


@asynccontextmanager
async def simulated(map_name: str | None) -> AsyncIterator[GameConnection]:
    from sc2sim.hosting import simulator_thread  # The real game needs none of the engine.

    with simulator_thread() as url:
        async with attached(url, map_name) as connection:
            yield connection


@asynccontextmanager
async def installed(map_name: str | None) -> AsyncIterator[GameConnection]:
    chosen = Map(_find_map(map_name))
    async with AsyncExitStack() as stack:
        process = _Process(stack.enter_context(watchdog()))
        stack.callback(process.give_back_ctrl_c)
        try:
            server = await stack.enter_async_context(process)
        except OSError as error:
            cause = error.strerror or "it did not answer in three minutes"
            raise GameError(f"StarCraft II did not start: {cause}") from error
        yield GameConnection(server, MapChoice(chosen.name, chosen.relative_path))


class _Process(SC2Process):
    """burnysc2 takes Ctrl-C for itself, and would wait three minutes for a game that crashed."""

    def __init__(self, clear_up: Callable[[int | Path], None]) -> None:
        super().__init__()
        clear_up(Path(self._tmp_dir))
        self._clear_up = clear_up
        self._on_interrupt = signal.getsignal(signal.SIGINT)

    def give_back_ctrl_c(self) -> None:
        signal.signal(signal.SIGINT, self._on_interrupt)

    async def _connect(self) -> aiohttp.ClientWebSocketResponse:
        if self._process:
            self._clear_up(self._process.pid)
        self.give_back_ctrl_c()
        connecting = asyncio.create_task(super()._connect())
        try:
            while not connecting.done():
                # Wine's launcher exits with 0, and leaves the game running.
                if code := self._process and self._process.poll():
                    raise GameError(f"StarCraft II stopped as it started (exit code {code})")
                await asyncio.wait([connecting], timeout=0.1)
            return connecting.result()
        finally:
            connecting.cancel()


def installed_maps() -> list[Path]:
    folder = maps_folder()
    maps = sorted(path for path in folder.rglob("*") if Map.is_map_file(path))
    if not maps:
        raise GameError(f"StarCraft II has no maps: put a ladder map pack in {folder}")
    return maps


def maps_folder() -> Path:
    logger.disable("sc2")
    try:
        return Path(Paths.MAPS)
    except (SystemExit, ValueError, OSError) as error:  # burnysc2 exits when it finds no game.
        raise NotInstalledError(f"{NOT_INSTALLED} Use --game sim for the simulator") from error


def _find_map(name: str | None) -> Path:
    folder = maps_folder()
    if name and Map.is_map_file(Path(name)):
        return Path(name).resolve()
    maps = installed_maps()
    for path in maps:
        if name is None or name.lower() in (path.stem.lower(), path.name.lower()):
            return path
    names = ", ".join(path.stem for path in maps)
    raise GameError(f"There is no map '{name}' in {folder}. It holds: {names}")
