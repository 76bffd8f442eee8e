"""The ledger: append-only evidence, and what it adds up to, so that reading it stays quick."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Literal

import msgspec
from msgspec.structs import astuple

from actors.storage.outputs import write_file
from actors.trust.database import LedgerError, connect, explained
from actors.trust.learning import aged, learn, remembered
from protocol.cases import Case
from protocol.trust import BaselineSample, Evidence, Gains, Standing

PATIENCE_S = 5  # With another writer's lock.
CASES_RECALLED = 500

Entry = Evidence | BaselineSample | Case


class Learned(msgspec.Struct, frozen=True):
    """All that a game takes from the ledger."""

    standings: tuple[Standing, ...] = ()
    baselines: dict[str, Gains] = {}
    cases: tuple[Case, ...] = ()


class Ledger:
    """One world's part of a ledger, for the thread that opened it."""

    def __init__(self, path: Path, world: str, *, patience_s: float = PATIENCE_S) -> None:
        self._path = path
        self._world = world
        self._db = connect(path, patience_s)

    def close(self) -> None:
        self._db.close()

    def record(self, entries: Sequence[Entry], *, batch: str | None = None) -> None:
        """All of the entries, or none. A named batch can be given again: none counts twice."""
        with self._writing():
            query = "SELECT coalesce(max(entries), 0) FROM batches WHERE name = ?"
            (done,) = self._db.execute(query, (batch,)).fetchone()
            for entry in entries[done:]:
                match entry:
                    case Evidence():
                        self._append(entry)
                    case BaselineSample():
                        self._sample(entry)
                    case Case():
                        self._file(entry)
            if batch and len(entries) > done:
                self._db.execute("REPLACE INTO batches VALUES (?, ?)", (batch, len(entries)))

    def reset(self, name: str) -> None:
        """Start every subject of this name afresh; its evidence stays on record."""
        whose = (self._world, name)
        with self._writing():
            self._db.execute("DELETE FROM standings WHERE world = ? AND name = ?", whose)
            self._db.execute("DELETE FROM cases WHERE world = ? AND played = ?", whose)
            note = "INSERT INTO resets SELECT ?, ?, ?, max(id) FROM evidence"
            self._db.execute(note, (_now(), *whose))

    def learned(self) -> Learned:
        query = "SELECT body FROM cases WHERE world = ? ORDER BY id DESC LIMIT ?"
        with explained(self._path):
            rows = self._db.execute(query, (self._world, CASES_RECALLED)).fetchall()
            cases = tuple(msgspec.json.decode(body, type=Case) for (body,) in reversed(rows))
        return Learned(self.standings(), self.baselines(), cases)

    def standings(self) -> tuple[Standing, ...]:
        """The one with the newest evidence comes last."""
        query = "SELECT standing, day FROM standings WHERE world = ? ORDER BY rowid"
        with explained(self._path):
            return tuple(_standing(*row) for row in self._db.execute(query, (self._world,)))

    def baselines(self) -> dict[str, Gains]:
        query = "SELECT situation, gains FROM baselines WHERE world = ?"
        with explained(self._path):
            return {row[0]: _gains(row[1]) for row in self._db.execute(query, (self._world,))}

    def _append(self, evidence: Evidence) -> None:
        whose = (self._world, *astuple(evidence.subject))
        what = (evidence.dimension, evidence.situation, evidence.value, evidence.weight)
        self._db.execute(
            "INSERT INTO evidence VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (_now(), evidence.game, *whose, *what),
        )
        row = self._db.execute(
            """SELECT standing, day FROM standings
            WHERE (world, name, role, source, fingerprint) = (?, ?, ?, ?, ?)""",
            whose,
        ).fetchone()
        standing = learn(_standing(*row) if row else Standing(evidence.subject), evidence)
        self._db.execute(
            "REPLACE INTO standings VALUES (?, ?, ?, ?, ?, ?, ?)",
            (*whose, _today().isoformat(), _json(standing)),
        )

    def _sample(self, sample: BaselineSample) -> None:
        where = (self._world, sample.situation)
        query = "SELECT gains FROM baselines WHERE world = ? AND situation = ?"
        row = self._db.execute(query, where).fetchone()
        gains = remembered(_gains(*row) if row else (), sample.gain)
        self._db.execute("REPLACE INTO baselines VALUES (?, ?, ?)", (*where, _json(gains)))

    def _file(self, case: Case) -> None:
        row = (_now(), self._world, case.played.name, _json(case))
        self._db.execute("INSERT INTO cases VALUES (NULL, ?, ?, ?, ?)", row)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        with explained(self._path), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield


class _SetAside(msgspec.Struct):
    world: str
    batch: str
    entries: list[Entry]
    format: Literal[1] = 1


def set_aside(path: Path, world: str, batch: str, entries: list[Entry]) -> None:
    """Leave beside the ledger what it could not take, for `check` to take in later."""
    target = path.with_name(f"{path.stem}-unsaved-{batch}.json")
    write_file(target, msgspec.json.encode(_SetAside(world, batch, entries)))


def unsaved_files(path: Path) -> list[Path]:
    return sorted(path.parent.glob(f"{path.stem}-unsaved-*.json"))


def check(path: Path, world: str) -> None:
    """Raise now if the ledger cannot be read, and take in whatever was set aside."""
    with closing(Ledger(path, world)) as ledger:
        ledger.learned()
    complaints = [
        complaint for file in unsaved_files(path) if (complaint := _import_unsaved(file, path))
    ]
    if complaints:
        advice = "Nothing was deleted. To go on without that evidence, move it away"
        raise LedgerError(". ".join([*complaints, advice]))


def _import_unsaved(file: Path, path: Path) -> str | None:
    """Returns what is wrong with the file, if anything."""
    try:
        kept = msgspec.json.decode(file.read_bytes(), type=_SetAside)
    except FileNotFoundError:  # Another command has just taken it in.
        return None
    except OSError as error:
        return f"{file} holds unsaved evidence, and cannot be read: {error.strerror}"
    except (msgspec.DecodeError, UnicodeError) as error:
        fault = "was written by a newer Warroom" if "`$.format`" in str(error) else "is damaged"
        return f"{file} holds unsaved evidence, and {fault}"
    with suppress(LedgerError, OSError):  # The ledger may still be locked: the file then waits.
        with closing(Ledger(path, kept.world, patience_s=0.1)) as ledger:
            ledger.record(kept.entries, batch=kept.batch)
        file.unlink()
    return None


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def _today() -> date:
    return datetime.now(UTC).date()


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _standing(stored: str, day: str) -> Standing:
    # By whole days, so that a game does not depend on the second at which it starts.
    days = (_today() - date.fromisoformat(day)).days
    return aged(msgspec.json.decode(stored, type=Standing), days)


def _gains(stored: str) -> Gains:
    return msgspec.json.decode(stored, type=Gains)
