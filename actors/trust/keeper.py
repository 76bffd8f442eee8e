"""The trust actor: it learns from each piece of evidence at once, and writes it to the ledger."""

from contextlib import suppress
from pathlib import Path
from typing import Any, Self
from uuid import uuid4

from actors.runtime import Context
from actors.storage.outputs import OutputError
from actors.trust.database import LedgerError
from actors.trust.learning import learn, remembered
from actors.trust.ledger import Entry, Learned, Ledger, set_aside
from actors.trust.worlds import race_world
from protocol.cases import Cases
from protocol.game import GameStarted
from protocol.message import Notice
from protocol.trust import Baselines, BaselineSample, Evidence, Standing, Standings

PATIENCE_S = 0.3
RETRY_AFTER_S = 60


class TrustKeeper:
    """The ledger is read once, so that no other writer can change a game.

    With no path, it starts from `learned` and keeps nothing. When `frozen`, it learns nothing.
    A copy of it learns, and keeps nothing. With `races_apart`, it uses the part of `world` that
    belongs to our race, which a random player knows only once the game starts.
    """

    def __init__(
        self,
        path: Path | None = None,
        world: str = "test",
        learned: Learned | None = None,
        *,
        frozen: bool = False,
        races_apart: bool = True,
    ) -> None:
        self._path = path
        self._saves = True
        self._world = self._whole_world = world
        self._races_apart = races_apart
        self._frozen = frozen
        self._ledger: Ledger | None = None
        self._batch = uuid4().hex
        self._entries: list[Entry] = []
        self._saved = 0
        self._started = False
        self._failed_at: float | None = None
        self._recall(learned or Learned())

    def __getstate__(self) -> dict[str, Any]:
        unread = not self._started and self._path and self._path.exists()
        path = self._path if unread else None
        unsaved = {"_saves": False, "_entries": [], "_saved": 0}
        return vars(self) | unsaved | {"_path": path, "_ledger": None}

    def receive(self, message: GameStarted | Entry, ctx: Context) -> None:
        starting, game = isinstance(message, GameStarted), message.game
        if not isinstance(message, GameStarted):
            if self._frozen:
                return
            self._learn(message)
        elif self._races_apart and not self._started:
            self._world = race_world(self._whole_world, message.race)
        if self._path and (self._failed_at is None or ctx.now() - self._failed_at > RETRY_AFTER_S):
            try:
                self._save(self._path)
                if starting and not self._started:
                    self._recall(self._open(self._path).learned())
            except LedgerError as error:
                if self._failed_at is None:
                    ctx.send(Notice(f"{error}. New evidence is held until it can be saved."))
                self._failed_at = ctx.now()
        self._started |= starting
        if starting or isinstance(message, Evidence):
            ctx.send(Standings(tuple(self._standings.values()), game=game))
        if starting or isinstance(message, BaselineSample):
            ctx.send(Baselines(dict(self._usual), game=game))
        if starting:
            ctx.send(Cases(self._cases, game=game))

    def take_over(self, old: Self) -> None:
        """Under the same batch name, so that nothing is saved twice."""
        self._batch, self._entries, self._saved = old._batch, old._entries, old._saved
        self._path, self._saves, self._world = old._path, old._saves, old._world
        self._recall(old._learned())
        self._started, self._failed_at = old._started, old._failed_at

    def close(self) -> None:
        if self._path is None:
            return
        with suppress(LedgerError):
            self._save(self._path)
        if self._ledger:
            self._ledger.close()
            self._ledger = None
        if unsaved := len(self._entries) - self._saved:
            try:
                set_aside(self._path, self._world, self._batch, self._entries)
            except OutputError as error:
                raise LedgerError(f"{unsaved} new records could not be saved. {error}") from error

    def _learn(self, entry: Entry) -> None:
        if isinstance(entry, Evidence):
            standing = self._standings.get(entry.subject) or Standing(entry.subject)
            self._standings[entry.subject] = learn(standing, entry)
        elif isinstance(entry, BaselineSample):
            usual = self._usual.get(entry.situation, ())
            self._usual[entry.situation] = remembered(usual, entry.gain)
        if self._saves:  # Last, or one that cannot be learned would block every save.
            self._entries.append(entry)

    def _recall(self, learned: Learned) -> None:
        self._standings = {each.subject: each for each in learned.standings}
        self._usual = dict(learned.baselines)
        self._cases = learned.cases

    def _learned(self) -> Learned:
        return Learned(tuple(self._standings.values()), self._usual, self._cases)

    def _save(self, path: Path) -> None:
        if self._saved < len(self._entries):
            self._open(path).record(self._entries, batch=self._batch)
            self._saved = len(self._entries)

    def _open(self, path: Path) -> Ledger:
        # Not before now, because SQLite belongs to the thread that uses it.
        self._ledger = self._ledger or Ledger(path, self._world, patience_s=PATIENCE_S)
        return self._ledger
