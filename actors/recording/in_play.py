"""Whether a log is still being written. Its writer holds a lock, which goes if the writer dies."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from actors.recording.files import SUFFIX
from actors.storage.locks import locked
from protocol.errors import WarroomError

LOCK = ".lock"
BUSY = "The log is being written."


@contextmanager
def writing(log: Path) -> Iterator[None]:
    """Marks the log as in play. A log that cannot be marked is still written."""
    with ExitStack() as stack:
        stack.callback(_remove_free_locks, log.parent)
        with suppress(WarroomError):
            stack.enter_context(locked(_lock_of(log), busy=BUSY, wait_s=1))
        yield


def is_being_written(log: Path) -> bool:
    return _is_held(_lock_of(log))


def _lock_of(log: Path) -> Path:
    return log.with_name(log.name + LOCK)


def _is_held(lock: Path) -> bool:
    if not lock.exists():  # Looking leaves no file.
        return False
    try:
        with locked(lock, busy=BUSY):
            return False
    except WarroomError as error:
        return str(error) == BUSY


def _remove_free_locks(folder: Path) -> None:
    """Those of games that were killed, too."""
    for lock in folder.glob(f"*{SUFFIX}{LOCK}"):
        if not _is_held(lock):
            with suppress(OSError):
                lock.unlink()
