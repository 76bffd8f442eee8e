"""Work that mostly waits for a model, and so stays in this process, beside its meter."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from multiprocessing import TimeoutError
from multiprocessing.pool import ThreadPool
from typing import TypeVar

A = TypeVar("A")
T = TypeVar("T")


def map_on_threads(work: Callable[[A], T], items: Sequence[A], jobs: int) -> Iterator[T]:
    """Results in order. Unlike an executor's, these threads do not hold up Ctrl-C."""
    if jobs == 1:
        yield from map(work, items)
        return
    with ThreadPool(jobs) as pool:
        results = pool.imap(work, items)
        with suppress(StopIteration):
            while True:
                with suppress(TimeoutError):  # Windows cannot interrupt an endless wait.
                    yield results.next(timeout=1)
