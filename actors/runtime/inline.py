"""One message at a time on a virtual clock: the same input always gives the same game."""

import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any

from actors.runtime.cell import Cell
from actors.runtime.host import HANG_CHECK_S, HANG_CHECKS, Host
from protocol.message import Message


class InlineHost(Host):
    """`latency` turns the seconds that real work took into the seconds that the game sees."""

    def __init__(
        self, *, latency: Callable[[float], float] = float, hang_checks: int = HANG_CHECKS
    ) -> None:
        super().__init__(hang_checks=hang_checks)
        self._latency = latency
        self._clock = 0.0
        self._winding_down = False
        self._ready: deque[Cell] = deque()
        self._stand_ins: dict[Cell, _StandIn] = {}

    def now(self) -> float:
        return self._clock

    def take(self, timeout: float) -> Message | None:
        self._run(timeout, until=lambda: len(self._outbox) > 0)
        return self._outbox.take()

    def settle(self, timeout: float = 0) -> None:
        self._run(0)

    def wind_down(self) -> None:
        self._winding_down = True
        self._run(0)

    def skip(self, seconds: float) -> None:
        self._run(seconds)

    def await_work(self, cell: Cell, work: Future[Any]) -> None:
        if self._winding_down:
            work.cancel()
            return
        began = time.perf_counter()
        while not work.done():
            with suppress(TimeoutError):  # Windows cannot interrupt an endless wait.
                work.exception(timeout=1)
        message = work.result()
        self.schedule(self._latency(time.perf_counter() - began), cell, message)

    def stop(self) -> None:
        for stand_in in self._stand_ins.values():
            stand_in.dismiss()
        for cell in reversed(self._cells.values()):
            cell.close()

    def _start(self, cell: Cell) -> None:
        if cell.foreign:
            self._stand_ins[cell] = _StandIn(cell)

    def _wake(self, cell: Cell) -> None:
        self._ready.append(cell)

    def _run(self, seconds: float, *, until: Callable[[], bool] = bool) -> None:
        deadline = self._clock + seconds
        while not until():
            if self._ready:
                self._handle(self._ready.popleft())
            elif self._timers.empty() or self._timers.queue[0].time > deadline:
                self._clock = deadline
                return
            else:
                self._clock = max(self._clock, self._timers.queue[0].time)
                self._timers.run(blocking=False)

    def _handle(self, cell: Cell) -> None:
        message = cell.mailbox.take()
        if message is None:
            return
        if cell not in self._stand_ins:
            cell.deliver(message)
        elif not self._stand_ins[cell].deliver(message, checks=self._hang_checks):
            cell.quarantine("it does not return")


class _StandIn:
    """A thread that runs a foreign handler while the host waits, so that the host can give up."""

    def __init__(self, cell: Cell) -> None:
        self._cell = cell
        self._jobs: SimpleQueue[Message | None] = SimpleQueue()
        self._done: SimpleQueue[bool] = SimpleQueue()
        threading.Thread(target=self._work, name=cell.name, daemon=True).start()

    def deliver(self, message: Message, *, checks: int) -> bool:
        self._jobs.put(message)
        for _ in range(checks):
            try:
                return self._done.get(timeout=HANG_CHECK_S)
            except Empty:
                continue
        return False

    def dismiss(self) -> None:
        self._jobs.put(None)

    def _work(self) -> None:
        while (message := self._jobs.get()) is not None:
            self._cell.deliver(message)
            self._done.put(True)
