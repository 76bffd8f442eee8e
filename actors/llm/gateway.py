"""The gateway actor: it decides whether and when each call is made, and accounts for it."""

from collections.abc import Callable, Mapping
from concurrent.futures import Future
from typing import Any, NamedTuple, Self

from msgspec.structs import replace

from actors.llm.client import connect
from actors.llm.limits import GameLimits
from actors.llm.meter import CallRefusal, Meter, charge_for
from actors.llm.models import Model
from actors.llm.outcome import CallEnded, LlmClient
from actors.runtime import Context
from protocol.game import GameEnded
from protocol.llm import (
    COMMENTARY,
    RULES_STAND_IN,
    CallAbandoned,
    Completion,
    Fault,
    GatewayReady,
    Prompt,
    Spent,
    Usage,
    WarmUp,
)
from protocol.message import Message, Notice

WARM_UP = "warm-up"
COMMENTARY_SHARE = 0.5  # Of a budget that advice draws on too.
# A call that had to queue is ended just before its asker would blame the model for the delay.
BEFORE_LIMIT_S = 0.1
PRE_EMPTED = CallRefusal("it gave way to a crisis", Fault.CANCELLED)
QUEUED_TOO_LONG = CallRefusal("it waited too long for its turn", Fault.CANCELLED)


def connection_check(role: str, game: str) -> Prompt:
    system, text = "This is a connection check.", "Give the shortest valid answer."
    return Prompt(WARM_UP, "", role, system, text, game=game)


class TurnMissed(Message, frozen=True):
    prompt: Prompt


class Queued(NamedTuple):
    prompt: Prompt
    since: float


class Running(NamedTuple):
    prompt: Prompt
    queued_s: float
    deposit: Usage
    future: Future[CallEnded]
    inherited: bool = False  # From the gateway that this is a copy of, which pays for it.


class Gateway:
    """`shapes` gives the struct that each role's replies must fit.

    A crisis goes first, and takes the place of another call if it must. Commentary has one place
    of its own, so that it never keeps advice waiting.
    """

    def __init__(
        self,
        model: Model,
        shapes: Mapping[str, type],
        make_client: Callable[[Model], LlmClient] | None = None,
        meter: Meter | None = None,
    ) -> None:
        self._model = model
        self._shapes = shapes
        self._connect = make_client or connect
        self._client: LlmClient | None = self._connect(model)
        self._closed = False
        self._meter = meter or Meter(model)
        self._limits = GameLimits(model)
        self._queue: list[Queued] = []
        self._running: list[Running] = []
        self._warming = 0
        self._told: set[str] = set()

    def __getstate__(self) -> dict[str, Any]:
        """A copy connects when it first calls, since either may close its client at any time."""
        running = [call._replace(inherited=True) for call in self._running]
        return vars(self) | {"_client": None, "_running": running}

    def receive(
        self,
        message: WarmUp | Prompt | CallEnded | CallAbandoned | TurnMissed | GameEnded,
        ctx: Context,
    ) -> None:
        usage = self._limits.usage
        match message:
            case WarmUp():
                self._warm_up(message.game, ctx)
            case Prompt():
                self._admit(message, ctx)
            case CallEnded():
                self._finish(message, ctx)
            case CallAbandoned():
                self._drop(message.prompt)
            case TurnMissed() if self._drop(message.prompt):
                self._reply(CallEnded(message.prompt, *QUEUED_TOO_LONG), ctx)
            case GameEnded():
                self.close()
        self._start_the_queued(ctx)
        if self._limits.usage != usage:
            about = message if isinstance(message, WarmUp | Prompt | GameEnded) else message.prompt
            ctx.send(Spent(self._limits.usage, game=about.game))

    def close(self) -> None:
        client, self._client, self._closed = self._client, None, True
        self._queue.clear()
        for call in self._running[:]:
            self._cancel(call)
        if client:
            client.close()

    def take_over(self, old: Self) -> None:
        self._meter, self._limits, self._told = old._meter, old._limits, old._told

    def _warm_up(self, game: str, ctx: Context) -> None:
        """The API compiles a schema when it first sees it: no advisor should be blamed for that."""
        roles = {
            (self._model.id_for(role), shape): role
            for role, shape in self._shapes.items()
            if "structured_output" in self._model.for_role(role).features
        }
        self._warming = len(roles)
        if not roles:
            ctx.send(GatewayReady(game=game))
        for role in roles.values():
            self._admit(connection_check(role, game), ctx)

    def _admit(self, prompt: Prompt, ctx: Context) -> None:
        if self._closed:
            return
        if prompt.is_crisis and not self._has_room(prompt):
            self._make_room(prompt, ctx)
        if self._has_room(prompt):
            self._start(prompt, 0, ctx)
            return
        self._queue.append(Queued(prompt, ctx.now()))
        self._queue.sort(key=lambda queued: not queued.prompt.is_crisis)
        if prompt.limit_s is not None:
            ctx.later(max(0, prompt.limit_s - BEFORE_LIMIT_S), TurnMissed(prompt))

    def _start_the_queued(self, ctx: Context) -> None:
        for queued in self._queue[:]:
            if self._has_room(queued.prompt):
                self._queue.remove(queued)
                self._start(queued.prompt, ctx.now() - queued.since, ctx)

    def _rivals(self, prompt: Prompt) -> list[Running]:
        commentary = prompt.role == COMMENTARY
        return [call for call in self._running if (call.prompt.role == COMMENTARY) == commentary]

    def _has_room(self, prompt: Prompt) -> bool:
        places = 1 if prompt.role == COMMENTARY else self._model.entry.concurrency
        return len(self._rivals(prompt)) < places

    def _make_room(self, crisis: Prompt, ctx: Context) -> None:
        """The newest call gives way, since it has the least to lose."""
        lesser = [call for call in self._rivals(crisis) if not call.prompt.is_crisis]
        if lesser and not self._limits.refusal(crisis, ctx.now()):
            self._cancel(lesser[-1])
            self._reply(CallEnded(lesser[-1].prompt, *PRE_EMPTED), ctx)

    def _start(self, prompt: Prompt, queued_s: float, ctx: Context) -> None:
        self._client = self._client or self._connect(self._model)
        shape = self._shapes[prompt.role]
        share = COMMENTARY_SHARE if prompt.role == COMMENTARY and len(self._shapes) > 1 else 1
        deposit = self._limits.refusal(prompt, ctx.now()) or self._meter.reserve(
            prompt, shape, share=share
        )
        if isinstance(deposit, CallRefusal):
            self._reply(CallEnded(prompt, *deposit), ctx, queued_s)
            return
        self._limits.count(prompt, Usage(calls=1))
        future = self._client.call(prompt, shape)
        self._running.append(Running(prompt, queued_s, deposit, future))
        ctx.when_done(future)

    def _finish(self, ended: CallEnded, ctx: Context) -> None:
        call = next((each for each in self._running if each.prompt is ended.prompt), None)
        if call is None:  # It was dropped as its reply came.
            return
        if ended.prompt.id == WARM_UP and ended.fault and ended.answered:
            ended = replace(ended, fault=None)  # Any answer has warmed the schema.
        self._settle(call, ended)
        self._limits.note(ended, ctx.now())
        self._reply(ended, ctx, call.queued_s)

    def _drop(self, prompt: Prompt) -> bool:
        """Whether it was still queued or running."""
        queued = [each for each in self._queue if each.prompt is prompt]
        running = [each for each in self._running if each.prompt is prompt]
        for each in queued:
            self._queue.remove(each)
        for call in running:
            self._cancel(call)
        return bool(queued or running)

    def _cancel(self, call: Running) -> None:
        self._settle(call, None if call.future.cancel() else call.future.result())

    def _settle(self, call: Running, ended: CallEnded | None) -> None:
        self._running.remove(call)
        settle = charge_for if call.inherited else self._meter.settle
        self._limits.count(call.prompt, replace(settle(call.deposit, ended), calls=0))

    def _reply(self, ended: CallEnded, ctx: Context, queued_s: float = 0) -> None:
        prompt = ended.prompt
        if ended.fault not in (None, Fault.CANCELLED) and ended.text not in self._told:
            self._told.add(ended.text)
            cause = ended.text.rstrip(".")
            ctx.send(Notice(f"Model '{self._model.name}': {cause}.{RULES_STAND_IN}"))
        if prompt.id != WARM_UP:
            completion = Completion(prompt.id, ended.text, ended.fault, queued_s, game=prompt.game)
            ctx.send(completion, to=prompt.reply_to)
            return
        self._warming -= 1
        if not self._warming:
            ctx.send(GatewayReady(game=prompt.game))
