"""Who plays the games: processes on this machine, or the workers of a Dask cluster."""

import multiprocessing
import os
import signal
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from queue import LifoQueue
from typing import NamedTuple

from bot.game.interpreter import tune_interpreter
from bot.league.design import LeagueError
from bot.league.job import Job, Returned, play_job

CONNECT_S = 10

Play = Callable[[Job], Returned]


class Crew(NamedTuple):
    submit: Callable[[Job], Future[Returned]]
    size: int
    local: bool = True  # Whether its games can write in the league's folder.


@contextmanager
def local_crew(jobs: int, play: Play = play_job) -> Iterator[Crew]:
    """Each process has a pool to itself, because one that dies breaks the whole of its pool."""
    spawning = multiprocessing.get_context("spawn")
    lifeline, our_end = spawning.Pipe(duplex=False)
    scratch = tempfile.TemporaryDirectory(prefix="warroom-", ignore_cleanup_errors=True)
    idle: LifoQueue[ProcessPoolExecutor] = LifoQueue()

    def hire() -> ProcessPoolExecutor:
        return ProcessPoolExecutor(1, spawning, _join_crew, (lifeline, scratch.name))

    def run(job: Job) -> Returned:
        pool = idle.get()
        try:
            return pool.submit(play, job).result()
        except BrokenProcessPool as error:
            pool.shutdown()
            pool = hire()
            raise LeagueError("its process died") from error
        finally:
            idle.put(pool)

    for _ in range(jobs):
        idle.put(hire())
    with scratch, lifeline:
        try:
            with ThreadPoolExecutor(jobs) as threads, our_end:
                yield Crew(lambda job: threads.submit(run, job), jobs)
        finally:
            while not idle.empty():
                idle.get().shutdown()


@contextmanager
def cluster_crew(address: str, play: Play = play_job) -> Iterator[Crew]:
    try:
        from distributed import Client
    except ImportError as error:
        raise LeagueError(
            '--cluster needs Dask: in the Warroom folder, run pip install ".[cluster]"'
        ) from error
    try:
        client = Client(address, timeout=CONNECT_S, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise LeagueError(f"--cluster: no Dask scheduler answers at {address}") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=CONNECT_S)
        except TimeoutError as error:
            raise LeagueError(f"--cluster: the scheduler at {address} has no workers") from error
        pool = client.get_executor(pure=False)  # type: ignore[no-untyped-call]

        def submit(job: Job) -> Future[Returned]:
            if client.status != "running":
                raise LeagueError(f"The scheduler at {address} is gone. What was played is kept")
            future: Future[Returned] = pool.submit(play, job)
            return future

        yield Crew(submit, len(client.nthreads()), local=False)  # type: ignore[no-untyped-call]


def _join_crew(lifeline: Connection, scratch: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the league to deal with.
    sys.stdout = sys.stderr  # A plugin may print, and standard output may be carrying JSON.
    tempfile.tempdir = scratch
    tune_interpreter(with_model=False)
    threading.Thread(target=_leave_when_cut, args=(lifeline,), daemon=True).start()


def _leave_when_cut(lifeline: Connection) -> None:
    """However the league ends, no game goes on spending its money."""
    with suppress(EOFError, OSError):
        lifeline.recv()
    os._exit(0)
