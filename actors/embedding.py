"""Advisors beside somebody else's burnysc2 bot, of any race. Warroom gives no orders there."""

import atexit
import logging
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from sc2 import data
from sc2.bot_ai import BotAI

from actors.advisory.roster import load_roster
from actors.config.folder import data_folder, locate
from actors.config.models import chosen_model
from actors.config.plugins import load_plugins
from actors.journal import Listener
from actors.perception import result_from, snapshot_from, start_from, world_at
from actors.plugins.standing import StandingAdvice
from actors.reading.library import load_library, playbook_in
from actors.room import Room
from actors.runtime import ThreadHost
from actors.wiring import Staff
from protocol.advice import Advice, Directive, HostRuled, Ruling, Status
from protocol.clock import TICK_LOOPS
from protocol.consultation import Answered
from protocol.game import Result
from protocol.intel import Intel
from protocol.message import Notice
from protocol.playbook import Read
from protocol.tick import Situation, Stage, Turn

__all__ = ["Advisors", "Offer"]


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
    """

    def __init__(
        self,
        advisors: str | Path | None = None,
        *,
        llm: str = "off",
        config: str | Path | None = None,
        data: str | Path | None = None,
        listener: Listener | None = None,
    ) -> None:
        configs = Path(config) if config else None
        folder = Path(advisors) if advisors else locate("advisors", configs)
        roster = load_roster(folder, partial(playbook_in, configs))
        self._staff = partial(
            Staff,
            advisors=roster.advisors,
            roster=roster,
            plugins={Stage.SCOUTING: load_plugins(locate("plugins.yaml", configs))[Stage.SCOUTING]},
            library=load_library(configs),
            model=chosen_model(llm, configs),
        )
        self._data = Path(data) if data else None
        self._listener = listener or _log_notices
        self._sitting: _Sitting | None = None

    @property
    def opponent(self) -> Read:
        """What the opponent seems to be doing."""
        return self._sitting.intel.read if self._sitting else Read()

    async def offers(self, bot: BotAI) -> list[Offer]:
        """The advice that has come since the last call, and can be carried out."""
        if self._sitting is None:
            # What suits one bot says little of another, so each has a ledger of its own.
            folder = self._data or data_folder() / "hosts" / type(bot).__name__
            staff = self._staff(ledger=folder / "ledger.sqlite", world=await world_at(bot.client))
            self._sitting = _Sitting(Room(ThreadHost(), staff, self._listener), bot)
            atexit.register(self.end)  # burnysc2 skips on_end when on_step raises.
        return self._sitting.step(bot)

    def end(self, result: data.Result | None = None) -> None:
        sitting, self._sitting = self._sitting, None
        if sitting:
            atexit.unregister(self.end)
            sitting.end(result_from(result))


class _Sitting:
    """The advisors' part in one game."""

    def __init__(self, room: Room, bot: BotAI) -> None:
        self.intel = Intel()
        self._exit = ExitStack()
        self._room = self._exit.enter_context(room)
        self._arrived: list[Advice] = []
        self._dead: set[int] = set()
        self._due = 0
        room.overhear(Answered, self._hear)
        room.overhear(Situation, self._see)
        start = start_from(bot, room.game)
        self._standing = StandingAdvice(start)
        room.start(start)

    def step(self, bot: BotAI) -> list[Offer]:
        """Most bots take shorter steps than a tick, so most calls only note the dead."""
        self._dead |= bot.state.dead_units
        if bot.state.game_loop < self._due:
            return []
        room = self._room
        snapshot = replace(snapshot_from(bot, room.game), dead=tuple(sorted(self._dead)))
        self._dead, self._due = set(), snapshot.loop + TICK_LOOPS
        room.tick(snapshot)
        room.pace(realtime=bot.realtime)
        advice, self._arrived = tuple(self._arrived), []
        offers = []
        for ruling in self._standing.rule(
            Turn(snapshot, self.intel, advice=advice, game=room.game)
        ):
            report = partial(self._report, ruling.advice)
            if ruling.status is Status.APPLIED:
                offers.append(Offer(ruling.advice, report))
            else:
                report(ruling.status, ruling.reason)
        return offers

    def end(self, result: Result) -> None:
        self._room.result = result
        self._exit.close()

    def _hear(self, answer: Answered) -> None:
        if answer.advice:
            self._arrived.append(answer.advice)

    def _see(self, situation: Situation) -> None:
        self.intel = situation.intel

    def _report(self, advice: Advice, status: Status, reason: str) -> None:
        ruling = Ruling(advice, status, self._room.loop, reason, blameless=True, game=advice.game)
        self._room.send(HostRuled(ruling, game=advice.game))


def _log_notices(news: object) -> None:
    if isinstance(news, Notice):
        logging.getLogger("warroom").warning(news.text)
