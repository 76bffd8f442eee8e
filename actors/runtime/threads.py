"""A pykka thread for each actor, on the wall clock."""

import threading
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import Any

import pykka

from actors.runtime.actor import Timer
from actors.runtime.cell import Cell
from actors.runtime.host import HANG_CHECK_S, HANG_CHECKS, Host
from protocol.message import Message

# Only reached on an overloaded machine, where giving up sooner would lose evidence.
LAST_WAIT_S = 5
FOREIGN_STOP_S = 0.2


class ThreadHost(Host):
    def __init__(self, *, hang_checks: int = HANG_CHECKS) -> None:
        super().__init__(hang_checks=hang_checks)
        self._threads: dict[Cell, pykka.ActorRef[_Thread]] = {}
        self._busy_since: dict[Cell, float] = {}
        self._checks_while_busy: Counter[Cell] = Counter()
        self._idle = threading.Condition(self._lock)
        self._stopped = False
        self._alarm = threading.Event()
        self._keeper = threading.Thread(target=self._keep_time, name="timers", daemon=True)
        self._keeper.start()

    def now(self) -> float:
        return time.monotonic()

    def take(self, timeout: float) -> Message | None:
        with self._lock:
            self._news.wait_for(lambda: len(self._outbox) > 0, timeout)
            return self._outbox.take()

    def settle(self, timeout: float) -> None:
        with self._lock:
            stuck = [c for c, since in self._busy_since.items() if self.now() - since >= timeout]
            self._drain([cell for cell in self._threads if cell not in stuck], timeout)

    def wind_down(self) -> None:
        with self._lock:
            self._drain([cell for cell in self._threads if not cell.foreign], LAST_WAIT_S)

    def skip(self, seconds: float) -> None:
        pass

    def schedule(self, seconds: float, cell: Cell, message: Message) -> Timer:
        timer = super().schedule(seconds, cell, message)
        if seconds < HANG_CHECK_S:  # The keeper would look too late.
            self._alarm.set()
        return timer

    def await_work(self, cell: Cell, work: Future[Any]) -> None:
        def tell(done: Future[Any]) -> None:
            if not done.cancelled():
                self._post(cell, done.result())

        work.add_done_callback(tell)

    def stop(self) -> None:
        with self._lock:
            self._stopped = True
            busy = set(self._busy_since)
        self._alarm.set()
        deadline = self.now() + LAST_WAIT_S
        for cell, thread in reversed(self._threads.items()):
            patience = FOREIGN_STOP_S if cell.foreign else max(0, deadline - self.now())
            if cell in busy and (cell.foreign or cell.quarantined):
                patience = 0
            with suppress(pykka.Timeout):
                thread.stop(timeout=patience)
        self._keeper.join()

    def _start(self, cell: Cell) -> None:
        self._threads[cell] = _Thread.start(cell, self._handle)

    def _wake(self, cell: Cell) -> None:
        # pykka's inbox cannot be bounded, so it holds only a nudge for each message in ours.
        if not self._stopped:
            self._threads[cell].tell(None)

    def _drain(self, cells: list[Cell], timeout: float) -> None:
        with self._lock:
            self._idle.wait_for(lambda: not any(map(self._has_work, cells)), timeout)

    def _has_work(self, cell: Cell) -> bool:
        return not cell.quarantined and (cell in self._busy_since or len(cell.mailbox) > 0)

    def _handle(self, cell: Cell) -> None:
        with self._lock:
            message = cell.mailbox.take()
            if message is None:
                return
            self._busy_since[cell] = self.now()
        cell.deliver(message)
        with self._lock:
            del self._busy_since[cell], self._checks_while_busy[cell]
            self._idle.notify()

    def _keep_time(self) -> None:
        next_check = self.now() + HANG_CHECK_S
        while not self._stopped:
            until_timer = self._timers.run(blocking=False)
            self._alarm.wait(
                min(HANG_CHECK_S if until_timer is None else until_timer, HANG_CHECK_S)
            )
            self._alarm.clear()
            if self.now() >= next_check:
                next_check = self.now() + HANG_CHECK_S
                self._check_for_hangs()

    def _check_for_hangs(self) -> None:
        with self._lock:
            self._checks_while_busy.update(self._busy_since.keys())
            for cell, checks in self._checks_while_busy.items():
                if checks >= self._hang_checks:
                    cell.quarantine("it does not return")
                    self._idle.notify()


class _Thread(pykka.ThreadingActor):
    use_daemon_thread = True  # One that hangs must not keep the process alive.

    def __init__(self, cell: Cell, handle: Callable[[Cell], None]) -> None:
        super().__init__()
        self._cell = cell
        self._handle = handle

    def on_receive(self, message: None) -> None:
        self._handle(self._cell)

    def on_stop(self) -> None:
        self._cell.close()
