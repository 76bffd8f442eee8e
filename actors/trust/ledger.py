"""The SQLite ledger: append-only evidence, and running tallies so that reading it stays quick."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, date, datetime
from pathlib import Path

from msgspec import structs

from protocol.errors import WarroomError
from protocol.trust import BaselineSample, Dimension, Evidence, Standing, Subject, Tally

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"WARL")
FADE_PER_OBSERVATION = 0.99
HALF_LIFE_DAYS = 90
LOCK_TIMEOUT_S = 1

SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS evidence (
    id INTEGER PRIMARY KEY, at TEXT, game TEXT, world TEXT,
    name TEXT, role TEXT, source TEXT, fingerprint TEXT, dimension TEXT, situation TEXT, value REAL
);
CREATE TABLE IF NOT EXISTS tallies (
    world TEXT, name TEXT, role TEXT, source TEXT, fingerprint TEXT, dimension TEXT, situation TEXT,
    total REAL, weight REAL, count INTEGER, day TEXT,
    UNIQUE (world, name, role, source, fingerprint, dimension, situation)
);
CREATE TABLE IF NOT EXISTS baselines (
    world TEXT, situation TEXT, total REAL, weight REAL, count INTEGER, day TEXT,
    UNIQUE (world, situation)
);
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
COMMIT;
"""


class LedgerError(WarroomError):
    """The ledger cannot be used. The file is left as it was."""


class Ledger:
    """One world's part of a ledger, for the thread that opened it. No path keeps it in memory."""

    def __init__(self, path: Path | None, world: str) -> None:
        self._path = path
        self._world = world
        with self._explained():
            if path:
                path.parent.mkdir(parents=True, exist_ok=True)
            self._db = sqlite3.connect(path or ":memory:", LOCK_TIMEOUT_S, isolation_level=None)
            try:
                self._prepare()
            except BaseException:
                self._db.close()
                raise

    def close(self) -> None:
        self._db.close()

    def record(self, entries: Sequence[Evidence | BaselineSample]) -> None:
        """All of the entries, or none."""
        with self._explained(), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            for entry in entries:
                if isinstance(entry, Evidence):
                    self._append(entry)
                else:
                    self._count("baselines", {"situation": entry.situation}, entry.gain)

    def standings(self) -> tuple[Standing, ...]:
        """The one with the newest evidence comes last."""
        tallies: dict[Subject, dict[tuple[str, str], Tally]] = {}
        query = """SELECT name, role, source, fingerprint, dimension, situation,
            total, weight, count, day FROM tallies WHERE world = ? ORDER BY rowid"""
        with self._explained():
            for row in self._db.execute(query, (self._world,)):
                subject = Subject(*row[:4])
                tallies[subject] = tallies.pop(subject, {}) | {row[4:6]: _aged(*row[6:])}
        return tuple(_standing(subject, own) for subject, own in tallies.items())

    def baselines(self) -> dict[str, Tally]:
        query = "SELECT situation, total, weight, count, day FROM baselines WHERE world = ?"
        with self._explained():
            return {row[0]: _aged(*row[1:]) for row in self._db.execute(query, (self._world,))}

    def _prepare(self) -> None:
        owner, version, tables = self._db.execute(
            """SELECT *, (SELECT count(*) FROM sqlite_master)
            FROM pragma_application_id, pragma_user_version"""
        ).fetchone()
        if tables and owner != APPLICATION_ID:
            raise LedgerError(f"{self._path} is not a Warroom ledger. Use another --data folder")
        if version > FORMAT:
            raise LedgerError(
                f"{self._path} was written by a newer Warroom (format {version}; this one reads "
                f"{FORMAT}). Upgrade, or use another --data folder"
            )
        if not tables:
            self._db.executescript(SCHEMA)
        self._db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")

    def _append(self, evidence: Evidence) -> None:
        whose = {**structs.asdict(evidence.subject), "dimension": evidence.dimension}
        when = datetime.now(UTC).isoformat(timespec="seconds")
        self._db.execute(
            "INSERT INTO evidence VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (when, evidence.game, self._world, *whose.values(), evidence.situation, evidence.value),
        )
        for situation in dict.fromkeys(("", evidence.situation)):
            self._count("tallies", whose | {"situation": situation}, evidence.value)

    def _count(self, table: str, key: dict[str, str], value: float) -> None:
        key = {"world": self._world, **key}
        matches = " AND ".join(f"{column} = :{column}" for column in key)
        query = f"SELECT total, weight, count, day FROM {table} WHERE {matches}"
        row = self._db.execute(query, key).fetchone()
        old = _aged(*row) if row else Tally()
        total, weight = old.total * FADE_PER_OBSERVATION, old.weight * FADE_PER_OBSERVATION
        new = (*key.values(), total + value, weight + 1, old.count + 1, _today().isoformat())
        self._db.execute(f"REPLACE INTO {table} VALUES ({', '.join('?' * len(new))})", new)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise LedgerError(f"Cannot use the ledger {self._path}: {error}") from error
        except OSError as error:
            raise LedgerError(f"Cannot use the ledger {self._path}: {error.strerror}") from error


def _today() -> date:
    return datetime.now(UTC).date()


def _aged(total: float, weight: float, count: int, day: str) -> Tally:
    # By whole days, so that a game does not depend on the second at which it starts.
    kept = 0.5 ** (max(0, (_today() - date.fromisoformat(day)).days) / HALF_LIFE_DAYS)
    return Tally(total * kept, weight * kept, count)


def _standing(subject: Subject, tallies: dict[tuple[str, str], Tally]) -> Standing:
    overall = [tallies.get((dimension, ""), Tally()) for dimension in Dimension]
    fit = {situation: tally for (_, situation), tally in tallies.items() if situation}
    return Standing(subject, overall[0], overall[1], overall[2], fit)
