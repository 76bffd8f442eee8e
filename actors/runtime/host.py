"""What both hosts share: who hears what, timers, and the way in and out for the game's driver."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any, NamedTuple, ParamSpec

from actors.runtime.actor import Actor, Timer
from actors.runtime.cell import HANGS, STATE, Cell, Origin
from actors.runtime.errors import describe_error
from actors.runtime.log import log, log_hang, show_log_if_asked
from actors.runtime.mailbox import CAPACITY, Letter, Mailbox
from actors.runtime.signature import ActorSignatureError
from actors.runtime.stand_in import HANG_CHECK_S, HANG_CHECKS, StandIn
from actors.runtime.storms import NO_PAUSE_S, Cause
from actors.runtime.timers import Scheduled, Timers
from protocol.message import ActorFailed, Message, Notice

__all__ = ["HANG_CHECKS", "HANG_CHECK_S", "Host"]

P = ParamSpec("P")

BUILD_PATIENCE = 10  # Times a handler's, since a constructor may load a model.


class Route(NamedTuple):
    """Where one type of message goes."""

    audience: list[Cell]
    overheard: bool


class Host(ABC):
    """Runs the actors of one room, and routes each message to those that hear its type.

    Example::

        host = InlineHost()
        host.spawn("alarm", Alarm)
        host.subscribe(Moment)
        host.send(situation)
        moment = host.take(timeout=1)
        host.stop()
    """

    def __init__(self, *, hang_checks: int = HANG_CHECKS) -> None:
        show_log_if_asked()
        self._hang_checks = hang_checks
        self._cells: dict[str, Cell] = {}
        self._routes: dict[type[Message], Route] = {}
        self._subscribed: tuple[type[Message], ...] = ()
        self._state: dict[type[Message], Message] = {}
        self._dead_letters: set[str] = set()
        self._outbox = Mailbox()
        self._lock = threading.RLock()
        self._timers = Timers()

    def spawn(
        self, name: str, actor: Callable[P, Actor], *args: P.args, **kwargs: P.kwargs
    ) -> None:
        """Start `actor(*args, **kwargs)`. A restart makes the same call again."""
        self._add(Cell(self, name, partial(actor, *args, **kwargs), Origin.BUILT_IN))

    def spawn_foreign(self, name: str, build: Callable[[], Actor]) -> None:
        """Start a user's actor. It is abandoned if it hangs, and quarantined if `build` raises."""
        built: Future[Cell] = Future()

        def make() -> None:
            try:
                built.set_result(Cell(self, name, build, Origin.USER))
            except BaseException as error:
                built.set_exception(error)

        stand_in = StandIn(name)
        in_time = stand_in.run(make, checks=BUILD_PATIENCE * self._hang_checks)
        stand_in.dismiss()
        if not in_time:
            log_hang(name, stand_in.thread.ident)
            self.send(ActorFailed(name, HANGS, quarantined=True))
        elif isinstance(error := built.exception(), ActorSignatureError):
            raise error
        elif error is not None:
            log.error("The %s actor could not be built.", name, exc_info=error)
            self.send(ActorFailed(name, describe_error(error), quarantined=True))
        else:
            self._add(built.result())

    def spawn_child(self, parent: Cell, name: str, build: Callable[[], Actor]) -> None:
        cell = Cell(self, name, build, parent.origin)
        with self._lock:
            self._add(cell)
            for message in list(self._state.values()):
                if isinstance(message, cell.hears):
                    self.relay(parent, message, name)

    def subscribe(self, *kinds: type[Message]) -> None:
        """Keep a copy of each message of these types, for `take`."""
        with self._lock:
            self._subscribed += kinds
            self._routes.clear()

    def send(self, message: Message, *, to: str | None = None) -> None:
        """Tell every actor that hears this type of message, or only the one named."""
        with self._lock:
            self._route(None, message, to, None)

    def relay(self, sender: Cell, message: Message, to: str | None) -> None:
        """Send for an actor, which does not hear its own broadcast."""
        with self._lock:
            cause = self._count_message(sender)
            if not sender.quarantined:
                self._route(sender, message, to, cause)

    def vitals(self) -> dict[str, tuple[int, int, bool]]:
        """Each actor's deepest mailbox since the last call, its restarts, and its quarantine."""
        with self._lock:
            return {
                n: (c.mailbox.deepest(), c.restarts, c.quarantined) for n, c in self._cells.items()
            }

    def schedule(self, seconds: float, cell: Cell, message: Message) -> Timer:
        seconds = seconds if seconds > 0 else 0.0
        with self._lock:
            cause = self._count_message(cell) if seconds < NO_PAUSE_S else None
            timer = Scheduled(self._remind, (cell, message, cause))
            return self._timers.add(self.now() + seconds, timer)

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
    def vouch_for(self, name: str) -> None:
        """This actor, though marked `foreign`, runs only our code, and needs no stand-in."""

    @abstractmethod
    def await_work(self, cell: Cell, work: Future[Any]) -> None: ...

    @abstractmethod
    def stop(self) -> None:
        """Close every actor, last first. One that hangs is left behind."""

    @abstractmethod
    def _start(self, cell: Cell) -> None: ...

    @abstractmethod
    def _retire(self, cell: Cell) -> None:
        """Close a cell that was replaced, once it has dealt with its mailbox."""

    @abstractmethod
    def _enqueue(self, cell: Cell, letter: Letter) -> None: ...

    def _add(self, cell: Cell) -> None:
        with self._lock:
            if old := self._cells.get(cell.name):
                self._replace(old)
            self._cells[cell.name] = cell
            self._routes.clear()
            self._start(cell)

    def _replace(self, old: Cell) -> None:
        """Its timers still fire, since others may be waiting for what it sends then."""
        old.replaced = True
        if due := [time for time, timer in self._timers if timer.arguments[0] is old]:
            self._timers.add(max(due), Scheduled(self._retire, (old,)), last=True)
        else:
            self._retire(old)

    def _overhear(self, message: Message) -> None:
        self._outbox.put(Letter(message))

    def _overheard(self) -> Message | None:
        letter = self._outbox.take()
        return letter.message if letter else None

    def _count_message(self, sender: Cell) -> Cause[Cell] | None:
        if (cause := sender.cause) and cause.count_message():
            cause.culprit(lambda cell: cell.origin).quarantine("it causes a storm of messages")
        return cause

    def _route(
        self, sender: Cell | None, message: Message, to: str | None, cause: Cause[Cell] | None
    ) -> None:
        kind = type(message)
        if kind not in self._routes:
            if not self._is_message(sender, message):
                return
            self._routes[kind] = self._route_of(kind)
        audience, overheard = self._routes[kind]
        if overheard:
            self._overhear(message)
        if kind in STATE and (to is None or sender is None):
            self._state[kind] = message
        if to is None:
            for cell in audience:
                if cell is not sender:
                    self._post(cell, Letter(message, cause))
        elif (named := self._cells.get(to)) is None:
            self._nobody_named(sender, message, to)
        elif named in audience:
            self._post(named, Letter(message, cause))
        else:
            self._dead_letter(sender, f"{kind.__name__} to '{to}', which does not hear it")

    def _route_of(self, kind: type[Message]) -> Route:
        audience = [cell for cell in self._cells.values() if issubclass(kind, cell.hears)]
        return Route(audience, issubclass(kind, self._subscribed))

    def _remind(self, cell: Cell, message: Message, cause: Cause[Cell] | None = None) -> None:
        """Hand an actor what it asked for itself: a timer's message, or the result of work."""
        with self._lock:
            if self._is_message(cell, message):
                self._post(cell, Letter(message, cause))

    def _post(self, cell: Cell, letter: Letter) -> None:
        if len(cell.mailbox.waiting) >= CAPACITY:
            cell.quarantine("it cannot keep up with its messages")
        if not cell.quarantined:
            self._enqueue(cell, letter)

    def _is_message(self, sender: Cell | None, sent: object) -> bool:
        if isinstance(sent, Message):
            return True
        what = f"the class {sent.__name__}" if isinstance(sent, type) else type(sent).__name__
        self._dead_letter(sender, f"{what}, which is not a Message")
        return False

    def _nobody_named(self, sender: Cell | None, message: Message, to: str) -> None:
        self._dead_letter(sender, f"{type(message).__name__} to '{to}', but no actor has that name")

    def _dead_letter(self, sender: Cell | None, what: str) -> None:
        text = f"{f'The {sender.name} actor' if sender else 'The driver'} sent {what}."
        log.warning("Dead letter: %s", text, stack_info=text not in self._dead_letters)
        if text not in self._dead_letters:
            self._dead_letters.add(text)
            self.send(Notice(text))
