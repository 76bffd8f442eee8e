"""Advisors beside somebody else's burnysc2 bot, of any race. Warroom gives no orders there."""

import asyncio
import atexit
import dataclasses
import logging
import random
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from itertools import count
from pathlib import Path

from msgspec.structs import replace
from s2clientprotocol import sc2api_pb2 as api
from sc2 import data
from sc2.bot_ai import BotAI

from actors.config.folder import data_folder
from actors.llm.meter import Meter
from actors.perception import Perception, data_at, ladder_result, world_at
from actors.plugins.host_stance import HostStance
from actors.plugins.standing import StandingAdvice
from actors.recording.summary import AdviceRecord
from actors.room import Room
from actors.runtime import ThreadHost
from actors.wiring import RoomConfig
from protocol.advice import Advice, Directive, HostRuled, Ruling, Status
from protocol.clock import TICK_LOOPS, seconds
from protocol.consultation import Answered
from protocol.intel import Intel
from protocol.llm import Usage
from protocol.message import Notice
from protocol.playbook import Read
from protocol.tick import Situation, Stage, Turn

__all__ = ["Advisors", "Offer"]

Listener = Callable[[AdviceRecord | Notice], object]


@dataclass
class Offer:
    """A piece of advice. One that is never reported on goes stale."""

    advice: Advice
    _report: Callable[[Status, str], None]

    @property
    def directive(self) -> Directive:
        return self.advice.directive

    def applied(self) -> None:
        self._report(Status.APPLIED, "")

    def rejected(self, reason: str = "") -> None:
        self._report(Status.REJECTED, reason)


class Advisors:
    """Call `offers` on every step, and `end` when the game does. It then serves for the next game.

    The options are those of `warroom play`. Mistakes in the files are raised here.

        async def on_step(self, iteration):
            for offer in await self.advisors.offers(self):
                offer.applied() if self.follow(offer.directive) else offer.rejected("why not")

        async def on_end(self, result):
            self.advisors.end(result)
    """

    def __init__(
        self,
        advisors: str | Path | None = None,
        *,
        llm: str = "off",
        config: str | Path | None = None,
        data: str | Path | None = None,
        listener: Listener | None = None,
        seed: int | None = None,
        budget_usd: float | None = None,
    ) -> None:
        loaded = RoomConfig.load(config, advisors=advisors, llm=llm)
        self._meter = Meter(loaded.model, budget_usd) if loaded.model else None
        plugins = {Stage.SCOUTING: loaded.plugins[Stage.SCOUTING], Stage.STRATEGY: HostStance}
        self._config = dataclasses.replace(
            loaded, plugins=plugins, strategies=(), meter=self._meter
        )
        self._data = Path(data) if data else None
        self._listener = listener or _log_notices
        self._seeds = count(random.SystemRandom().randrange(1_000_000) if seed is None else seed)
        self._game: _EmbeddedGame | None = None
        self.log: Path | None = None  # Of the latest game, for `warroom watch`.

    @property
    def opponent(self) -> Read:
        """What the opponent seems to be doing."""
        return self._game.intel.read if self._game else Read()

    @property
    def usage(self) -> Usage:
        """The model's calls, tokens and cost, over all games so far."""
        return self._meter.usage if self._meter else Usage()

    async def offers(self, bot: BotAI) -> list[Offer]:
        """The advice that has come since the last call, and can be carried out."""
        if self._game and self._game.game_info is not bot.game_info:
            await asyncio.to_thread(self.end)  # burnysc2 skips on_end when on_step raises.
        game = self._game or await self._begin(bot)
        offers = await game.step(bot)
        game.pass_news_to(self._listener)
        return offers

    def end(self, result: data.Result | None = None) -> None:
        game, self._game = self._game, None
        if game:
            atexit.unregister(self.end)
            game.end(result)
            game.pass_news_to(self._listener)

    async def _begin(self, bot: BotAI) -> "_EmbeddedGame":
        # What suits one bot says little of another, so each has a ledger of its own.
        folder = self._data or data_folder() / "hosts" / type(bot).__name__
        asked_for = {each.id: each.race for each in bot.game_info.players}
        room_config = dataclasses.replace(
            self._config,
            one_race=asked_for[bot.player_id] is not data.Race.Random,
            opponent=getattr(bot, "opponent_id", None) or "",
            ledger=folder / "ledger.sqlite",
            logs=data_folder(self._data) / "games",
            world=await world_at(bot.client),
            seed=next(self._seeds),
        )
        game = await asyncio.to_thread(_EmbeddedGame, room_config, bot, await data_at(bot.client))
        self._game, self.log = game, game.room.log
        atexit.register(self.end)
        return game


class _EmbeddedGame:
    """The advisors' part in one game. Whatever can wait is done off the host's event loop."""

    def __init__(self, room_config: RoomConfig, bot: BotAI, game_data: api.ResponseData) -> None:
        self.game_info = bot.game_info
        self.intel = Intel()
        self._news: list[AdviceRecord | Notice] = []
        self._arrived: list[Advice] = []
        self._dead: set[int] = set()
        self._due = bot.state.game_loop
        self._turn = threading.Lock()  # A cancelled `offers` leaves its look running.
        with ExitStack() as stack:
            self.room = room = stack.enter_context(Room(ThreadHost(), room_config, self._observe))
            self._perception = Perception(bot, game_data, room.game)
            self._standing = StandingAdvice(replace(self._perception.start, roles=room.roles))
            room.start(self._perception.start)
            self._exit = stack.pop_all()

    async def step(self, bot: BotAI) -> list[Offer]:
        """Most bots take shorter steps than a tick, so most calls only note the dead."""
        self._dead |= bot.state.dead_units
        return await asyncio.to_thread(self._look, bot) if bot.state.game_loop >= self._due else []

    def end(self, result: data.Result | None) -> None:
        with self._turn:
            self.room.result = ladder_result(result, self.room.loop)
            self._exit.close()

    def pass_news_to(self, listener: Listener) -> None:
        while self._news:
            listener(self._news.pop(0))

    def _look(self, bot: BotAI) -> list[Offer]:
        """As in `play`, advice is ruled on at the first look after it has come."""
        with self._turn:
            snapshot = replace(self._perception.snapshot(bot.state), dead=tuple(sorted(self._dead)))
            advice, self._arrived, self._dead = tuple(self._arrived), [], set()
            began = time.monotonic()
            self.room.tick(snapshot)
            stride = self.room.pace(realtime=bot.realtime)
            if not bot.realtime and time.monotonic() - began >= seconds(TICK_LOOPS):
                # The room has held the game for a tick, and the host's step may be longer.
                time.sleep(seconds(max(0, bot.client.game_step - TICK_LOOPS)))
            self._due = max(self._due, snapshot.loop - bot.client.game_step) + stride
            turn = Turn(snapshot, self.intel, advice=advice, game=self.room.game)
            rulings = self._standing.rule(turn)
        for ruling in rulings:
            if ruling.status is not Status.APPLIED:
                self._announce(ruling)
        possible = (ruling for ruling in rulings if ruling.status is Status.APPLIED)
        return [Offer(ruling.advice, partial(self._report, ruling)) for ruling in possible]

    def _observe(self, room: Room) -> None:
        room.subscribe(AdviceRecord, self._news.append)
        room.subscribe(Notice, self._news.append)
        room.subscribe(Answered, self._hear)
        room.subscribe(Situation, self._see)

    def _hear(self, answer: Answered) -> None:
        if answer.advice:
            self._arrived.append(answer.advice)

    def _see(self, situation: Situation) -> None:
        self.intel = situation.intel

    def _report(self, offered: Ruling, status: Status, reason: str) -> None:
        if status is not Status.APPLIED:
            offered = replace(offered, status=status, reason=reason, blameless=True)
        self._announce(replace(offered, loop=self.room.loop))

    def _announce(self, ruling: Ruling) -> None:
        self.room.send(HostRuled(ruling, game=ruling.game))


def _log_notices(news: object) -> None:
    if isinstance(news, Notice):
        logging.getLogger("warroom").warning(news.text)
