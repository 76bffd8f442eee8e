"""One game of a league, with all that it needs handed in and all that it learned handed back."""

import hashlib
import threading
from dataclasses import replace
from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct

from actors.runtime import InlineHost
from actors.trust.ledger import Entry, Learned
from bot.game.match import Report, play
from bot.game.options import Match, Runtime
from bot.league.budget import Tab
from bot.league.kit import Kit
from bot.league.tape import Call, Recorder, Replayer
from protocol.cases import Case
from protocol.consultation import Answered
from protocol.game import Result
from protocol.tick import Intents
from protocol.trust import BaselineSample, Evidence, Subject

_ONE_AT_A_TIME = threading.Lock()  # Arms would share plugin modules on a worker's threads.


class Job(NamedTuple):
    kit: Kit
    number: int
    match: Match
    learned: Learned
    tab: Tab = Tab()
    recorded: list[Call] | None = None  # Given, these answer in place of the model.


class Request(Struct, frozen=True):
    """A question that the router put to an advisor."""

    subject: Subject
    latency_s: float = 0
    cost_usd: float = 0


class Played(Struct, frozen=True, kw_only=True):
    format: Literal[1] = 1
    arm: str
    number: int
    report: Report
    orders: str  # A digest of every command given, by which a replay is checked.
    requests: list[Request]
    entries: list[Entry]

    @property
    def won(self) -> bool:
        return self.report.result is Result.VICTORY


class Returned(NamedTuple):
    played: Played
    calls: list[Call]
    charged: float = 0
    halt: str | None = None


def play_job(job: Job) -> Returned:
    arm, live = job.kit.arm, job.recorded is None
    tape = Recorder(job.tab, arm.latency_s) if job.recorded is None else Replayer(job.recorded)
    host = InlineHost(latency=tape.latency) if job.match.runtime is Runtime.INLINE else None
    entries: list[Entry] = []
    answers: list[Answered] = []
    orders = hashlib.sha256()

    def digest(intents: Intents) -> None:
        orders.update(msgspec.json.encode((intents.loop, intents.commands)))

    with _ONE_AT_A_TIME, job.kit.staff(job.match, live=live) as staff:
        report = play(
            job.match,
            replace(staff, learned=job.learned, line=tape.connect),
            host=host,
            overhear={
                **dict.fromkeys((Evidence, BaselineSample, Case), entries.append),
                Answered: answers.append,
                Intents: digest,
            },
        )
    costs = {call.id: call.usage.cost_usd for call in tape.calls}
    played = Played(
        arm=arm.name,
        number=job.number,
        report=report,
        orders=orders.hexdigest()[:16],
        requests=[
            Request(each.question.subject, round(each.latency_s, 3), costs.get(each.question.id, 0))
            for each in answers
        ],
        entries=entries,
    )
    return Returned(played, tape.calls, tape.charged, tape.halt)
