"""One game of a league, with all that it needs handed in and all that it learned handed back."""

import hashlib
import threading
from collections.abc import Callable
from dataclasses import replace
from typing import Generic, Literal, NamedTuple, get_args

import msgspec
from msgspec import Struct

from actors.llm.gateway import WARM_UP
from actors.llm.meter import Meter
from actors.room import Observer, Room
from actors.runtime import Host, InlineHost, ThreadHost
from actors.trust.ledger import Entry, Learned
from actors.wiring import RoomConfig
from bot.game.options import GameKind, Match, Runtime
from bot.game.report import GameReport
from bot.league.budget import GameBudget
from bot.league.call_log import OUT_OF_MONEY, Call, CallLog, CallRecorder, CallReplayer
from bot.league.config_bundle import ConfigBundle
from bot.league.design import B
from protocol.consultation import Answered
from protocol.errors import WarroomError
from protocol.game import Result
from protocol.llm import Usage
from protocol.tick import Intents
from protocol.trust import Subject
from sc2sim.report import SideReport

ONE_AT_A_TIME = threading.Lock()  # Arms would share plugin modules on a worker's threads.


class GameJob(NamedTuple, Generic[B]):
    bundle: B
    number: int
    match: Match
    learned: Learned
    game_budget: GameBudget = GameBudget()
    warm_up: bool = False  # Only the first wave finds the model's schemas cold.
    recorded: list[Call] | None = None  # Given, these answer in place of the model.
    wanted: Callable[[], bool] | None = None  # Whether the league is still there.


class AdvisorRequest(Struct, frozen=True):
    """A question that the router put to an advisor."""

    subject: Subject
    latency_s: float = 0
    cost_usd: float = 0


class BotGame(Struct, frozen=True, kw_only=True):
    """How a game went for someone's bot, and for the bot that it met, if any."""

    own: SideReport
    rival: SideReport | None
    began: bool  # Or else one of them failed before it had joined.


class PlayedGame(Struct, frozen=True, kw_only=True):
    format: Literal[1] = 1
    arm: str
    number: int
    report: GameReport
    orders: str  # A digest of every command given, by which a replay is checked.
    requests: list[AdvisorRequest]
    entries: list[Entry]
    bot: BotGame | None = None

    @property
    def race(self) -> str:
        return self.bot.own.race.lower() if self.bot else self.report.race

    @property
    def won(self) -> bool:
        return self.report.result is Result.VICTORY


class JobResult(NamedTuple):
    played: PlayedGame
    calls: list[Call]
    charged: Usage = Usage()
    halt: str | None = None
    log: bytes = b""  # Of a game that a bot did not win.


class CrashError(Exception):
    """A game that could not be played to its end, and what it had spent by then."""

    def __init__(self, cause: str, charged: Usage) -> None:
        super().__init__(cause, charged)
        self.cause, self.charged = cause, charged


def cause_of(error: BaseException) -> str:
    if isinstance(error, CrashError):
        return error.cause
    return str(error) if isinstance(error, WarroomError) else f"{type(error).__name__}: {error}"


def play_job(job: GameJob[ConfigBundle]) -> JobResult:
    return play_metered(_play, job)


def play_metered(
    play: Callable[[GameJob[B], Meter | None], JobResult], job: GameJob[B]
) -> JobResult:
    """Within the job's allowance, and with what it spent told even if it crashes."""
    model, game_budget = job.bundle.model, job.game_budget
    meter = (
        Meter(model, game_budget.allowance, record=game_budget.note, wanted=job.wanted)
        if model
        else None
    )
    try:
        return play(job, meter)
    except Exception as error:
        raise CrashError(cause_of(error), meter.usage if meter else Usage()) from error


def call_log_of(job: GameJob[B], meter: Meter | None) -> CallLog:
    if job.recorded is None:
        return CallRecorder(meter, job.bundle.arm.latency_s)
    return CallReplayer(job.recorded)


def job_result(played: PlayedGame, call_log: CallLog, meter: Meter | None) -> JobResult:
    if meter is None:
        return JobResult(played, call_log.calls, halt=call_log.halt)
    return JobResult(
        played, call_log.calls, meter.usage, OUT_OF_MONEY if meter.ran_short else call_log.halt
    )


def _play_match(match: Match, config: RoomConfig, observer: Observer, host: Host) -> GameReport:
    """Each route is slow to import, and the league's own process needs neither."""
    if match.game is GameKind.SIM and not match.realtime:
        from bot.game.direct import play
    else:
        from bot.game.match import play
    return play(match, config, observer, host=host)


def _play(job: GameJob[ConfigBundle], meter: Meter | None) -> JobResult:
    arm, live, call_log = job.bundle.arm, job.recorded is None, call_log_of(job, meter)
    inline = job.match.runtime is Runtime.INLINE
    host = InlineHost(latency=call_log.latency) if inline else ThreadHost()
    warm_up = job.warm_up or any(call.id == WARM_UP for call in job.recorded or ())
    entries: list[Entry] = []
    answers: list[Answered] = []
    orders = hashlib.sha256()

    def digest(intents: Intents) -> None:
        orders.update(msgspec.json.encode((intents.loop, intents.commands)))

    def observe(room: Room) -> None:
        for kind in get_args(Entry):
            room.subscribe(kind, entries.append)
        room.subscribe(Answered, answers.append)
        room.subscribe(Intents, digest)

    with ONE_AT_A_TIME, job.bundle.room_config(job.match, live=live) as room_config:
        report = _play_match(
            job.match,
            replace(
                room_config,
                learned=job.learned,
                connect=call_log.connect,
                meter=meter,
                warm_up=warm_up,
            ),
            observe,
            host,
        )
    costs = {call.id: call.usage.cost_usd for call in call_log.calls}
    played = PlayedGame(
        arm=arm.name,
        number=job.number,
        report=report,
        orders=orders.hexdigest()[:16],
        requests=[
            AdvisorRequest(
                each.question.subject, round(each.latency_s, 3), costs.get(each.question.id, 0)
            )
            for each in answers
        ],
        entries=entries,
    )
    return job_result(played, call_log, meter)
