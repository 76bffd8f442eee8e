"""What the gateway needs of a client, and what it gets back."""

from concurrent.futures import Future
from enum import Enum, auto
from typing import Protocol

from protocol.llm import Fault, Prompt, Usage
from protocol.message import Message

SCHEMA_NOT_ENFORCED = "the server failed to hold the reply to its schema"


class Scope(Enum):
    """Which later calls would meet the same account fault."""

    ROLE = auto()
    MODEL = auto()
    ALL = auto()


class CallEnded(Message, frozen=True):
    prompt: Prompt
    text: str  # The reply's JSON, or the cause of the fault.
    fault: Fault | None = None
    usage: Usage = Usage()
    retry_after_s: float = 0
    scope: Scope = Scope.ALL

    @property
    def answered(self) -> bool:
        """Whether the model replied, if only with something unusable."""
        return self.fault in (None, Fault.UNUSABLE) or self.text == SCHEMA_NOT_ENFORCED

    @property
    def is_outage(self) -> bool:
        return self.fault is Fault.PROVIDER and not self.answered


class LlmClient(Protocol):
    def call(self, prompt: Prompt, shape: type) -> Future[CallEnded]:
        """Cancelling the future cancels the call."""

    def close(self) -> None: ...
