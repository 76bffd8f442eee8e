"""Results that can always be worked out again, kept in one file of bounded size."""

import sqlite3
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from msgspec import DecodeError, json

T = TypeVar("T")

MOST_BYTES = 200 * 2**20
WAIT_S = 5
# The first is what damage to the schema gives.
DAMAGED = (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
SET_UP = """
    PRAGMA synchronous = NORMAL;
    CREATE TABLE IF NOT EXISTS kept (key TEXT PRIMARY KEY, value BLOB NOT NULL);
"""
SIZE = """
    SELECT (page_count - freelist_count) * page_size
    FROM pragma_page_count, pragma_freelist_count, pragma_page_size
"""
DROP_OLDEST = """
    DELETE FROM kept WHERE rowid <= (SELECT min(rowid) + (max(rowid) - min(rowid)) / 4 FROM kept)
"""


class Cache:
    """It raises nothing, and processes may share it. When it is full, the oldest quarter goes.

    A damaged file is replaced. If it cannot be used, `give_up` is told why, once, and from then on
    nothing is found.
    """

    def __init__(
        self, path: Path, give_up: Callable[[str], object], most_bytes: int = MOST_BYTES
    ) -> None:
        self._path = path
        self._give_up = give_up
        self._most_bytes = most_bytes
        self._db: sqlite3.Connection | None = None
        self._replaced = self._given_up = False

    def has(self, key: str) -> bool:
        return bool(self._run("SELECT 1 FROM kept WHERE key = ?", key))

    def get(self, key: str, shape: type[T]) -> T | None:
        for (value,) in self._run("SELECT CAST(value AS BLOB) FROM kept WHERE key = ?", key):
            with suppress(zlib.error, DecodeError, UnicodeError, TypeError):
                content = zlib.decompressobj(zdict=key.encode()).decompress(value)
                return json.decode(content, type=shape)
        return None

    def put(self, key: str, value: object) -> None:
        # With the key for its dictionary, zlib's checksums also notice a value under another key.
        packer = zlib.compressobj(1, zdict=key.encode())
        packed = packer.compress(json.encode(value)) + packer.flush()
        self._run("REPLACE INTO kept VALUES (?, ?)", key, packed)
        if any(size > self._most_bytes for (size,) in self._run(SIZE)):
            self._run(DROP_OLDEST)

    def close(self) -> None:
        if self._db:
            self._db.close()
            self._db = None

    def _run(self, statement: str, *values: object) -> list[Any]:
        if self._given_up:
            return []
        try:
            return self._opened().execute(statement, values).fetchall()
        except (sqlite3.Error, OSError, UnicodeError) as error:
            self.close()
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if (code in DAMAGED or isinstance(error, UnicodeError)) and not self._replaced:
                self._replaced = True
                with suppress(OSError):
                    self._path.unlink()
                return self._run(statement, *values)
            self._given_up = True
            self._give_up(f"Cannot use {self._path}: {getattr(error, 'strerror', error)}.")
            return []

    def _opened(self) -> sqlite3.Connection:
        if self._db is None:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._db = sqlite3.connect(self._path, timeout=WAIT_S, isolation_level=None)
            with suppress(sqlite3.OperationalError):  # It does not wait for another that does this.
                self._db.execute("PRAGMA journal_mode = WAL")
            self._db.executescript(SET_UP)
        return self._db
