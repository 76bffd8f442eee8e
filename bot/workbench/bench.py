"""A simulator for other people's bots, whose games are logged as they go."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from queue import Empty
from typing import TYPE_CHECKING, Self

from msgspec.structs import replace

from sc2sim.events import Began, Event, Joined, Note, Seen, followed_simulator
from sc2sim.launch import ServerSettings, SimulatorError
from sc2sim.report import RunReport

if TYPE_CHECKING:
    from bot.workbench.game_log import GameLog

POLL_S = 0.1


def _ignore(_: object) -> None:
    pass


class Bench:
    """`tell` is given notes for the user, and `on_log` each log as it is begun.

    A log that fails never stops a game.
    """

    def __init__(
        self,
        settings: ServerSettings,
        logs: Path | None,
        tell: Callable[[str], None] = _ignore,
        on_log: Callable[[Path], None] = _ignore,
    ) -> None:
        self.joined = 0  # How many bots have had a seat.
        self._settings = settings
        self._folder = logs
        self._tell = tell
        self._on_log = on_log
        self._logs: dict[str, GameLog] = {}
        self._simulator = ExitStack()

    def __enter__(self) -> Self:
        self.address, self._events = self._simulator.enter_context(
            followed_simulator(self._settings)
        )
        return self

    def __exit__(self, *_: object) -> None:
        self._simulator.close()
        for game in list(self._logs):
            self._close(game)

    def poll(self) -> RunReport | None:
        """Wait briefly for news. A game that has ended is then to be given to `finish`."""
        try:
            event = self._events.get(timeout=POLL_S)
        except Empty:
            return None
        if event is None:
            raise SimulatorError("The simulator has stopped")
        return self._hear(event)

    @property
    def idle(self) -> bool:
        return self._events.empty()

    def stop(self) -> Iterator[RunReport]:
        """End the simulator, and give the reports that `poll` has not."""
        self._simulator.close()
        while not self.idle and (event := self._events.get()):
            if report := self._hear(event):
                yield report

    def finish(self, report: RunReport) -> RunReport:
        """End the game's log with its report, and give that the log's path."""
        if log := self._logs.get(report.game):
            self._writing(report.game, lambda: log.end(report))
            self._close(report.game)
        return replace(report, log=str(log.path)) if log else report

    def _hear(self, event: Event) -> RunReport | None:
        match event:
            case Note(text):
                self._tell(text)
            case Joined():
                self.joined += 1
            case Began():
                self._writing(event.start.game, lambda: self._begin(event))
            case Seen(game) if game in self._logs:
                self._writing(game, lambda: self._logs[game].add(event))
            case RunReport():
                return event
        return None

    def _begin(self, began: Began) -> None:
        from bot.workbench.game_log import GameLog  # Slow to import, and leagues may write none.

        if self._folder:
            log = self._logs[began.start.game] = GameLog(self._folder, began)
            self._on_log(log.path)

    def _writing(self, game: str, write: Callable[[], None]) -> None:
        try:
            write()
        except OSError as error:
            self._tell(f"Cannot write the game's log to {self._folder}: {error.strerror}")
            self._close(game)

    def _close(self, game: str) -> None:
        with suppress(KeyError, OSError):
            self._logs.pop(game).close()
