"""The bot as a ladder runs it: it joins a game that is already made, and has no model to ask."""

import asyncio
import random
import re
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

import aiohttp
from sc2 import data
from sc2.main import _play_game
from sc2.player import Bot
from sc2.portconfig import Portconfig
from sc2.protocol import ProtocolError

from actors.perception import ladder_result, world_at
from actors.room import Room
from actors.runtime import ThreadHost
from actors.runtime.host import HANG_CHECK_S
from actors.tick.tick import BUDGET_S
from bot.game.client import NoResultError, TolerantClient
from bot.game.interpreter import tune_interpreter
from bot.game.options import Match
from bot.game.player import WarroomBot
from bot.game.room_config import room_config_for
from protocol.cases import StrategyChosen
from protocol.game import Result
from protocol.playbook import OpponentRead
from protocol.snapshot import Snapshot

# The game waits for a bot, and 30 s of silence loses it. A room waits for twice this at the most.
TICK_BUDGET_S = 12
DATA = Path("data")  # The one folder that the ladder keeps between games.
ENDINGS = (NoResultError, ProtocolError, ConnectionError)  # A ladder may just hang up.


class LadderBot(WarroomBot):
    """Tags the match with each strategy that it plays, and each read that it is sure of."""

    def __init__(self, room: Room) -> None:
        super().__init__(room)
        self._tags: dict[str, bool] = {}  # Whether each has been said.
        room.subscribe(StrategyChosen, lambda chosen: self._tag(chosen.strategy.name))
        room.subscribe(OpponentRead, self._tag_read)

    async def act(self, snapshot: Snapshot) -> None:
        await super().act(snapshot)
        for tag in [tag for tag, said in self._tags.items() if not said]:
            self._tags[tag] = True
            await self.chat_send(f"Tag:{tag}", team_only=True)

    def _tag_read(self, news: OpponentRead) -> None:
        if news.read.confident:
            self._tag(news.read.archetype)

    def _tag(self, name: str) -> None:
        self._tags.setdefault(re.sub(r"\W", "_", name, flags=re.ASCII), False)


def folder_for(opponent: str) -> Path:
    """An id is anyone's text, so only a plain one becomes the folder's name as it stands."""
    plain = re.fullmatch(r"[a-z0-9-]{1,64}", opponent)
    return DATA / (
        opponent if plain else sha256(opponent.encode(errors="replace")).hexdigest()[:16]
    )


async def join(options: Namespace, race: str = Match.race) -> Result:
    port = options.StartPort
    ports = (
        Portconfig(server_ports=[port + 2, port + 3], player_ports=[[port + 4, port + 5]])
        if port
        else None
    )
    address = f"ws://{options.LadderServer}:{options.GamePort}/sc2api"
    room_config = room_config_for(
        Match(seed=random.randrange(2**31)), data=folder_for(options.OpponentId)
    )
    async with (
        aiohttp.ClientSession() as session,
        session.ws_connect(address, max_msg_size=0) as socket,
    ):
        client = TolerantClient(socket)
        room_config = replace(
            room_config,
            world=await world_at(client),
            opponent=options.OpponentId,
            tick_budget_s=BUDGET_S if options.RealTime else TICK_BUDGET_S,
            commentators=(),
            logs=None,
        )
        host = ThreadHost(hang_checks=round(TICK_BUDGET_S / HANG_CHECK_S))
        with Room(host, room_config) as room:
            us, result = Bot(data.Race[race.title()], LadderBot(room)), None
            with suppress(*ENDINGS):
                result = await _play_game(us, client, options.RealTime, ports)
            room.result = ladder_result(result, room.loop)
    times = room.summary.tick_times()
    print(*room.summary.notices, sep="\n")
    print(f"Tick p50 {times.p50} ms, p99 {times.p99} ms; {room.summary.late_ticks} late.")
    return room.result


def main(arguments: Sequence[str] | None = None, race: str = Match.race) -> None:
    parser = ArgumentParser(description="Join a ladder game.")
    parser.add_argument("--GamePort", type=int, required=True)
    parser.add_argument("--LadderServer", default="127.0.0.1")
    parser.add_argument("--StartPort", type=int)
    parser.add_argument("--OpponentId", default="unknown")
    parser.add_argument("--RealTime", action="store_true")
    options, _ = parser.parse_known_args(arguments)
    tune_interpreter()
    print(f"Result: {asyncio.run(join(options, race))}")
