"""Playing a game on a Dask worker, where no pool of ours can stop it from spending."""

from collections.abc import Callable

from distributed import Event, get_worker

from bot.league.design import B, LeagueError
from bot.league.job import CrashError, GameJob, JobResult


def play_on_worker(
    play: Callable[[GameJob[B]], JobResult], ticket: str, job: GameJob[B]
) -> JobResult:
    """`ticket` is a name that no other job has."""
    worker = get_worker()
    if job.bundle.model:  # Dask starts a task again when its worker dies, but it was paid for once.
        begun = Event(ticket)  # type: ignore[no-untyped-call]
        if begun.is_set():  # type: ignore[no-untyped-call]
            raise LeagueError("its worker died")
        begun.set()  # type: ignore[no-untyped-call]
    task = worker.state.tasks[worker.get_current_task()]
    try:
        # Dask only marks a task whose client has gone, and lets it run on.
        return play(job._replace(wanted=lambda: task.state == "executing"))
    except CrashError as crash:
        raise CrashError(f"on the worker {worker.name}: {crash.cause}", crash.charged) from crash
