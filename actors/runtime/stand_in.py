"""A thread for other people's code, so that whoever waits for it can give up."""

import threading
import weakref
from collections.abc import Callable
from queue import Empty, SimpleQueue
from typing import Self

# A hang is counted in checks, not read off a clock, so that a suspended process is not one.
HANG_CHECK_S = 0.05
HANG_CHECKS = 60

Job = tuple[Callable[[], object], SimpleQueue[bool]]


class StandIn:
    """Its thread starts with its first job, and ends when it is dismissed or forgotten."""

    def __init__(self, name: str) -> None:
        self._jobs: SimpleQueue[Job | None] = SimpleQueue()
        self._stuck = False
        self.thread = threading.Thread(target=_work, args=(self._jobs,), name=name, daemon=True)
        self.dismiss = weakref.finalize(self, self._jobs.put, None)

    def __reduce__(self) -> tuple[type[Self], tuple[str]]:
        return type(self), (self.thread.name,)

    def run(self, job: Callable[[], object], *, checks: int) -> bool:
        """False if the job, which must not raise, has not ended in time."""
        if self.thread.ident is None:
            self.thread.start()
        done: SimpleQueue[bool] = SimpleQueue()  # Its own, since Ctrl-C may cut a wait short.
        self._jobs.put((job, done))
        for _ in range(0 if self._stuck else checks):
            try:
                return done.get(timeout=HANG_CHECK_S)
            except Empty:
                continue
        self._stuck = True
        return False


def _work(jobs: SimpleQueue[Job | None]) -> None:
    while task := jobs.get():
        job, done = task
        job()
        del task, job  # They lead back to the stand-in, which could then never be forgotten.
        done.put(True)
