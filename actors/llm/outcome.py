"""What the client hands back to the gateway."""

from protocol.llm import Fault, Prompt, Usage
from protocol.message import Message


class CallEnded(Message, frozen=True):
    prompt: Prompt
    text: str  # The reply's JSON, or the cause of the fault.
    fault: Fault | None = None
    usage: Usage = Usage()
    retry_after_s: float = 0
