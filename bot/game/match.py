"""One game, from launch to report."""

import asyncio
import gc
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

import aiohttp
from loguru import logger
from msgspec import Struct
from sc2 import data
from sc2.bot_ai import BotAI
from sc2.main import _play_game
from sc2.player import Bot, Computer
from sc2.protocol import ConnectionAlreadyClosedError, ProtocolError

from actors.perception import result_from
from actors.recording.summary import AdviceRecord, Listener, ReadRecord, StrategyRecord, TickTimes
from actors.room import Room
from actors.runtime import Host, InlineHost, ThreadHost
from actors.wiring import Staff
from bot.game.client import NoResultError, TolerantClient
from bot.game.launchers import Launcher, installed, simulated
from bot.game.options import GameError, GameKind, Match, Runtime
from bot.game.player import Player, Spectator
from protocol.catalogue import Race
from protocol.game import Result
from protocol.llm import Usage
from protocol.message import Message


class Report(Struct, frozen=True, kw_only=True):
    game: GameKind
    result: Result
    map: str
    opponent: str
    difficulty: str
    seed: int
    loops: int
    wall_s: float
    ticks: int
    late_ticks: int
    tick_ms: TickTimes
    advice: list[AdviceRecord]
    reads: list[ReadRecord]
    strategies: list[StrategyRecord]
    llm: Usage
    notices: list[str]
    replay: str | None = None


def play(
    match: Match,
    staff: Staff,
    *,
    listener: Listener | None = None,
    spectator: Spectator | None = None,
    venue: Launcher | None = None,
    host: Host | None = None,
    overhear: Mapping[type[Message], Callable[[Any], object]] | None = None,
    opened: Callable[[Room], object] = lambda _: None,
) -> Report:
    gc.collect()  # An earlier game's actors and bot refer to each other, and would pile up.
    with Room(host or host_for(match.runtime), staff, listener) as room:
        for kind, callback in (overhear or {}).items():
            room.overhear(kind, callback)
        opened(room)
        began = time.perf_counter()
        player = Player(room, spectator)
        room.result = asyncio.run(launch_and_play(match, player, venue=venue))
    journal = room.journal
    return Report(
        game=match.game,
        result=room.result,
        map=player.game_info.map_name,
        opponent=str(match.opponent),
        difficulty=match.difficulty,
        seed=match.seed,
        loops=room.loop,
        wall_s=round(time.perf_counter() - began, 2),
        ticks=len(journal.tick_ms),
        late_ticks=journal.late_ticks,
        tick_ms=journal.tick_times(),
        advice=journal.advice,
        reads=journal.reads,
        strategies=journal.strategies,
        llm=journal.usage,
        notices=journal.notices,
        replay=match.saved_replay(),
    )


def host_for(runtime: Runtime) -> Host:
    return InlineHost() if runtime is Runtime.INLINE else ThreadHost()


async def launch_and_play(
    match: Match, player: BotAI, race: Race = Race.PROTOSS, *, venue: Launcher | None = None
) -> Result:
    logger.disable("sc2")  # It logs to standard output, which may be carrying JSON.
    us = Bot(data.Race[race.value], player, name="Warroom")
    venue = venue or (installed if match.game is GameKind.SC2 else simulated)
    server_name = "StarCraft II" if match.game is GameKind.SC2 else "The simulator"
    try:
        async with venue(match.map) as (server, map):
            players = [us, _computer(match)]
            created = (
                await server.create_game(map, players, match.realtime, match.seed)
            ).create_game
            if created.HasField("error"):
                raise GameError(created.error_details or f"The game refused the map {map.name}")
            limit = max(1, round(match.max_minutes * 60))
            client, result = TolerantClient(server._ws), data.Result.Undecided
            with suppress(NoResultError):
                result = await _play_game(us, client, match.realtime, None, limit)
            if match.replay:
                await client.keep_replay(match.replay)
    except (ConnectionAlreadyClosedError, ConnectionError, aiohttp.ClientError) as error:
        raise GameError(f"{server_name} stopped before the game ended") from error
    except ProtocolError as error:
        raise GameError(f"{server_name} refused to go on: {error}") from error
    # burnysc2 calls its own failure to read the map a defeat.
    if isinstance(player, Player) and not player.begun:
        raise GameError("The game ended before its first step. Try another --map")
    return result_from(result)


def _computer(match: Match) -> Computer:
    return Computer(
        data.Race[match.opponent.race.title()],
        data.Difficulty[match.difficulty.title()],
        data.AIBuild[match.opponent.api_build],
    )
