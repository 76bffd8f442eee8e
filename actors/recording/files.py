"""Logs on disk: written under a cap, and read back even while they grow or after a crash."""

import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from typing import Any

import msgspec

from actors.recording.entries import FORMAT, Header
from protocol.errors import WarroomError

SUFFIX = ".jsonl.gz"
PATTERN = f"????-??-??-??????-*{SUFFIX}"
GIVEN_NAME = re.compile(rf"[\d-]{{18}}[0-9a-f]{{12}}{re.escape(SUFFIX)}")
FOLDER_CAP = 200 * 2**20
GAME_CAP = 20 * 2**20
GZIP = 31  # zlib's code for that container.
CHUNK = 64 * 1024
SAME_GAME = timedelta(seconds=3)  # Between the starts of two logs.


class LogError(WarroomError):
    """A file cannot be read as a game log."""


class LogWriter:
    def __init__(self, folder: Path, header: Header) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        prune(folder, FOLDER_CAP - GAME_CAP)
        self.path = folder / _name_for(header)
        self._file = self.path.open("xb")
        self._packer = zlib.compressobj(level=3, wbits=GZIP)
        self.size = 0
        self.write(msgspec.json.encode(header))
        self.flush()

    @property
    def full(self) -> bool:
        return self.size >= GAME_CAP - 4 * CHUNK  # Room for what is still in the packer.

    def write(self, line: bytes) -> None:
        self.size += self._file.write(self._packer.compress(line + b"\n"))

    def flush(self) -> None:
        """Let a reader see every line so far."""
        self.size += self._file.write(self._packer.flush(zlib.Z_SYNC_FLUSH))
        self._file.flush()

    def close(self) -> None:
        with self._file:
            self._file.write(self._packer.flush())


class LogReader:
    """Unpacks a log piece by piece, in constant memory."""

    def __init__(self, path: Path) -> None:
        self._file = path.open("rb")
        self._unpacker = zlib.decompressobj(wbits=GZIP)
        self._damaged = False

    @property
    def finished(self) -> bool:
        return self._unpacker.eof or self._damaged

    def chunks(self) -> Iterator[bytes]:
        """All that has been written since the last call. A chunk may end within a line."""
        while not self.finished:
            packed = self._unpacker.unconsumed_tail or self._file.read(CHUNK // 16)
            try:
                chunk = self._unpacker.decompress(packed, CHUNK)
            except zlib.error:
                self._damaged = True
                return
            if not (packed or chunk):
                return
            yield chunk

    def close(self) -> None:
        self._file.close()


def check_log(path: Path) -> dict[str, Any]:
    """Returns its header."""
    try:
        reader = LogReader(path)
        try:
            first = next(reader.chunks(), b"").partition(b"\n")[0]
        finally:
            reader.close()
        header = msgspec.json.decode(first, type=dict[str, Any])
    except OSError as error:
        raise LogError(f"Cannot read {path}: {error.strerror}") from error
    except (msgspec.DecodeError, UnicodeError):
        header = {}
    if header.get("type") != Header.__struct_config__.tag:
        raise LogError(f"{path} is neither a game log ({SUFFIX}) nor a replay (.SC2Replay)")
    if (found := header.get("format")) != FORMAT:
        raise LogError(f"{path} is a log of format {found}, and this Warroom reads format {FORMAT}")
    return header


def logs_in(folder: Path) -> list[Path]:
    """Oldest first."""
    return sorted(folder.glob(PATTERN))


def last_log(folder: Path) -> Path | None:
    """A simulated game of a bot that embeds a room has two, and the room's is the one given."""
    logs = logs_in(folder)[-2:]
    with suppress(LogError, ValueError, msgspec.ValidationError):
        older, newer = (msgspec.convert(check_log(path), Header) for path in logs)
        if newer.visitor and not older.visitor and newer.began - older.began < SAME_GAME:
            return logs[0]
    return logs[-1] if logs else None


def prune(folder: Path, cap: int) -> None:
    """Delete the oldest logs. One that the user has renamed or copied is theirs to keep."""
    kept = 0
    for path in reversed(logs_in(folder)):
        if not GIVEN_NAME.fullmatch(path.name):
            continue
        # Another game has removed it or has it open, or it is no log of this release.
        with suppress(OSError, LogError, msgspec.ValidationError):
            kept += path.stat().st_size
            if kept > cap and path.name == _name_for(msgspec.convert(check_log(path), Header)):
                path.unlink()


def _name_for(header: Header) -> str:
    return f"{header.began:%Y-%m-%d-%H%M%S}-{header.game}{SUFFIX}"
