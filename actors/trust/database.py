"""The ledger's SQLite file: its tables, opening it, and what to say when it cannot be used."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from protocol.errors import WarroomError

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"WARL")

SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS evidence (
    id INTEGER PRIMARY KEY, at TEXT, game TEXT, world TEXT, name TEXT, role TEXT, source TEXT,
    fingerprint TEXT, dimension TEXT, situation TEXT, value REAL, weight REAL
);
CREATE TABLE IF NOT EXISTS resets (at TEXT, world TEXT, name TEXT, after_evidence INTEGER);
CREATE TABLE IF NOT EXISTS batches (name TEXT PRIMARY KEY, entries INTEGER) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS standings (
    world TEXT, name TEXT, role TEXT, source TEXT, fingerprint TEXT, day TEXT, standing TEXT,
    UNIQUE (world, name, role, source, fingerprint)
);
CREATE TABLE IF NOT EXISTS baselines (
    world TEXT, situation TEXT, gains TEXT, UNIQUE (world, situation)
);
CREATE TABLE IF NOT EXISTS cases (
    id INTEGER PRIMARY KEY, at TEXT, world TEXT, played TEXT, body TEXT
);
CREATE INDEX IF NOT EXISTS recent_cases ON cases (world, id);
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
COMMIT;
"""

ELSEWHERE = "use another --data folder"
DAMAGED = f"it is damaged, and was left as it is. Move it away to start afresh, or {ELSEWHERE}"
CAUSES = {
    sqlite3.SQLITE_BUSY: "another program has it locked",
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_NOTADB: DAMAGED,
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_READONLY: f"it or its folder is read-only. Allow writing, or {ELSEWHERE}",
    sqlite3.SQLITE_CANTOPEN: f"it cannot be opened for writing. Allow that, or {ELSEWHERE}",
}


class LedgerError(WarroomError):
    """The ledger cannot be used. The file is left as it was."""


def connect(path: Path, patience_s: float) -> sqlite3.Connection:
    with explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        db = sqlite3.connect(path, patience_s, isolation_level=None)
        try:
            _prepare(db, path)
            _share(db, time.monotonic() + patience_s)
        except BaseException:
            db.close()
            raise
    return db


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        cause = CAUSES.get(_code(error), str(error))
        raise LedgerError(f"Cannot use the ledger {path}: {cause}") from error
    except (msgspec.DecodeError, ValueError) as error:
        raise LedgerError(f"Cannot use the ledger {path}: {DAMAGED}") from error
    except FileExistsError as error:
        raise LedgerError(f"Cannot keep data in {path.parent}: it is not a folder") from error
    except OSError as error:
        raise LedgerError(f"Cannot use the ledger {path}: {error.strerror}") from error


def _prepare(db: sqlite3.Connection, path: Path) -> None:
    owner, version, tables = db.execute(
        """SELECT *, (SELECT count(*) FROM sqlite_master)
        FROM pragma_application_id, pragma_user_version"""
    ).fetchone()
    if tables and owner != APPLICATION_ID:
        raise LedgerError(f"{path} is not a Warroom ledger: {ELSEWHERE}")
    if version > FORMAT:
        raise LedgerError(
            f"{path} was written by a newer Warroom (format {version}; this one reads {FORMAT}). "
            f"Upgrade, or {ELSEWHERE}"
        )
    if not tables:
        db.executescript(SCHEMA)


def _share(db: sqlite3.Connection, deadline: float) -> None:
    """SQLite does not wait for a lock to change its journal, as it does for everything else."""
    while True:
        try:
            db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")
            return
        except sqlite3.OperationalError as error:
            if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() >= deadline:
                raise
            time.sleep(0.01)


def _code(error: sqlite3.Error) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF
