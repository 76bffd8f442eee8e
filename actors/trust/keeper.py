"""The trust actor: the ledger's one writer, which tells the others what the evidence adds up to."""

from pathlib import Path

from actors.runtime import Context
from actors.trust.ledger import Ledger, LedgerError
from protocol.game import GameStarted
from protocol.message import Notice
from protocol.trust import Baselines, BaselineSample, Evidence, Standings

RETRY_AFTER_S = 10


class TrustKeeper:
    def __init__(self, path: Path | None = None, world: str = "test") -> None:
        self._path = path
        self._world = world
        self._ledger: Ledger | None = None
        self._unsaved: list[Evidence | BaselineSample] = []
        self._failed_at: float | None = None

    def receive(self, message: GameStarted | Evidence | BaselineSample, ctx: Context) -> None:
        if not isinstance(message, GameStarted):
            self._unsaved.append(message)
        if self._failed_at is not None and ctx.now() - self._failed_at < RETRY_AFTER_S:
            return
        try:
            ledger = self._save()
            if not isinstance(message, BaselineSample):
                ctx.send(Standings(ledger.standings(), game=message.game))
            if not isinstance(message, Evidence):
                ctx.send(Baselines(ledger.baselines(), game=message.game))
        except LedgerError as error:
            if self._failed_at is None:
                ctx.send(Notice(f"{error}. New evidence is held until it can be saved."))
            self._failed_at = ctx.now()

    def close(self) -> None:
        try:
            if self._unsaved:
                self._save()
        finally:
            if self._ledger:
                self._ledger.close()

    def _save(self) -> Ledger:
        # Opened here, because SQLite belongs to the thread that uses it.
        self._ledger = self._ledger or Ledger(self._path, self._world)
        if self._unsaved:
            self._ledger.record(self._unsaved)
            self._unsaved = []
        return self._ledger
