"""Putting a position's question to one advisor, through the same actors as in a game."""

from typing import Self

from msgspec.structs import replace

from actors.advisors.advisor import Advisor, address, subject_of
from actors.advisors.prompt import reply_shape
from actors.advisors.schema import AdvisorFile
from actors.llm.gateway import Gateway
from actors.llm.install import GATEWAY
from actors.llm.limits import LONGEST_COOL_DOWN_S
from actors.llm.meter import Meter
from actors.runtime import InlineHost
from actors.wiring import RoomConfig, set_up
from bot.drill.results import Answer
from bot.league.call_log import CallLog
from bot.league.design import LeagueError
from protocol.consultation import Answered, Question
from protocol.game import GameStarted
from protocol.llm import Completion, Fault
from protocol.message import ActorFailed

PATIENCE_S = 3600  # On the virtual clock, where every call has ended long before.


class Panel:
    """One game's calls share a gateway, and so the caps of one game."""

    def __init__(self, config: RoomConfig, call_log: CallLog, meter: Meter | None) -> None:
        self._config, self._call_log = config, call_log
        self._language = language = set_up(config, built_in=()).language
        self._host = InlineHost(latency=call_log.latency)
        self._host.subscribe(Answered, Completion, ActorFailed)
        if config.model:
            shapes = {str(role.name): reply_shape(language.fields) for role in language.roles}
            self._host.spawn(GATEWAY, Gateway, config.model, shapes, call_log.connect, meter)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._host.stop()

    def ask(self, arm: str, advisor: AdvisorFile, start: GameStarted, question: Question) -> Answer:
        """At most one call. If that fails, its rules answer as late, unless fallback is off."""
        host, model, calls = self._host, self._config.model, self._call_log.calls
        host.skip(LONGEST_COOL_DOWN_S)  # Or one advisor would pay for another's failed call.
        host.spawn(address(advisor.name), Advisor, advisor, model, self._language)
        host.send(start, to=address(advisor.name))
        subject = subject_of(advisor, model.id_for(advisor.role) if model else None)
        before = len(calls)
        answered = self._answer(replace(question, subject=subject))
        advice = answered.advice
        if answered.fault and self._config.fallback:
            advice = self._answer(replace(question, subject=subject_of(advisor))).advice
        return Answer(
            arm=arm,
            subject=subject,
            directive=advice.directive if advice and not advice.is_withheld else None,
            why=advice.why if advice else "",
            left_out=advice.left_out if advice else (),
            fault=answered.fault,
            latency_s=round(answered.latency_s, 3),
            cost_usd=sum(call.usage.cost_usd for call in calls[before:]),
        )

    def _answer(self, question: Question) -> Answered:
        name = question.subject.name
        self._host.send(question, to=address(name))
        while message := self._host.take(PATIENCE_S):
            match message:
                case Answered():
                    return message
                case ActorFailed():
                    raise LeagueError(f"the {message.actor} actor failed: {message.error}")
                case Completion(fault=Fault.CAP):  # Those asked last would be the ones to suffer.
                    self._call_log.halt = self._call_log.halt or message.text
        raise LeagueError(f"{name} never answered")
