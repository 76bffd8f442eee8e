"""A cell as pykka sees it: a `ThreadingActor` in its registry, with an inbox that coalesces."""

import threading
from functools import cache
from queue import SimpleQueue
from typing import Any

import pykka

from actors.runtime.activity import Activity
from actors.runtime.cell import Cell
from actors.runtime.log import log
from actors.runtime.mailbox import Letter


class Inbox:
    """pykka's `ActorInbox`, kept in a cell's mailbox. It knows when its actor is at work."""

    def __init__(self, cell: Cell, lock: threading.RLock, activity: Activity) -> None:
        self.in_hand: Letter | None = None
        self.busy_since = 0.0
        self.checks_while_busy = 0
        self.posting: Letter | None = None  # The host's letter for the `tell` under way.
        self._cell = cell
        self._lock = lock
        self._asleep = False
        self._bell: SimpleQueue[None] = SimpleQueue()  # Quicker to wake on than a Condition.
        self._activity = activity

    def put(self, envelope: Any, /) -> None:
        with self._lock:
            letter, self.posting = self.posting, None
            if letter is None:  # Straight from pykka, and not routed by the host.
                if envelope.reply_to is None and not self._accepts(envelope.message):
                    return
                letter = Letter(envelope.message)
            letter.envelope = envelope
            self._cell.mailbox.put(letter)
            self._activity.working.add(self._cell)
            envelope.message = letter.message
            if self._asleep:
                self._asleep = False
                self._bell.put(None)

    def get(self) -> Any:
        while (letter := self._take()) is None:
            self._bell.get()
        return letter.envelope

    def empty(self) -> bool:
        return not self._cell.mailbox

    def finish(self) -> None:
        with self._lock:
            self.in_hand = None
            self._cell.mailbox.clear()
            self._activity.rest(self._cell)

    def _take(self) -> Letter | None:
        with self._lock:
            self.in_hand = self._cell.mailbox.take()
            if self.in_hand:
                self.busy_since, self.checks_while_busy = self._cell.now(), 0
            else:
                self._asleep = True
                self._activity.rest(self._cell)
            return self.in_hand

    def _accepts(self, message: object) -> bool:
        if isinstance(message, self._cell.hears) and not self._cell.quarantined:
            return True
        log.warning("Dead letter: %s does not hear %s.", self._cell.name, type(message).__name__)
        return False


class CellActor(pykka.ThreadingActor):
    use_daemon_thread = True  # One that hangs must not keep the process alive.

    def __init__(self, cell: Cell, inbox: Inbox, urn: str) -> None:
        super().__init__()
        self.actor_urn, self.actor_inbox = urn, inbox
        self._actor_ref = pykka.ActorRef(self)  # The first has a random urn and a plain queue.
        self._cell = cell
        self._inbox = inbox

    def on_start(self) -> None:
        threading.current_thread().name = self._cell.name

    def on_receive(self, message: Any) -> None:
        letter = self._inbox.in_hand
        if letter and letter.awaited and not isinstance(message, self._cell.hears):
            raise TypeError(f"{self._cell.name} does not hear {type(message).__name__}")
        if letter and not self._cell.quarantined:
            self._cell.deliver(letter)

    def on_stop(self) -> None:
        self._cell.close()
        self._inbox.finish()


@cache
def actor_class(name: str) -> type[CellActor]:
    """pykka finds and describes actors by the name of their class."""
    return type(name, (CellActor,), {})
