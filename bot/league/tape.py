"""Between the gateway and the model: one line that records every call, and one that replays."""

import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from functools import partial
from typing import Self

from msgspec import Struct

from actors.config.models import Model
from actors.llm.outcome import CallEnded, Line
from bot.league.budget import Tab, dearest_call, dearest_game
from protocol.llm import Fault, Prompt, Usage

OUT_OF_MONEY = "the league's budget is spent"


class Call(Struct, frozen=True, kw_only=True):
    id: str
    role: str
    system: str
    prompt: str
    reply: str
    fault: Fault | None
    usage: Usage
    latency_s: float  # As the game saw it.
    retry_after_s: float = 0


class Tape(ABC):
    def __init__(self) -> None:
        self.calls: list[Call] = []
        self.charged = 0.0
        self.halt: str | None = None  # Why this game is no fair sample, nor would the next be.

    @abstractmethod
    def connect(self, model: Model) -> Line: ...

    def latency(self, measured: float) -> float:
        """For the inline host, which asks as soon as each call has ended."""
        return self.calls[-1].latency_s if self.calls else measured


class Recorder(Tape):
    def __init__(self, tab: Tab, latency_s: float | None) -> None:
        super().__init__()
        self._tab = tab
        self._latency_s = latency_s
        self._dearest = 0.0

    def connect(self, model: Model) -> Self:
        from actors.llm.client import Client

        self._model, self._client = model, Client(model)
        # With money for a whole game, the gateway's own caps are limit enough.
        self._short = self._tab.allowance < dearest_game(model)
        return self

    def call(self, prompt: Prompt, shape: type) -> Future[CallEnded]:
        # A server may count more tokens than were sent, as when it adds a prompt of its own.
        deposit = max(self._dearest, dearest_call(self._model, prompt))
        if self._short and self.charged + deposit > self._tab.allowance:
            self.halt = OUT_OF_MONEY
        if self.halt:
            return _at_once(CallEnded(prompt, self.halt, Fault.CAP))
        self.charged += deposit
        self._tab.note(self.charged)
        recorded: Future[CallEnded] = Future()
        note = partial(self._note, recorded, deposit, time.perf_counter())
        self._client.call(prompt, shape).add_done_callback(note)
        return recorded

    def close(self) -> None:
        self._client.close()

    def _note(
        self, recorded: Future[CallEnded], deposit: float, began: float, call: Future[CallEnded]
    ) -> None:
        if call.cancelled():
            recorded.cancel()
            return
        ended, took = call.result(), round(time.perf_counter() - began, 3)
        prompt, cost = ended.prompt, ended.usage.cost_usd
        if ended.fault is not Fault.TIMEOUT:  # One that we gave up on may still be billed.
            self.charged += cost - deposit
            took = took if self._latency_s is None else self._latency_s
        if ended.fault is Fault.ACCOUNT:
            self.halt = f"model '{self._model.name}' cannot be used: {ended.text}"
        self._dearest = max(self._dearest, cost)
        self.calls.append(
            Call(
                id=prompt.id,
                role=prompt.role,
                system=prompt.system,
                prompt=prompt.text,
                reply=ended.text,
                fault=ended.fault,
                usage=ended.usage,
                latency_s=took,
                retry_after_s=ended.retry_after_s,
            )
        )
        with suppress(InvalidStateError):  # The game has ended meanwhile.
            recorded.set_result(ended)


class Replayer(Tape):
    def __init__(self, calls: Sequence[Call]) -> None:
        super().__init__()
        self._recorded = calls

    def connect(self, model: Model) -> Self:
        return self

    def call(self, prompt: Prompt, shape: type) -> Future[CallEnded]:
        asked = (prompt.id, prompt.role, prompt.system, prompt.text)
        for call in self._recorded[len(self.calls) :][:1]:
            if (call.id, call.role, call.system, call.prompt) == asked:
                self.calls.append(call)
                answer = (call.reply, call.fault, call.usage, call.retry_after_s)
                return _at_once(CallEnded(prompt, *answer))
        return _at_once(CallEnded(prompt, "this prompt was not recorded", Fault.CAP))

    def close(self) -> None:
        pass


def _at_once(ended: CallEnded) -> Future[CallEnded]:
    future: Future[CallEnded] = Future()
    future.set_result(ended)
    return future
