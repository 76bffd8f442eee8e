"""One game, from launch to report."""

import asyncio
import gc
import time
from contextlib import suppress

from loguru import logger
from sc2 import data
from sc2.bot_ai import BotAI
from sc2.main import _play_game
from sc2.player import Bot, Computer

from actors.perception import result_from
from actors.room import Observer, Room
from actors.runtime import Host, InlineHost, ThreadHost
from actors.wiring import RoomConfig
from bot.game.client import NoResultError, TolerantClient
from bot.game.launchers import Launcher, explained, installed, simulated
from bot.game.options import GameError, GameKind, Match, Runtime
from bot.game.player import WarroomBot
from bot.game.report import GameReport
from protocol.game import Result


def play(
    match: Match,
    room_config: RoomConfig,
    *observers: Observer,
    launcher: Launcher | None = None,
    host: Host | None = None,
) -> GameReport:
    gc.collect()  # An earlier game's actors and bot refer to each other, and would pile up.
    with Room(host or host_for(match.runtime), room_config, *observers) as room:
        began = time.perf_counter()
        player = WarroomBot(room)
        room.result = asyncio.run(launch_and_play(match, player, launcher=launcher))
    return GameReport.of(match, room, player.game_info.map_name, time.perf_counter() - began)


def host_for(runtime: Runtime) -> Host:
    return InlineHost() if runtime is Runtime.INLINE else ThreadHost()


async def launch_and_play(
    match: Match, player: BotAI, *, launcher: Launcher | None = None
) -> Result:
    logger.disable("sc2")  # It logs to standard output, which may be carrying JSON.
    us = Bot(data.Race[match.played_race.title()], player, name="Warroom")
    launcher = launcher or (installed if match.game is GameKind.SC2 else simulated)
    server_name = "StarCraft II" if match.game is GameKind.SC2 else "The simulator"
    with explained(server_name):
        async with launcher(match.map) as connection:
            await connection.create_game([us, _computer(match)], match.realtime, match.seed)
            client, result = TolerantClient(connection.server._ws), data.Result.Undecided
            with suppress(NoResultError):
                result = await _play_game(us, client, match.realtime, None, match.limit_s)
            if match.replay:
                await client.keep_replay(match.replay)
    # burnysc2 calls its own failure to read the map a defeat.
    if isinstance(player, WarroomBot) and not player.begun:
        raise GameError("The game ended before its first step. Try another --map")
    return result_from(result)


def _computer(match: Match) -> Computer:
    return Computer(
        data.Race[match.opponent.race.title()],
        data.Difficulty[match.difficulty.title()],
        data.AIBuild[match.opponent.api_build],
    )
