"""The one lock between processes. The system gives it up when its holder dies."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from protocol.errors import WarroomError


@contextmanager
def locked(path: Path, *, busy: str, wait_s: float = 0) -> Iterator[None]:
    """Hold the lock file `path`. If another process has it for over `wait_s`, say `busy`."""
    lock = FileLock(path, timeout=wait_s)
    try:
        lock.acquire()
    except Timeout as error:
        raise WarroomError(busy) from error
    except OSError as error:
        raise WarroomError(f"Cannot lock {path}: {error.strerror or error}.") from error
    try:
        yield
    finally:
        lock.release()
