"""How any actor asks a model: every call ends exactly once, even if the gateway is gone."""

from typing import Generic, NamedTuple, TypeVar

from actors.config.models import Model
from actors.runtime import Context, Timer
from protocol.llm import Completion, Fault, Prompt

T = TypeVar("T")

GATEWAY_GRACE_S = 2


class Ended(NamedTuple, Generic[T]):
    about: T
    latency_s: float


class Calls(Generic[T]):
    """One actor's calls in flight, each kept with whatever the actor needs to use the reply."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self._open: dict[str, tuple[T, float, Timer]] = {}

    def ask(self, prompt: Prompt, about: T, ctx: Context) -> None:
        """A `Completion` follows. Hand it to `end`."""
        cause = "the gateway did not answer"
        silence = Completion(prompt.id, cause, Fault.PROVIDER, game=prompt.game)
        give_up = ctx.later(self.model.entry.timeout_s + GATEWAY_GRACE_S, silence)
        self._open[prompt.id] = about, ctx.now(), give_up
        ctx.send(prompt)

    def end(self, id: str, ctx: Context) -> Ended[T] | None:
        """None if the call has ended already. Ending one early drops its reply."""
        if id not in self._open:
            return None
        about, began, give_up = self._open.pop(id)
        give_up.cancel()
        return Ended(about, ctx.now() - began)
