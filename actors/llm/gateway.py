"""The gateway actor: it decides whether a call may be made, and accounts for each one."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace

from actors.config.models import Model
from actors.llm.outcome import CallEnded, Line
from actors.runtime import Context
from protocol.game import GameEnded
from protocol.llm import (
    COMMENTARY,
    RULES_STAND_IN,
    Completion,
    Fault,
    GatewayReady,
    Prompt,
    Spent,
    Usage,
    WarmUp,
)
from protocol.message import Notice

FIRST_COOL_DOWN_S = 5
LONGEST_COOL_DOWN_S = 120
TIMEOUTS_BEFORE_COOL_DOWN = 3  # In a row: by then it is the provider, and not one slow prompt.
WARM_UP = "warm-up"


def connection_check(role: str, game: str) -> Prompt:
    system, text = "This is a connection check.", "Give the shortest valid answer."
    return Prompt(WARM_UP, "", role, system, text, game=game)


class Gateway:
    """`shapes` gives the struct that each role's replies must fit."""

    def __init__(
        self, model: Model, shapes: Mapping[str, type], line: Callable[[Model], Line] | None = None
    ) -> None:
        self._model = model
        self._shapes = shapes
        self._client: Line | None = (line or _sdk_line)(model)
        self._usage = Usage()
        self._commentary_usage = Usage()
        self._timeouts = 0
        self._warming = 0
        self._cool_down_s = 0.0
        self._cool_until = float("-inf")
        self._account_fault: str | None = None
        self._told: set[str] = set()

    def receive(self, message: WarmUp | Prompt | CallEnded | GameEnded, ctx: Context) -> None:
        match message:
            case WarmUp():
                self._warm_up(message.game, ctx)
            case Prompt():
                self._call(message, ctx)
            case CallEnded() if self._client:
                if message.prompt.id == WARM_UP and message.fault is Fault.UNUSABLE:
                    message = replace(message, fault=None)  # Any answer has warmed the schema.
                self._account_for(message, ctx)
                self._reply(message, ctx)
            case GameEnded():
                self.close()

    def close(self) -> None:
        client, self._client = self._client, None
        if client:
            client.close()

    def _warm_up(self, game: str, ctx: Context) -> None:
        """The API compiles a schema when it first sees it: no advisor should be blamed for that."""
        structured = "structured_output" in self._model.entry.features
        roles = {(self._model.id_for(role), shape): role for role, shape in self._shapes.items()}
        self._warming = len(roles) if structured else 0
        if not self._warming:
            ctx.send(GatewayReady(game=game))
            return
        for role in roles.values():
            self._call(connection_check(role, game), ctx)

    def _call(self, prompt: Prompt, ctx: Context) -> None:
        if self._client is None:
            return
        if obstacle := self._obstacle(prompt, ctx.now()):
            self._reply(CallEnded(prompt, *obstacle), ctx)
            return
        self._spend(Usage(calls=1), prompt, ctx)
        ctx.when_done(self._client.call(prompt, self._shapes[prompt.role]))

    def _obstacle(self, prompt: Prompt, now: float) -> tuple[str, Fault] | None:
        entry = self._model.entry
        whose, caps, used = "this game's", entry.per_game, self._usage
        if prompt.role == COMMENTARY:
            whose, caps, used = "commentary's", entry.commentary_per_game, self._commentary_usage
        if self._account_fault:
            return self._account_fault, Fault.ACCOUNT
        if used.calls >= caps.calls:
            return f"{whose} cap of {caps.calls} calls is reached", Fault.CAP
        if used.tokens >= caps.tokens:
            return f"{whose} cap of {caps.tokens} tokens is reached", Fault.CAP
        if now < self._cool_until:
            return "it is being left to cool down", Fault.PROVIDER
        return None

    def _spend(self, usage: Usage, prompt: Prompt, ctx: Context) -> None:
        if prompt.role == COMMENTARY:
            self._commentary_usage += usage
        else:
            self._usage += usage
        ctx.send(Spent(self._usage + self._commentary_usage, game=prompt.game))

    def _account_for(self, ended: CallEnded, ctx: Context) -> None:
        self._spend(ended.usage + Usage(failures=int(ended.fault is not None)), ended.prompt, ctx)
        self._timeouts = self._timeouts + 1 if ended.fault is Fault.TIMEOUT else 0
        if ended.fault is Fault.ACCOUNT:
            self._account_fault = ended.text
        elif ended.fault is Fault.PROVIDER or self._timeouts >= TIMEOUTS_BEFORE_COOL_DOWN:
            self._cool_down_s = min(2 * self._cool_down_s or FIRST_COOL_DOWN_S, LONGEST_COOL_DOWN_S)
            wait = max(self._cool_down_s, ended.retry_after_s)
            self._cool_until = max(self._cool_until, ctx.now() + wait)
        elif ended.fault is None:
            self._cool_down_s = 0

    def _reply(self, ended: CallEnded, ctx: Context) -> None:
        prompt = ended.prompt
        if ended.fault and ended.text not in self._told:
            self._told.add(ended.text)
            cause = ended.text.rstrip(".")
            ctx.send(Notice(f"Model '{self._model.name}': {cause}.{RULES_STAND_IN}"))
        if prompt.id != WARM_UP:
            completion = Completion(prompt.id, ended.text, ended.fault, game=prompt.game)
            ctx.send(completion, to=prompt.reply_to)
            return
        self._warming -= 1
        if not self._warming:
            ctx.send(GatewayReady(game=prompt.game))


def _sdk_line(model: Model) -> Line:
    from actors.llm.client import Client

    return Client(model)
