"""A whole game in one call, for a bot's own tests."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from typing import Any
from unittest.mock import patch

from aiohttp import ClientSession
from sc2.controller import Controller
from sc2.data import Result
from sc2.main import _setup_host_game, play_from_websocket
from sc2.player import Bot, Computer

from sc2sim.api.server import serving
from sc2sim.events import Event
from sc2sim.launch import GENERATED_MAPS, ServerSettings
from sc2sim.report import RunReport

__all__ = ["Outcome", "play"]


@dataclass(frozen=True)
class Outcome:
    """A game's result and report, with the first bot's unmodelled and refused orders."""

    result: Result
    report: RunReport

    @property
    def unmodelled(self) -> Counter[str]:
        return Counter(self.report.sides[0].unmodelled)

    @property
    def refused(self) -> Counter[str]:
        return self.report.sides[0].refused


def play(
    bot: Bot,
    opponent: Bot | Computer | None = None,
    *,
    map: str | Path = GENERATED_MAPS[0],
    seed: int = 0,
    minutes: float = 20,
    workers: int = 12,
) -> Outcome:
    """Play until one side wins, or to a tie. Without an opponent, the other side only mines.

    Whatever a bot raises, a failed assertion included, is raised here.

    Example::

        outcome = play(Bot(Race.Terran, MyBot()), Computer(Race.Zerg, Difficulty.Easy), minutes=5)
        assert not outcome.refused
    """
    settings = ServerSettings(
        stand_ins=True, map=str(map), seed=seed, workers=workers, max_minutes=minutes
    )
    news: list[str | Event] = []
    swallowed: list[Exception] = []
    players: list[Bot | Computer] = [bot, opponent] if opponent else [bot]
    with ExitStack() as stack:
        stack.callback(lambda: print(*news, sep="\n"))  # pytest shows it beside a failure.
        for ai in (each.ai for each in players if isinstance(each, Bot)):
            for name in ("on_before_start", "on_start"):  # burnysc2 only logs what these raise.
                hook = partial(_noting_errors, getattr(ai, name), swallowed)
                stack.enter_context(patch.object(ai, name, hook))
        result = asyncio.run(_play(players, settings, news))
    if swallowed:
        raise swallowed[0]
    return Outcome(result, next(each for each in news if isinstance(each, RunReport)))


async def _noting_errors(hook: Callable[[], Awaitable[None]], errors: list[Exception]) -> None:
    try:
        await hook()
    except Exception as error:
        errors.append(error)
        raise


async def _play(
    players: list[Bot | Computer], settings: ServerSettings, news: list[str | Event]
) -> Result:
    bots = [each for each in players if isinstance(each, Bot)]
    absent: Any = None  # Neither a process nor ports.
    async with AsyncExitStack() as stack:
        address = await stack.enter_async_context(serving(settings, news.append))
        session = await stack.enter_async_context(ClientSession())
        sockets = [await session.ws_connect(address, max_msg_size=0) for _ in bots]
        chosen = SimpleNamespace(name=settings.map, relative_path=settings.map)
        await _setup_host_game(Controller(sockets[0], absent), chosen, players, realtime=False)
        seats = [
            play_from_websocket(socket, bot, realtime=False, portconfig=absent)
            for socket, bot in zip(sockets, bots, strict=True)
        ]
        results: list[Any] = await asyncio.gather(*seats, return_exceptions=True)
    for each in results:
        if isinstance(each, BaseException):
            raise each
    return Result(results[0])
