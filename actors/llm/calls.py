"""How any actor asks a model: every call ends exactly once, even if the gateway is gone."""

from math import inf
from typing import Generic, NamedTuple, TypeVar

from msgspec.structs import replace

from actors.llm.models import Model
from actors.runtime import Context, Timer
from protocol.llm import CallAbandoned, Completion, Fault, Prompt

T = TypeVar("T")

GATEWAY_GRACE_S = 2
LATE = "too late", Fault.TIMEOUT
UNANSWERED = "the gateway did not answer", Fault.PROVIDER


class Ended(NamedTuple, Generic[T]):
    about: T
    latency_s: float


class Calls(Generic[T]):
    """One actor's calls in flight, each kept with whatever the actor needs to use the reply."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self._open: dict[str, tuple[T, Prompt, float, Timer]] = {}

    @property
    def in_flight(self) -> list[T]:
        return [about for about, *_ in self._open.values()]

    def ask(self, prompt: Prompt, about: T, ctx: Context, *, limit_s: float = inf) -> None:
        """A `Completion` follows. Hand it to `end`. After `limit_s` it is a timeout."""
        patience_s = self.model.entry.timeout_s + GATEWAY_GRACE_S
        silence = LATE if limit_s <= patience_s else UNANSWERED
        give_up = ctx.later(
            min(limit_s, patience_s), Completion(prompt.id, *silence, game=prompt.game)
        )
        prompt = replace(prompt, limit_s=min(limit_s, patience_s))
        self._open[prompt.id] = about, prompt, ctx.now(), give_up
        ctx.send(prompt)

    def end(self, id: str, ctx: Context) -> Ended[T] | None:
        """None if the call has ended already. Ending one early cancels it."""
        if id not in self._open:
            return None
        about, prompt, began, give_up = self._open.pop(id)
        give_up.cancel()
        ctx.send(CallAbandoned(prompt, game=prompt.game))
        return Ended(about, ctx.now() - began)

    def abandon(self, ctx: Context) -> list[T]:
        """End every call early, and hand back what each was about."""
        return [call.about for id in list(self._open) if (call := self.end(id, ctx))]
