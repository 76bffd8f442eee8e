"""Between the gateway and the model: one line that records every call, and one that replays."""

import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from functools import partial
from typing import Any, Self

from msgspec import Struct

from actors.llm.client import connect
from actors.llm.meter import Meter
from actors.llm.models import Model
from actors.llm.outcome import CallEnded, LlmClient
from protocol.llm import Fault, Prompt, Usage

OUT_OF_MONEY = "the league's budget is spent"
OTHER_PROMPTS = "its model was given other instructions than it would be now"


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


class CallLog(ABC):
    def __init__(self) -> None:
        self.calls: list[Call] = []
        self.halt: str | None = None  # Why this game is no fair sample, nor would the next be.

    @abstractmethod
    def connect(self, model: Model) -> LlmClient: ...

    def latency(self, measured: float) -> float:
        """For the inline host, which asks as soon as each call has ended."""
        return self.calls[-1].latency_s if self.calls else measured


class CallRecorder(CallLog):
    def __init__(self, meter: Meter | None, latency_s: float | None) -> None:
        super().__init__()
        self._meter = meter
        self._latency_s = latency_s

    def __getstate__(self) -> dict[str, Any]:
        """In a copied game it records apart from the original, through a client of its own."""
        return vars(self) | {"_client": None}

    def connect(self, model: Model) -> Self:
        self._model, self._client = model, connect(model)
        return self

    def call(self, prompt: Prompt, shape: type) -> Future[CallEnded]:
        recorded: Future[CallEnded] = Future()
        call = self._client.call(prompt, shape)
        recorded.add_done_callback(lambda _: call.cancel())
        call.add_done_callback(partial(self._note, recorded, time.perf_counter()))
        return recorded

    def close(self) -> None:
        self._client.close()

    def _note(self, recorded: Future[CallEnded], began: float, call: Future[CallEnded]) -> None:
        if call.cancelled():
            recorded.cancel()
            return
        ended, took = call.result(), round(time.perf_counter() - began, 3)
        prompt = ended.prompt
        if ended.fault is not Fault.TIMEOUT and self._latency_s is not None:
            took = self._latency_s
        if ended.fault is Fault.ACCOUNT and self._meter:
            self.halt = f"model '{self._model.name}' cannot be used: {ended.text}"
            self._meter.stop(self.halt)  # The other roles would answer in a game that is not kept.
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


class CallReplayer(CallLog):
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
            if call.id == prompt.id and call.system != prompt.system:
                self.halt = OTHER_PROMPTS
        return _at_once(CallEnded(prompt, "this prompt was not recorded", Fault.CAP))

    def close(self) -> None:
        pass


def _at_once(ended: CallEnded) -> Future[CallEnded]:
    future: Future[CallEnded] = Future()
    future.set_result(ended)
    return future
