"""A thread for other people's code, so that whoever waits for it can give up."""

import threading
from collections.abc import Callable
from queue import Empty, SimpleQueue

# A hang is counted in checks, not read off a clock, so that a suspended process is not one.
HANG_CHECK_S = 0.05
HANG_CHECKS = 60


class StandIn:
    def __init__(self, name: str) -> None:
        self._jobs: SimpleQueue[tuple[Callable[[], object], SimpleQueue[bool]] | None]
        self._jobs = SimpleQueue()
        self._stuck = False
        self.thread = threading.Thread(target=self._work, name=name, daemon=True)
        self.thread.start()

    def run(self, job: Callable[[], object], *, checks: int) -> bool:
        """False if the job, which must not raise, has not ended in time."""
        done: SimpleQueue[bool] = SimpleQueue()  # Its own, since Ctrl-C may cut a wait short.
        self._jobs.put((job, done))
        for _ in range(0 if self._stuck else checks):
            try:
                return done.get(timeout=HANG_CHECK_S)
            except Empty:
                continue
        self._stuck = True
        return False

    def dismiss(self) -> None:
        self._jobs.put(None)

    def _work(self) -> None:
        while task := self._jobs.get():
            job, done = task
            job()
            done.put(True)
