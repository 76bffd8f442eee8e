"""One actor under supervision, with its mailbox and its context."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TYPE_CHECKING, Any

from actors.runtime.actor import Actor, Timer
from actors.runtime.errors import describe_error
from actors.runtime.mailbox import Mailbox
from actors.runtime.signature import hears
from protocol.game import GameStarted
from protocol.message import ActorFailed, Message

if TYPE_CHECKING:
    from actors.runtime.host import Host

FAILURES_BEFORE_RESTART = 3  # In a row.
RESTARTS_BEFORE_QUARANTINE = 3


class Cell:
    def __init__(
        self, host: "Host", name: str, build: Callable[[], Actor], *, foreign: bool = False
    ) -> None:
        self.name = name
        self.mailbox = Mailbox()
        self.quarantined = False
        self._host = host
        self._build = build
        self._actor = build()
        self._start: GameStarted | None = None
        self._failures = 0
        self.restarts = 0
        self.hears = hears(type(self._actor))
        self.foreign: bool = foreign or getattr(self._actor, "foreign", False)

    def send(self, message: Message, *, to: str | None = None) -> None:
        if not self.quarantined:
            self._host.send(message, to=to)

    def later(self, seconds: float, message: Message) -> Timer:
        return self._host.schedule(seconds, self, message)

    def when_done(self, work: Future[Any]) -> None:
        self._host.await_work(self, work)

    def spawn(self, name: str, build: Callable[[], Actor]) -> None:
        self._host.spawn(name, build)
        if self._start:
            self._host.send(self._start, to=name)

    def now(self) -> float:
        return self._host.now()

    def deliver(self, message: Message) -> None:
        if isinstance(message, GameStarted):
            self._start = message
        if self._survives(lambda: self._actor.receive(message, self)):
            self._failures = 0
            return
        self._failures += 1
        if self._failures < FAILURES_BEFORE_RESTART:
            return
        if self.restarts == RESTARTS_BEFORE_QUARANTINE:
            self.quarantine("it keeps failing")
            return
        self._failures = 0
        self.restarts += 1
        self.close()
        self._survives(self._restart)

    def quarantine(self, cause: str) -> None:
        if not self.quarantined:
            self.quarantined = True
            self.mailbox.clear()
            self._host.send(ActorFailed(self.name, cause, quarantined=True))

    def close(self) -> None:
        if close := getattr(self._actor, "close", None):
            self._survives(close)

    def _restart(self) -> None:
        old, self._actor = self._actor, self._build()
        if take_over := getattr(self._actor, "take_over", None):
            take_over(old)
        if self._start:
            self._actor.receive(self._start, self)

    def _survives(self, step: Callable[[], object]) -> bool:
        try:
            step()
        except BaseException as error:  # Left to pykka, a SystemExit would stop every actor.
            on_main_thread = threading.current_thread() is threading.main_thread()
            if isinstance(error, KeyboardInterrupt) and on_main_thread:
                raise
            self.send(ActorFailed(self.name, describe_error(error)))
            return False
        return True
