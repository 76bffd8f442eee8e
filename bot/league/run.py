"""Playing a league: each wave starts from one reading of the ledger, and is committed in order."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, field
from typing import Any

from msgspec import Struct

from actors.llm.meter import check_budget
from actors.storage.outputs import write_file
from bot.game.options import GameKind, Runtime
from bot.league.bots.starts import StartCheck
from bot.league.budget import GameBudget, LeagueBudget, dearest_game
from bot.league.call_log import OUT_OF_MONEY
from bot.league.design import B, LeagueError, seating
from bot.league.folder import Folder
from bot.league.job import CrashError, GameJob, JobResult, PlayedGame, cause_of
from bot.league.kept import KeptLeague
from bot.league.workers import GameWorkers
from protocol.llm import Usage

CRASHES_BEFORE_GIVING_UP = 8  # In a row: by then the fault is not in the games.


class FailedGame(Struct, frozen=True, order=True):
    """A game that crashed, or whose replay was another game."""

    number: int
    arm: str
    seed: int
    opponent: str
    error: str

    def __str__(self) -> str:
        return f"{self.arm}, seed {self.seed}, against {self.opponent}: {self.error}"


Watcher = Callable[[PlayedGame | FailedGame], object]


@dataclass
class Results:
    games: dict[str, dict[int, PlayedGame]]  # By arm and number.
    crashed: list[FailedGame] = field(default_factory=list)
    differed: list[FailedGame] | None = None  # Only a replay has these.
    stopped: str | None = None
    spent_usd: float = 0


class LeagueRun:
    def __init__(self, folder: KeptLeague[Any], games: int) -> None:
        self._folder = folder
        self._games = games
        for model in filter(None, (bundle.model for bundle in folder.bundles)):
            check_budget(model, folder.manifest.budget_usd)
        self.budget = LeagueBudget(folder.path / "spending", folder.manifest.budget_usd)
        self._crashes_in_a_row = 0
        self._starts = StartCheck()
        self.results = Results(
            {bundle.arm.name: folder.played(bundle.arm.name) for bundle in folder.bundles}
        )
        self._check_length()

    def play(self, workers: GameWorkers, watcher: Watcher = lambda _: None) -> Results:
        size = self._folder.manifest.fixtures.wave
        for wave, first in enumerate(range(0, self._games, size)):
            numbers = range(first, min(first + size, self._games))
            self._play_all(self._jobs(wave, numbers), workers, watcher)
            self._commit(numbers)
            if self.results.stopped:
                break
        self.results.spent_usd = self.budget.spent
        return self.results

    def _check_length(self) -> None:
        most = 1 + max((n for arm in self.results.games.values() for n in arm), default=-1)
        if most > self._games:
            path = self._folder.path
            raise LeagueError(f"{path} holds {most} games already: give --games {most}")

    def _jobs(self, wave: int, numbers: range) -> list[GameJob[Any]]:
        """The arms take turns, so that a provider's bad minute falls on all of them."""
        folder, games = self._folder, self.results.games
        fixtures = folder.manifest.fixtures
        # For every race, since games that are added to the wave later may be of any.
        learned = {arm: {r: folder.start_wave(arm, wave, r) for r in folder.races} for arm in games}
        return [
            GameJob(
                bundle,
                number,
                fixtures.match(number),
                learned[bundle.arm.name][fixtures.race_in(number)],
                warm_up=wave == 0 and bundle.arm.latency_s is None,
            )
            for number in numbers
            for bundle in folder.bundles
            if number not in games[bundle.arm.name]
        ]

    def _play_all(
        self, jobs: Iterable[GameJob[Any]], workers: GameWorkers, watcher: Watcher
    ) -> None:
        waiting = deque(jobs)
        running: dict[Future[JobResult], GameJob[Any]] = {}
        while running or (waiting and not self.results.stopped):
            room = waiting and len(running) < workers.size and not self.results.stopped
            if room and (game_budget := self.budget.open(waiting[0].bundle.model)):
                job = waiting.popleft()._replace(game_budget=game_budget)
                running[workers.submit(job if workers.local else _on_credit(job))] = job
            elif running:
                for future in _first_done(running):
                    self._take(running.pop(future), future, watcher)
            else:
                self.results.stopped = OUT_OF_MONEY

    def _take(self, job: GameJob[Any], future: Future[JobResult], watcher: Watcher) -> None:
        results = self.results
        if error := _failure(future):
            self.budget.settle(job.game_budget, _charge_for_crash(future))
            results.crashed.append(
                crash := _failed_game(job, error, self._folder.manifest.fixtures.rivals)
            )
            watcher(crash)
            self._crashes_in_a_row += 1
            if self._crashes_in_a_row >= CRASHES_BEFORE_GIVING_UP:
                results.stopped = f"{CRASHES_BEFORE_GIVING_UP} games in a row crashed"
            return
        played, calls, charged, halt, log = future.result()
        self.budget.settle(job.game_budget, charged)
        self._crashes_in_a_row = 0
        if halt:
            results.stopped = results.stopped or halt
            return
        self._starts.check(job.bundle, played)
        if log:
            write_file(self._folder.log_of(played), log)
        self._folder.keep(played, calls)
        results.games[played.arm][played.number] = played
        watcher(played)

    def _commit(self, numbers: range) -> None:
        for bundle in self._folder.bundles:
            games = self.results.games[bundle.arm.name]
            lessons = [games[n] for n in numbers if n in games and bundle.arm.learning]
            self._folder.commit(bundle.arm.name, lessons)


class LeagueReplay:
    """Every game of a folder again, from what it knew and was told. The folder is only read."""

    def __init__(self, folder: Folder) -> None:
        fixtures = folder.manifest.fixtures
        repeatable = fixtures.game is GameKind.SIM and fixtures.runtime is Runtime.INLINE
        if fixtures.realtime or not repeatable:
            raise LeagueError("Only stepped, simulated games on the inline runtime can be replayed")
        self._folder = folder
        self._originals = {
            bundle.arm.name: folder.played(bundle.arm.name) for bundle in folder.bundles
        }
        self.games = sum(map(len, self._originals.values()))

    def play(self, workers: GameWorkers, watcher: Watcher = lambda _: None) -> Results:
        differed: list[FailedGame] = []
        results = Results({arm: {} for arm in self._originals}, differed=differed)
        jobs = self._jobs()
        running: dict[Future[JobResult], GameJob[Any]] = {}
        while True:
            while len(running) < workers.size and (job := next(jobs, None)):
                running[workers.submit(job)] = job
            if not running:
                return results
            for future in _first_done(running):
                job = running.pop(future)
                if error := _failure(future):
                    differed.append(crash := _failed_game(job, error))
                    watcher(crash)
                    continue
                played = results.games[job.bundle.arm.name][job.number] = future.result().played
                if _course(played) != _course(self._originals[played.arm][played.number]):
                    cause = future.result().halt or "its replay was another game"
                    differed.append(_failed_game(job, cause))
                watcher(played)

    def _jobs(self) -> Iterator[GameJob[Any]]:
        folder, fixtures = self._folder, self._folder.manifest.fixtures
        for bundle in folder.bundles:
            for number, game in self._originals[bundle.arm.name].items():
                learned = folder.learned(
                    game.arm, number // fixtures.wave, fixtures.race_in(number)
                )
                yield GameJob(
                    bundle, number, fixtures.match(number), learned, recorded=folder.calls(game)
                )


def _course(game: PlayedGame) -> tuple[object, ...]:
    return game.orders, game.report.result, game.report.loops, game.report.advice


def _on_credit(job: GameJob[B]) -> GameJob[B]:
    """A far worker cannot write what it spends, so it is charged in full until it returns."""
    if model := job.bundle.model:
        allowance = (
            dearest_game(model) if job.game_budget.allowance is None else job.game_budget.allowance
        )
        job.game_budget.note(
            Usage(cost_usd=allowance, unreported_tokens=model.entry.per_game.tokens)
        )
    return job._replace(game_budget=GameBudget(job.game_budget.allowance))


def _first_done(running: Iterable[Future[JobResult]]) -> set[Future[JobResult]]:
    # With a timeout, because Windows cannot interrupt an endless wait.
    return wait(running, timeout=1, return_when=FIRST_COMPLETED).done


def _failure(future: Future[JobResult]) -> str | None:
    if future.cancelled():
        return "the cluster dropped it"
    return cause_of(error) if (error := future.exception()) else None


def _charge_for_crash(future: Future[JobResult]) -> Usage | None:
    error = None if future.cancelled() else future.exception()
    return error.charged if isinstance(error, CrashError) else None


def _failed_game(job: GameJob[Any], text: str, rivals: Sequence[str] = ()) -> FailedGame:
    opponent = seating(job.number, rivals)[0] if rivals else str(job.match.opponent)
    return FailedGame(job.number, job.bundle.arm.name, job.match.seed, opponent, text)
