"""What is to happen later, soonest first. Its host supplies the clock and the lock."""

from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from math import inf
from typing import Any


class Scheduled:
    __slots__ = ("action", "arguments", "cancelled")

    def __init__(self, action: Callable[..., object], arguments: tuple[Any, ...]) -> None:
        self.action = action
        self.arguments = arguments
        self.cancelled = False

    def cancel(self) -> None:
        self.cancelled = True


class Timers:
    """Unlike in `sched`, cancelling one and finding the next cost nothing: each tick does both."""

    def __init__(self) -> None:
        self._heap: list[tuple[float, bool, int, Scheduled]] = []
        self._added = 0

    def __iter__(self) -> Iterator[tuple[float, Scheduled]]:
        return ((due, timer) for due, *_, timer in self._heap if not timer.cancelled)

    def add(self, due: float, timer: Scheduled, *, last: bool = False) -> Scheduled:
        """Those due together fire as they were added, but for any that is to be `last`."""
        self._added += 1
        heappush(self._heap, (due, last, self._added, timer))
        return timer

    def next_due(self) -> float:
        heap = self._heap
        while heap and heap[0][3].cancelled:
            heappop(heap)
        return heap[0][0] if heap else inf

    def fire(self, now: float) -> None:
        while self.next_due() <= now and self._heap:
            timer = heappop(self._heap)[3]
            timer.action(*timer.arguments)
