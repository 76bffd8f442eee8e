"""What both hosts share: who hears what, timers, and the way in and out for the game's driver."""

import sched
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, ParamSpec

from actors.runtime.actor import Actor, Timer
from actors.runtime.cell import Cell
from actors.runtime.errors import describe_error
from actors.runtime.mailbox import CAPACITY, Mailbox
from actors.runtime.signature import ActorSignatureError
from protocol.message import ActorFailed, Message

P = ParamSpec("P")

# A hang is counted in checks, not read off a clock, so that a suspended process is not one.
HANG_CHECK_S = 0.05
HANG_CHECKS = 60


class Host(ABC):
    def __init__(self, *, hang_checks: int = HANG_CHECKS) -> None:
        self._hang_checks = hang_checks
        self._cells: dict[str, Cell] = {}
        self._audiences: dict[type[Message], list[Cell]] = {}
        self._subscribed: tuple[type[Message], ...] = ()
        self._outbox = Mailbox()
        self._lock = threading.RLock()
        self._news = threading.Condition(self._lock)
        self._timers = sched.scheduler(self.now, delayfunc=lambda _: None)

    def spawn(
        self, name: str, actor: Callable[P, Actor], *args: P.args, **kwargs: P.kwargs
    ) -> None:
        """Start `actor(*args, **kwargs)`. A restart makes the same call again."""
        self._add(Cell(self, name, partial(actor, *args, **kwargs)))

    def spawn_foreign(self, name: str, build: Callable[[], Actor]) -> None:
        """Start a user's actor. It is abandoned if it hangs, and quarantined if `build` raises."""
        try:
            self._add(Cell(self, name, build, foreign=True))
        except ActorSignatureError:
            raise
        except (Exception, SystemExit) as error:
            self.send(ActorFailed(name, describe_error(error), quarantined=True))

    def _add(self, cell: Cell) -> None:
        with self._lock:
            self._cells[cell.name] = cell
            self._audiences.clear()
            self._start(cell)

    def subscribe(self, *kinds: type[Message]) -> None:
        """Keep a copy of each message of these types, for `take`."""
        self._subscribed += kinds

    def send(self, message: Message, *, to: str | None = None) -> None:
        with self._lock:
            if isinstance(message, self._subscribed):
                self._outbox.put(message)
                self._news.notify()
            for cell in self._audience(type(message)):
                if to is None or to == cell.name:
                    self._post(cell, message)

    def vitals(self) -> dict[str, tuple[int, int, bool]]:
        """Each actor's deepest mailbox since the last call, its restarts, and its quarantine."""
        with self._lock:
            return {
                n: (c.mailbox.deepest(), c.restarts, c.quarantined) for n, c in self._cells.items()
            }

    def schedule(self, seconds: float, cell: Cell, message: Message) -> Timer:
        return _Timer(self._timers, self._timers.enter(seconds, 0, self._post, (cell, message)))

    @abstractmethod
    def now(self) -> float: ...

    @abstractmethod
    def take(self, timeout: float) -> Message | None:
        """The next overheard message, or None if there is none in time."""

    @abstractmethod
    def settle(self, timeout: float) -> None:
        """Let the mailboxes drain, though not for an actor that is stuck."""

    @abstractmethod
    def wind_down(self) -> None:
        """Drain the mailboxes for the last time, without waiting for work outside."""

    @abstractmethod
    def skip(self, seconds: float) -> None:
        """Game time passed that nobody waited for. Only a virtual clock can follow."""

    @abstractmethod
    def await_work(self, cell: Cell, work: Future[Any]) -> None: ...

    @abstractmethod
    def stop(self) -> None:
        """Close every actor, last first. One that hangs is left behind."""

    @abstractmethod
    def _start(self, cell: Cell) -> None: ...

    @abstractmethod
    def _wake(self, cell: Cell) -> None:
        """Have the cell handle one more message from its mailbox."""

    def _audience(self, kind: type[Message]) -> list[Cell]:
        if kind not in self._audiences:
            self._audiences[kind] = [c for c in self._cells.values() if issubclass(kind, c.hears)]
        return self._audiences[kind]

    def _post(self, cell: Cell, message: Message) -> None:
        with self._lock:
            if len(cell.mailbox) >= CAPACITY:
                cell.quarantine("it cannot keep up with its messages")
            if not cell.quarantined and cell.mailbox.put(message):
                self._wake(cell)


class _Timer(NamedTuple):
    timers: sched.scheduler
    event: sched.Event

    def cancel(self) -> None:
        with suppress(ValueError):  # It has fired already.
            self.timers.cancel(self.event)
