"""One message at a time on a virtual clock: the same input always gives the same game."""

import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import partial
from math import inf
from typing import Any

from actors.runtime.cell import Cell, outcome_of
from actors.runtime.host import Host
from actors.runtime.mailbox import Letter
from actors.runtime.stand_in import HANG_CHECKS, StandIn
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
        self._stand_ins: dict[Cell, StandIn] = {}
        self._open: list[Cell] = []
        self._retiring: set[Cell] = set()

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_lock": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _lock=threading.RLock())

    def now(self) -> float:
        return self._clock

    def take(self, timeout: float) -> Message | None:
        self._run(timeout, until_overheard=True)
        return self._overheard()

    def settle(self, timeout: float = 0) -> None:
        self._run(0)

    def wind_down(self) -> None:
        self._winding_down = True
        self._run(0)

    def skip(self, seconds: float) -> None:
        self._run(seconds)

    def vouch_for(self, name: str) -> None:
        self._stand_ins.pop(self._cells[name], None)

    def await_work(self, cell: Cell, work: Future[Any]) -> None:
        if self._winding_down:
            work.cancel()
            return
        began = time.perf_counter()
        while not work.done():
            wait([work], timeout=1)  # Windows cannot interrupt an endless wait.
        if not work.cancelled():
            self.schedule(self._latency(time.perf_counter() - began), cell, outcome_of(work))

    def stop(self) -> None:
        for cell in self._open[::-1]:
            self._close(cell)

    def _start(self, cell: Cell) -> None:
        self._open.append(cell)
        if cell.foreign:
            self._stand_ins[cell] = StandIn(cell.name)

    def _retire(self, cell: Cell) -> None:
        self._retiring.add(cell)
        self._ready.append(cell)

    def _enqueue(self, cell: Cell, letter: Letter) -> None:
        if cell not in self._retiring and cell.mailbox.put(letter):
            self._ready.append(cell)

    def _run(self, seconds: float, *, until_overheard: bool = False) -> None:
        deadline, ready, outbox = self._clock + seconds, self._ready, self._outbox
        while not (until_overheard and outbox.waiting):
            if ready:
                self._handle(ready.popleft())
            elif (due := self._timers.next_due()) > deadline or due == inf:
                self._clock = deadline
                return
            else:
                self._clock = max(self._clock, due)
                self._timers.fire(self._clock)

    def _handle(self, cell: Cell) -> None:
        if (letter := cell.mailbox.take()) is None:
            if cell in self._retiring:
                self._close(cell)
        elif cell in self._stand_ins:
            self._run_code_of(cell, partial(cell.deliver, letter))
        else:
            cell.deliver(letter)

    def _close(self, cell: Cell) -> None:
        if cell in self._open:
            self._open.remove(cell)
            self._retiring.add(cell)
            cell.mailbox.clear()
            self._run_code_of(cell, cell.close)
            if stand_in := self._stand_ins.pop(cell, None):
                stand_in.dismiss()

    def _run_code_of(self, cell: Cell, job: Callable[[], object]) -> None:
        if cell not in self._stand_ins:
            job()
        elif not self._stand_ins[cell].run(job, checks=self._hang_checks):
            cell.abandon()
