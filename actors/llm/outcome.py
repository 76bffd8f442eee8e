"""What the gateway needs of a client, and what it gets back."""

from concurrent.futures import Future
from typing import Protocol

from protocol.llm import Fault, Prompt, Usage
from protocol.message import Message


class CallEnded(Message, frozen=True):
    prompt: Prompt
    text: str  # The reply's JSON, or the cause of the fault.
    fault: Fault | None = None
    usage: Usage = Usage()
    retry_after_s: float = 0


class Line(Protocol):
    def call(self, prompt: Prompt, shape: type) -> Future[CallEnded]: ...

    def close(self) -> None: ...
