"""Who plays the games: processes on this machine, or the workers of a Dask cluster."""

import gc
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from typing import Any, NamedTuple
from uuid import uuid4

from bot.game.interpreter import tune_interpreter
from bot.league.bots.bundle import BotBundle
from bot.league.design import LeagueError
from bot.league.job import GameJob, JobResult, play_job
from bot.workers.pool import WorkerPool
from protocol.errors import WarroomError

CONNECT_S = 10

Play = Callable[[GameJob[Any]], JobResult]
Check = Callable[[], object]


class GameWorkers(NamedTuple):
    submit: Callable[[GameJob[Any]], Future[JobResult]]
    size: int
    local: bool = True  # Whether its games can write in the league's folder.
    run_check: Callable[[Check], object] = lambda check: check()  # Wherever games are played.


def play_game(job: GameJob[Any]) -> JobResult:
    if isinstance(job.bundle, BotBundle):
        from bot.league.bots.job import play_bot_job  # Other leagues need not import it.

        return play_bot_job(job)
    return play_job(job)


@contextmanager
def local_workers(jobs: int, play: Play = play_game) -> Iterator[GameWorkers]:
    with WorkerPool(jobs, _prepare_worker) as pool:
        yield GameWorkers(partial(pool.submit, play), jobs)


def _prepare_worker() -> None:
    """Imports make no garbage, and what they do make is then put out of the collector's way."""
    gc.disable()
    import_module("bot.game.direct")
    gc.enable()
    tune_interpreter()


@contextmanager
def cluster_workers(address: str, play: Play = play_game) -> Iterator[GameWorkers]:
    try:
        from distributed import Client

        from bot.league.dask_worker import play_on_worker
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

        def submit(job: GameJob[Any]) -> Future[JobResult]:
            if client.status != "running":
                raise LeagueError(f"The scheduler at {address} is gone. What was played is kept")
            with warnings.catch_warnings():  # A bot's files have a limit of their own.
                warnings.filterwarnings("ignore", "Sending large graph")
                future: Future[JobResult] = pool.submit(play_on_worker, play, uuid4().hex, job)
            return future

        def run_check(check: Check) -> None:
            try:
                client.run(check)
            except WarroomError as error:
                raise LeagueError(f"On a worker at {address}: {error}") from error
            except (ImportError, AttributeError) as error:
                raise LeagueError(f"A worker at {address} lacks this Warroom ({error})") from error

        size = len(client.nthreads())  # type: ignore[no-untyped-call]
        yield GameWorkers(submit, size, local=False, run_check=run_check)
