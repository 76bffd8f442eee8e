"""A pykka thread for each actor, on the wall clock."""

import threading
import time
from concurrent.futures import Future
from contextlib import suppress
from itertools import count
from typing import Any, NamedTuple, NoReturn

import pykka

from actors.runtime.activity import Activity
from actors.runtime.actor import Timer
from actors.runtime.cell import Cell, outcome_of
from actors.runtime.host import Host
from actors.runtime.log import log
from actors.runtime.mailbox import Letter
from actors.runtime.pykka_actor import CellActor, Inbox, actor_class
from actors.runtime.stand_in import HANG_CHECK_S, HANG_CHECKS
from protocol.copying import CopyError
from protocol.message import Message

# Only reached on an overloaded machine, where giving up sooner would lose evidence.
LAST_WAIT_S = 5
FOREIGN_STOP_S = 0.2
HANDOVER_S = 0.002

_HOST_NUMBERS = count(1)


class _Running(NamedTuple):
    ref: pykka.ActorRef[CellActor]
    inbox: Inbox


class ThreadHost(Host):
    """Each actor is in pykka's registry, under its class's name and `urn:warroom:HOST:NAME`.

    Example::

        host = ThreadHost()
        host.spawn("alarm", Alarm)
        (ref,) = pykka.ActorRegistry.get_by_class_name("Alarm")
    """

    def __init__(self, *, hang_checks: int = HANG_CHECKS) -> None:
        super().__init__(hang_checks=hang_checks)
        self._urn = f"urn:warroom:{next(_HOST_NUMBERS)}"
        self._actors: dict[Cell, _Running] = {}
        self._retiring: dict[Cell, pykka.Future[bool]] = {}
        self._news = threading.Condition(self._lock)
        self._taken = threading.Condition(self._lock)
        self._activity = Activity(self._lock)
        self._stopped = False
        self._alarm = threading.Event()
        self._keeper = threading.Thread(target=self._keep_time, name="timers", daemon=True)
        self._keeper.start()

    def __getstate__(self) -> NoReturn:
        raise CopyError("Actors on threads never hold still to be copied: use an InlineHost")

    def now(self) -> float:
        return time.monotonic()

    def take(self, timeout: float) -> Message | None:
        with self._lock:
            self._news.wait_for(lambda: len(self._outbox) > 0, timeout)
            if (message := self._overheard()) and message.holds_up_the_game:
                self._taken.notify()
            return message

    def relay(self, sender: Cell, message: Message, to: str | None) -> None:
        with self._lock:
            super().relay(sender, message, to)
            # Or whoever is told next would run before the driver.
            if isinstance(message, Message) and message.holds_up_the_game:
                self._taken.wait(HANDOVER_S)

    def settle(self, timeout: float) -> None:
        with self._lock:
            stuck = [cell for cell in self._activity.working if self._busy_for(cell) >= timeout]
            self._activity.wait(timeout, but=stuck)

    def wind_down(self) -> None:
        with self._lock:
            self._activity.wait(LAST_WAIT_S, but=[cell for cell in self._actors if cell.foreign])

    def skip(self, seconds: float) -> None:
        pass

    def vouch_for(self, name: str) -> None:
        pass

    def schedule(self, seconds: float, cell: Cell, message: Message) -> Timer:
        timer = super().schedule(seconds, cell, message)
        if seconds < HANG_CHECK_S:  # The keeper would look too late.
            self._alarm.set()
        return timer

    def await_work(self, cell: Cell, work: Future[Any]) -> None:
        def tell(done: Future[Any]) -> None:
            if not done.cancelled():
                self._remind(cell, outcome_of(done))

        if work.done() and not work.cancelled():  # No time has passed, so it may be a storm.
            self.schedule(0, cell, outcome_of(work))
        else:
            work.add_done_callback(tell)

    def stop(self) -> None:
        with self._lock:
            self._stopped = True
            actors = list(self._actors.items())
            busy = {
                cell for cell, (_, inbox) in actors if inbox.in_hand and not inbox.in_hand.awaited
            }
        self._alarm.set()
        deadline = self.now() + LAST_WAIT_S
        for cell, (ref, _) in reversed(actors):
            patience = FOREIGN_STOP_S if cell.foreign else max(0, deadline - self.now())
            if cell in busy and (cell.foreign or cell.quarantined):
                patience = 0
            with suppress(pykka.Timeout):
                (self._retiring.get(cell) or ref.stop(block=False)).get(timeout=patience)
            pykka.ActorRegistry.unregister(ref)  # One that hangs would block `stop_all`.
        self._keeper.join()

    def _start(self, cell: Cell) -> None:
        inbox = Inbox(cell, self._lock, self._activity)
        ref = actor_class(cell.kind.__name__).start(cell, inbox, f"{self._urn}:{cell.name}")
        self._actors[cell] = _Running(ref, inbox)

    def _retire(self, cell: Cell) -> None:
        with self._lock:
            if not self._stopped:
                self._retiring[cell] = self._actors[cell].ref.stop(block=False)

    def _replace(self, old: Cell) -> None:
        pykka.ActorRegistry.unregister(self._actors[old].ref)  # Its urn passes to the new one.
        super()._replace(old)

    def _enqueue(self, cell: Cell, letter: Letter) -> None:
        if self._stopped or cell in self._retiring:
            return
        ref, inbox = self._actors[cell]
        inbox.posting = letter
        try:
            ref.tell(letter.message)
        except pykka.ActorDeadError:
            inbox.posting = None
            log.warning("Dead letter: %s was stopped through pykka.", cell.name)

    def _overhear(self, message: Message) -> None:
        super()._overhear(message)
        self._news.notify()

    def _busy_for(self, cell: Cell) -> float:
        inbox = self._actors[cell].inbox
        return self.now() - inbox.busy_since if inbox.in_hand else 0

    def _keep_time(self) -> None:
        next_check = self.now() + HANG_CHECK_S
        while not self._stopped:
            with self._lock:
                self._timers.fire(self.now())
                until_timer = self._timers.next_due() - self.now()
            self._alarm.wait(min(until_timer, HANG_CHECK_S))
            self._alarm.clear()
            if self.now() >= next_check:
                next_check = self.now() + HANG_CHECK_S
                self._check_for_hangs()

    def _check_for_hangs(self) -> None:
        with self._lock:
            for cell, (ref, inbox) in self._actors.items():
                if inbox.in_hand and ref.is_alive():
                    inbox.checks_while_busy += 1
                    if inbox.checks_while_busy >= self._hang_checks:
                        cell.abandon()
                        self._activity.rest(cell)
