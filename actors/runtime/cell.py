"""One actor under supervision, with its mailbox and its context."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from enum import IntEnum
from typing import Any, Protocol

from actors.runtime.actor import Actor, Timer
from actors.runtime.checks import check_sent, is_built_in
from actors.runtime.errors import describe_error
from actors.runtime.log import log, log_hang
from actors.runtime.mailbox import Letter, Mailbox
from actors.runtime.signature import hears
from actors.runtime.storms import Cause
from protocol.cases import Cases, StrategyChosen
from protocol.game import GameStarted
from protocol.message import ActorFailed, GameMessage, Message
from protocol.playbook import OpponentRead
from protocol.trust import Baselines, Standings

FAILURES_BEFORE_RESTART = 3  # In a row.
RESTARTS_BEFORE_QUARANTINE = 3
HANGS = "it does not return"

# What holds until the next of its type. An actor that starts or restarts in mid game is told it.
STATE = frozenset({GameStarted, Standings, Baselines, Cases, StrategyChosen, OpponentRead})


class Origin(IntEnum):
    """Whose code an actor is, from the most trusted to the least."""

    BUILT_IN = 0
    RUNS_FOREIGN_CODE = 1
    USER = 2


class WorkFailed(Message, frozen=True):
    """What a cell is told in place of the result of a future that raised."""

    error: BaseException


def outcome_of(work: Future[Any]) -> Any:
    error = work.exception()
    return work.result() if error is None else WorkFailed(error)


class CellHost(Protocol):
    """All that a cell needs of its host."""

    def send(self, message: Message) -> None: ...
    def relay(self, sender: "Cell", message: Message, to: str | None) -> None: ...
    def schedule(self, seconds: float, cell: "Cell", message: Message) -> Timer: ...
    def await_work(self, cell: "Cell", work: Future[Any]) -> None: ...
    def spawn_child(self, parent: "Cell", name: str, build: Callable[[], Actor]) -> None: ...
    def now(self) -> float: ...


class Cell:
    def __init__(
        self, host: CellHost, name: str, build: Callable[[], Actor], origin: Origin
    ) -> None:
        self.name = name
        self.mailbox = Mailbox()
        self.quarantined = False
        self.replaced = False
        self.restarts = 0
        self.cause: Cause[Cell] | None = None  # While it handles a message.
        self._host = host
        self._build = build
        self._actor = build()
        self._state: dict[type[Message], Message] = {}
        self._game: str | None = None  # Of the last message that named one.
        self._failures = 0
        self._thread: int | None = None
        self.kind = type(self._actor)
        self.hears = hears(self.kind)
        if getattr(self._actor, "foreign", False):
            origin = max(origin, Origin.RUNS_FOREIGN_CODE)
        self.origin = origin
        self.foreign = origin is not Origin.BUILT_IN
        self._is_users = origin is Origin.USER

    def __getstate__(self) -> dict[str, Any]:
        """A quarantined actor stays behind, since one that hangs may still be changing."""
        return vars(self) | {"_actor": None, "_build": None} if self.quarantined else vars(self)

    @property
    def copy_name(self) -> str:
        return f"The {self.name} actor"

    def send(self, message: Message, *, to: str | None = None) -> None:
        if self._is_users:
            check_sent(message, self._game)
        if not self.quarantined:
            self._host.relay(self, message, to)

    def later(self, seconds: float, message: Message) -> Timer:
        return self._host.schedule(seconds, self, message)

    def when_done(self, work: Future[Any]) -> None:
        self._host.await_work(self, work)

    def spawn(self, name: str, build: Callable[[], Actor]) -> None:
        if not self.quarantined:
            self._host.spawn_child(self, name, build)

    def now(self) -> float:
        return self._host.now()

    def deliver(self, letter: Letter) -> None:
        if type(message := letter.message) in STATE:
            self._state[type(message)] = message
        if self._is_users and isinstance(message, GameMessage) and is_built_in(message):
            self._game = message.game
        self.cause = Cause(self, letter.cause)
        if self._survives(self._receive, message):
            self._failures = 0
        else:
            self._supervise()
        self.cause = None

    def quarantine(self, reason: str) -> None:
        if not self.quarantined:
            self.quarantined = True
            self.mailbox.clear()
            log.error("The %s actor is quarantined: %s.", self.name, reason)
            if not self.replaced:  # Or others would write off the one that now has its name.
                self._host.send(ActorFailed(self.name, reason, quarantined=True))

    def abandon(self) -> None:
        """Give up on a handler that hangs."""
        if not self.quarantined:
            log_hang(self.name, self._thread)
            self.quarantine(HANGS)

    def close(self) -> None:
        if close := getattr(self._actor, "close", None):
            self._survives(close)

    def _receive(self, message: Message) -> None:
        if type(message) is WorkFailed:
            raise message.error
        self._actor.receive(message, self)

    def _supervise(self) -> None:
        self._failures += 1
        if self._failures < FAILURES_BEFORE_RESTART or self.quarantined:
            return
        if self.restarts == RESTARTS_BEFORE_QUARANTINE:
            self.quarantine("it keeps failing")
            return
        log.warning("The %s actor restarts.", self.name)
        self._failures = 0
        self.restarts += 1
        self.close()
        if self._survives(self._rebuild):
            for message in self._state.values():
                self._survives(self._receive, message)

    def _rebuild(self) -> None:
        old, self._actor = self._actor, self._build()
        if take_over := getattr(self._actor, "take_over", None):
            take_over(old)

    def _survives(self, step: Callable[..., object], *args: object) -> bool:
        self._thread = threading.get_ident()
        try:
            step(*args)
        except BaseException as error:  # Left to pykka, a SystemExit would stop every actor.
            on_main_thread = threading.current_thread() is threading.main_thread()
            if isinstance(error, KeyboardInterrupt) and on_main_thread:
                raise
            log.exception("The %s actor failed.", self.name)
            self.send(
                ActorFailed(self.name, describe_error(error).encode(errors="replace").decode())
            )
            return False
        return True
