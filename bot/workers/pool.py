"""The one process pool. Its workers die with their parent, however that ends."""

import gc
import multiprocessing
import os
import shutil
import signal
import sys
import tempfile
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, InvalidStateError, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from functools import partial
from multiprocessing import resource_tracker
from typing import Any, Self, TypeVar

from pebble import ProcessExpired, ProcessPool

from protocol.errors import WarroomError

A = TypeVar("A")
T = TypeVar("T")

AHEAD = 8  # Tasks for each worker that `map` keeps ready, so that one slow task holds up no other.


class WorkerDiedError(WarroomError):
    def __init__(self) -> None:
        super().__init__("its process died")


class WorkerPool:
    """Work and its results must pickle. Leaving the `with` block stops whatever is running."""

    def __init__(self, size: int, prepare: Callable[[], object] | None = None) -> None:
        self.size = size
        self._prepare = prepare
        self._scratch = tempfile.TemporaryDirectory(prefix="warroom-", ignore_cleanup_errors=True)
        self._pool: ProcessPool | None = None
        self._unfinished: set[Future[Any]] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._scratch:
            self._stop()

    def submit(self, work: Callable[[A], T], item: A) -> Future[T]:
        """If the worker is killed, the future raises `WorkerDiedError`, and another is started."""
        with _ctrl_c_held_back():
            if not (self._pool and self._pool.active):
                self._stop()
                self._pool = ProcessPool(
                    self.size,
                    initializer=_start_worker,
                    initargs=(self._scratch.name, gc.get_threshold()[0], self._prepare),
                    context=multiprocessing.get_context("spawn"),
                )
            result: Future[T] = Future()
            self._unfinished.add(result)
            self._pool.schedule(work, [item]).add_done_callback(partial(self._pass_on, result))
        return result

    def map(self, work: Callable[[A], T], items: Iterable[A]) -> Iterator[T | WorkerDiedError]:
        """Results in order. An item whose worker dies is tried once more."""
        started: deque[tuple[A, Future[T]]] = deque()
        for item in items:
            started.append((item, self.submit(work, item)))
            if len(started) >= AHEAD * self.size:
                yield self._outcome(work, *started.popleft())
        while started:
            yield self._outcome(work, *started.popleft())

    def _outcome(self, work: Callable[[A], T], item: A, future: Future[T]) -> T | WorkerDiedError:
        with suppress(WorkerDiedError):
            return _result(future)
        try:
            return _result(self.submit(work, item))
        except WorkerDiedError as death:
            return death

    def _pass_on(self, result: Future[T], task: Future[T]) -> None:
        error = task.exception()
        if isinstance(error, BrokenProcessPool):  # pebble forgets the tasks that it had not sent.
            self._fail(list(self._unfinished))
        elif isinstance(error, ProcessExpired):
            self._fail([result])
        else:
            self._unfinished.discard(result)
            with suppress(InvalidStateError):
                result.set_exception(error) if error else result.set_result(task.result())

    def _fail(self, results: Iterable[Future[Any]]) -> None:
        for result in results:
            self._unfinished.discard(result)
            with suppress(InvalidStateError):
                result.set_exception(WorkerDiedError())

    def _stop(self) -> None:
        if self._pool:
            self._pool.stop()  # type: ignore[no-untyped-call]
            self._pool.join()
        self._fail(list(self._unfinished))


def _result(future: Future[T]) -> T:
    while not wait([future], timeout=1).done:  # Windows cannot interrupt an endless wait.
        pass
    return future.result()


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """Workers inherit the mask, so one that is still starting prints no traceback."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # It would lift the mask as it starts.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker(scratch: str, young: int, prepare: Callable[[], object] | None) -> None:
    gc.set_threshold(young)  # As its parent does.
    threading.Thread(target=_die_with_parent, args=(scratch,), daemon=True).start()
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # At once, even in the middle of a C call.
    os.dup2(2, 1)  # A plugin may print, and standard output may be carrying JSON.
    sys.stdout = sys.stderr
    tempfile.tempdir = scratch
    if prepare:
        prepare()


def _die_with_parent(scratch: str) -> None:
    """So that nothing goes on working, or spending money, for a command that was killed."""
    if parent := multiprocessing.parent_process():
        parent.join()
        shutil.rmtree(scratch, ignore_errors=True)
        os._exit(1)
