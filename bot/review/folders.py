"""Where the game saves its replays, and waiting for it to save the next."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from platformdirs import user_documents_path

from bot.replay.decode import listing
from bot.replay.files import read_file, replays_in
from bot.review.copies import SHORTEST_GAME
from protocol.errors import WarroomError

POLL_S = 1.0
UNDER_HOME = (
    "Library/Application Support/Blizzard/StarCraft II",  # macOS
    ".wine/drive_c/users/*/*Documents/StarCraft II",
    "Games/*/drive_c/users/*/*Documents/StarCraft II",  # Lutris
    ".steam/steam/steamapps/compatdata/*/pfx/drive_c/users/*/*Documents/StarCraft II",
)


def usual_folders() -> list[Path]:
    windows = user_documents_path() / "StarCraft II"
    others = (folder for pattern in UNDER_HOME for folder in Path.home().glob(pattern))
    if found := [folder for folder in (windows, *others) if folder.is_dir()]:
        return found
    raise WarroomError(f"There is no {windows}. Name a replay, or a folder of them.")


def newest(folders: Sequence[Path], passed_over: Callable[[str], None]) -> Path:
    """The latest 1v1 that was played out or, if there is none, the latest file."""
    if not (stamps := _stamps(folders)):
        raise WarroomError(f"There are no .SC2Replay files in {folders[0]}.")
    latest_first = sorted(stamps, key=stamps.__getitem__, reverse=True)
    for newer, path in enumerate(latest_first):
        with suppress(WarroomError):
            if listing(read_file(path)).loops >= SHORTEST_GAME:
                if newer:
                    passed_over(f"The newest 1v1 of a minute or more is {path}.")
                return path
    return latest_first[0]


def arrivals(folders: Sequence[Path], wait: Callable[[float], None] = time.sleep) -> Iterator[Path]:
    """Each replay that is saved from this call on, once it has stopped growing."""

    def watch(done: dict[Path, tuple[int, int]]) -> Iterator[Path]:
        before = dict(done)
        while True:
            wait(POLL_S)
            now = _stamps(folders)
            for path, stamp in now.items():
                if stamp == before.get(path) != done.get(path) and stamp[1]:
                    done[path] = stamp
                    yield path
            before = now

    return watch(_stamps(folders))


def _stamps(folders: Sequence[Path]) -> dict[Path, tuple[int, int]]:
    stamps = {}
    for path in (path for folder in folders for path in replays_in(folder)):
        with suppress(OSError):  # It was renamed or deleted a moment ago.
            stat = path.stat()
            stamps[path] = (stat.st_mtime_ns, stat.st_size)
    return stamps
