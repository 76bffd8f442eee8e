"""Playing a drill's games until it has its positions, on a league's workers and budget."""

from collections.abc import Iterator
from typing import Any

from actors.trust.ledger import Learned
from bot.drill.folder import DrillFolder, games_of
from bot.league.design import LeagueError
from bot.league.job import GameJob
from bot.league.run import LeagueReplay, LeagueRun, Results, Watcher
from bot.league.workers import GameWorkers

POSITIONS_A_GAME = 4  # More would save little time, and one game's positions go together.
BARREN_GAMES = 5  # In a row with no position: by then more games would bring none.


class DrillRun(LeagueRun):
    def __init__(self, folder: DrillFolder, positions: int) -> None:
        self._drill, self._positions = folder, positions
        super().__init__(folder, games=len(quotas(positions)))

    @property
    def done(self) -> int:
        return sum(len(game.positions) for game in games_of(self.results).values())

    def play(self, workers: GameWorkers, watcher: Watcher = lambda _: None) -> Results:
        """A game may give fewer positions than it was asked for. A further round makes them up."""
        results, first, lacking = self.results, 0, self._positions
        while (
            lacking > 0 and self.done < self._positions and not (results.stopped or results.crashed)
        ):
            wanted = dict(enumerate(quotas(lacking), first))
            self._play_all(self._missing(wanted), workers, watcher)
            first += len(wanted)
            found = [len(game.positions) for n, game in games_of(results).items() if n < first]
            lacking = self._positions - sum(found)
            if len(found) >= BARREN_GAMES and not any(found[-BARREN_GAMES:]):
                results.stopped = results.stopped or (
                    f"{BARREN_GAMES} games in a row had no question for these roles while they "
                    "were still open. Raise --max-minutes or --difficulty"
                )
        results.spent_usd = self.budget.spent
        return results

    def _missing(self, wanted: dict[int, int]) -> Iterator[GameJob[Any]]:
        """A drill that was begun with another number of positions may hold some in later games."""
        kept, room = games_of(self.results), self._positions - self.done
        for number, quota in wanted.items():
            if number not in kept and room > 0:
                yield job_of(self._drill, number, min(quota, room))
                room -= quota

    def _check_length(self) -> None:
        if (done := self.done) > self._positions:
            path = self._drill.path
            raise LeagueError(f"{path} holds {done} positions already: give --positions {done}")


class DrillReplay(LeagueReplay):
    def __init__(self, folder: DrillFolder) -> None:
        super().__init__(folder)
        self._drill, self._kept = folder, games_of(Results(self._originals))
        self.positions = sum(len(game.positions) for game in self._kept.values())

    def _jobs(self) -> Iterator[GameJob[Any]]:
        for number, game in self._kept.items():
            job = job_of(self._drill, number, len(game.positions))
            yield job._replace(recorded=self._drill.calls(game))


def quotas(positions: int) -> list[int]:
    """How many to take from each game."""
    return [min(POSITIONS_A_GAME, left) for left in range(positions, 0, -POSITIONS_A_GAME)]


def job_of(folder: DrillFolder, number: int, positions: int) -> GameJob[Any]:
    match = folder.manifest.fixtures.match(number)
    return GameJob(folder.bundle(positions), number, match, Learned())
