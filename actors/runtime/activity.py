"""Which actors on threads have work, so that the driver is woken once, when the last has none."""

import threading
from collections.abc import Callable, Collection

from actors.runtime.cell import Cell


class Activity:
    """Every method is called with the host's lock held."""

    def __init__(self, lock: threading.RLock) -> None:
        self.working: set[Cell] = set()
        self._idle = threading.Condition(lock)
        self._awaited: list[Callable[[], bool]] = []

    def rest(self, cell: Cell) -> None:
        self.working.discard(cell)
        for is_idle in self._awaited:
            if is_idle():
                self._idle.notify_all()

    def wait(self, timeout: float, *, but: Collection[Cell]) -> None:
        def is_idle() -> bool:
            return all(cell.quarantined or cell in but for cell in self.working)

        self._awaited.append(is_idle)
        try:
            self._idle.wait_for(is_idle, timeout)
        finally:
            self._awaited.remove(is_idle)
