"""The ledger's SQLite file: its tables, opening it, and what to say when it cannot be used."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import msgspec

from actors.storage.locks import locked
from actors.storage.outputs import replacing
from protocol.errors import WarroomError

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"WARL")
SMALLEST_DATABASE = 512
CREATION_WAIT_S = 5

SCHEMA = f"""
PRAGMA journal_mode = OFF;
BEGIN;
CREATE TABLE evidence (
    id INTEGER PRIMARY KEY, at TEXT, game TEXT, world TEXT, name TEXT, role TEXT, source TEXT,
    fingerprint TEXT, dimension TEXT, situation TEXT, value REAL, weight REAL
);
CREATE TABLE resets (at TEXT, world TEXT, name TEXT, after_evidence INTEGER);
CREATE TABLE batches (name TEXT PRIMARY KEY, entries INTEGER) WITHOUT ROWID;
CREATE TABLE standings (
    world TEXT, name TEXT, role TEXT, source TEXT, fingerprint TEXT, day TEXT, standing TEXT,
    UNIQUE (world, name, role, source, fingerprint)
);
CREATE TABLE baselines (
    world TEXT, situation TEXT, gains TEXT, UNIQUE (world, situation)
);
CREATE TABLE cases (
    id INTEGER PRIMARY KEY, at TEXT, world TEXT, played TEXT, body TEXT
);
CREATE INDEX recent_cases ON cases (world, id);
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
        if not path.exists():
            _create(path)
        # SQLite would take it for a new one, and delete the journal that may hold what is left.
        if path.is_file() and (size := path.stat().st_size) < SMALLEST_DATABASE:
            raise LedgerError(f"Cannot use the ledger {path}, which has {size} bytes: {DAMAGED}")
        db = sqlite3.connect(path, patience_s, isolation_level=None)
        try:
            _check_format(db, path)
            _enable_wal(db, time.monotonic() + patience_s)
        except BaseException:
            db.close()
            raise
    return db


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        cause = CAUSES.get(_error_code(error), str(error))
        raise LedgerError(f"Cannot use the ledger {path}: {cause}") from error
    except (msgspec.DecodeError, ValueError) as error:
        raise LedgerError(f"Cannot use the ledger {path}: {DAMAGED}") from error
    except FileExistsError as error:
        raise LedgerError(f"Cannot keep data in {path.parent}: it is not a folder") from error
    except OSError as error:
        raise LedgerError(f"Cannot use the ledger {path}: {error.strerror}") from error


def _create(path: Path) -> None:
    """A ledger appears whole, so an empty one has always been damaged."""
    lock = path.with_name(f".{path.name}.lock")
    try:
        with locked(lock, busy="another program is creating it", wait_s=CREATION_WAIT_S):
            if not path.exists():
                for suffix in ("-wal", "-shm", "-journal"):  # Of a ledger that was moved away.
                    Path(f"{path}{suffix}").unlink(missing_ok=True)
                with replacing(path) as draft, closing(sqlite3.connect(draft)) as db:
                    db.executescript(SCHEMA)
    except WarroomError as error:
        raise LedgerError(f"Cannot use the ledger {path}: {error}".rstrip(".")) from error
    with suppress(OSError):
        lock.unlink()  # Whoever takes it next finds the ledger there.


def _check_format(db: sqlite3.Connection, path: Path) -> None:
    query = "SELECT * FROM pragma_application_id, pragma_user_version"
    owner, version = db.execute(query).fetchone()
    if owner != APPLICATION_ID:
        raise LedgerError(f"{path} is not a Warroom ledger: {ELSEWHERE}")
    if version > FORMAT:
        raise LedgerError(
            f"{path} was written by a newer Warroom (format {version}; this one reads {FORMAT}). "
            f"Upgrade, or {ELSEWHERE}"
        )


def _enable_wal(db: sqlite3.Connection, deadline: float) -> None:
    """SQLite does not wait for a lock to change its journal, as it does for everything else."""
    while True:
        try:
            db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")
            return
        except sqlite3.OperationalError as error:
            if _error_code(error) != sqlite3.SQLITE_BUSY or time.monotonic() >= deadline:
                raise
            time.sleep(0.01)


def _error_code(error: sqlite3.Error) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF
