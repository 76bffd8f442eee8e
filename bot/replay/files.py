"""Finding replay files, loading them through a cache, and processing many in parallel."""

import hashlib
import os
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from msgspec import DecodeError, msgpack

from actors.storage.outputs import OutputError, write_file
from bot.replay.decode import UNREADABLE, decode
from bot.replay.record import Replay
from protocol.errors import WarroomError

T = TypeVar("T")

SUFFIX = ".sc2replay"
LARGEST_FILE = 64 * 2**20
CACHE_VERSION = 2
WORTH_A_POOL = 8  # Fewer files are done before another process has started.


def replays_in(folder: Path) -> list[Path]:
    """At any depth, leaving out the "._" files that macOS puts beside each file that it copies."""
    return sorted(
        path
        for path in folder.rglob("*")
        if path.suffix.lower() == SUFFIX and not path.name.startswith("._") and not path.is_dir()
    )


def find_replays(paths: Iterable[Path]) -> list[Path]:
    """Each file once, with folders replaced by the replays in them."""
    found: dict[Path, Path] = {}
    for path in paths:
        inside = replays_in(path) if path.is_dir() else [path]
        if not inside:
            raise WarroomError(f"There are no .SC2Replay files in {path}.")
        for file in inside:
            found.setdefault(file.resolve(), file)
    return list(found.values())


def load(path: Path, cache: Path | None = None) -> Replay:
    """Decode a .SC2Replay file. Raises `WarroomError`, with the reason, if it cannot be used.

    `cache` is a folder of decoded replays, named by their content. It is safe to delete.

    Example::

        replay = load(Path("game.SC2Replay"))
        print(replay.map, replay.player(1).race)
    """
    content = read_file(path)
    if cache is None:
        return decode(content)
    entry = cache / f"v{CACHE_VERSION}" / f"{digest(content)}.msgpack"
    with suppress(OSError, DecodeError, UnicodeError):
        return msgpack.decode(entry.read_bytes(), type=Replay)
    replay = decode(content)
    with suppress(OutputError):  # An entry that is missing is only decoded again.
        write_file(entry, msgpack.encode(replay))
    return replay


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]


def map_replays(
    work: Callable[[Replay], T],
    paths: Sequence[Path],
    *,
    cache: Path | None = None,
    jobs: int | None = None,
) -> Iterator[tuple[Path, T | WarroomError]]:
    """Each path, in order, with what `work` made of its replay, or the error that refused it.

    `work` runs in other processes, one a core by default, so it and its result must pickle.

    Example::

        for path, name in map_replays(attrgetter("map"), find_replays([Path("replays")])):
            print(path, name)
    """
    return map_files(partial(_on_replay, work, cache), paths, jobs=jobs)


def map_files(
    work: Callable[[Path], T],
    paths: Sequence[Path],
    *,
    jobs: int | None = None,
    on_threads: bool = False,
) -> Generator[tuple[Path, T | WarroomError], None, None]:
    """Each path, in order, with what `work` made of it, or why it was refused.

    `work` runs in other processes, one a core by default, so it and its result must pickle.
    Work that asks a model runs `on_threads`, one by default.
    """
    attempt = partial(_attempt, work)
    if on_threads:
        from bot.workers.threads import map_on_threads

        yield from zip(paths, map_on_threads(attempt, paths, jobs or 1), strict=True)
        return
    if jobs == 1 or len(paths) < WORTH_A_POOL:
        yield from zip(paths, map(attempt, paths), strict=True)
        return
    from bot.workers.pool import WorkerPool

    with WorkerPool(min(jobs or os.cpu_count() or 1, len(paths))) as pool:
        yield from zip(paths, pool.map(attempt, paths), strict=True)


def _on_replay(work: Callable[[Replay], T], cache: Path | None, path: Path) -> T:
    return work(load(path, cache))


def _attempt(work: Callable[[Path], T], path: Path) -> T | WarroomError:
    try:
        return work(path)
    except WarroomError as refusal:
        return refusal


def read_file(path: Path) -> bytes:
    try:
        if path.stat().st_size > LARGEST_FILE or not path.is_file():
            raise WarroomError(UNREADABLE)
        return path.read_bytes()
    except OSError as error:
        raise WarroomError(f"It cannot be read: {error.strerror}.") from error
