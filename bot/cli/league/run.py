"""What `warroom league` does: play, replay, report and estimate."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path
from secrets import token_hex
from typing import Any

from actors.config.folder import data_folder
from actors.llm.meter import check_budget
from bot.cli.league.bot_view import print_bots
from bot.cli.league.view import forecast_report, league_report, progress
from bot.cli.spending import account
from bot.cli.terminal import console, print_json, prints_aside, tell
from bot.game.options import GameKind
from bot.game.races import possible_races
from bot.league.bots.folder import BotFolder
from bot.league.budget import LeagueBudget
from bot.league.call_log import OTHER_PROMPTS, OUT_OF_MONEY
from bot.league.config_bundle import ConfigBundle, pack
from bot.league.design import Arm, Bundle, Fixtures, LeagueError
from bot.league.folder import Folder
from bot.league.forecast import Forecast, forecast
from bot.league.kept import KeptLeague, empty_folder, holds_games
from bot.league.manifest import Manifest
from bot.league.maps import check_maps
from bot.league.reports import PAGE, check_reports, has_reports, write_reports
from bot.league.run import LeagueReplay, LeagueRun, Results
from bot.league.summary import summarise
from bot.league.workers import Check, GameWorkers, cluster_workers, local_workers


@dataclass(frozen=True, kw_only=True)
class LeagueCommand:
    jobs: int
    cluster: str | None
    out: Path | None
    json: bool
    check: Check | None = None  # To be run wherever the games will be, before any is played.

    def play(
        self,
        fixtures: Fixtures,
        arms: Sequence[Arm],
        games: int,
        budget_usd: float | None,
        data: Path | None,
    ) -> None:
        bundles = packed(fixtures, arms, budget_usd, needs_key=not self.cluster)
        opener = partial(
            Folder.open, fixtures=fixtures, bundles=bundles, data=data, budget_usd=budget_usd
        )
        self.play_in(partial(opener, games=games), fixtures, games, data)

    def play_in(
        self,
        opener: Callable[[Path], AbstractContextManager[KeptLeague[Any]]],
        fixtures: Fixtures,
        games: int,
        data: Path | None,
    ) -> None:
        path = self.out or new_folder(data, "leagues")
        with ExitStack() as afterwards, self._workers() as workers, ExitStack() as stack:
            if not holds_games(path):
                workers.run_check(partial(check_maps, fixtures.game, fixtures.maps))
            with prints_aside():
                folder = stack.enter_context(opener(path))
            check_reports(path)
            if folder.manifest.other_rules:
                self._report(folder, kept_results(folder), None if has_reports(path) else path)
                return
            league_run = LeagueRun(folder, games)
            afterwards.callback(tell_account, league_run.budget, folder.bundles)
            done = sum(map(len, league_run.results.games.values()))
            if done:
                arms_played = league_run.results.games.values()
                left = [n for n in range(games) if any(n not in each for each in arms_played)]
                check_maps_of(left, folder, workers)
            for notice in folder.notices:
                tell(notice)
            tell(f"Resuming after {done} games." if done else f"Playing. To resume: --out {path}")
            with progress(games * len(folder.bundles), done) as watcher:
                results = league_run.play(workers, watcher)
            if results.crashed and not any(results.games.values()):
                raise LeagueError(f"No game could be played: {min(results.crashed).error}")
            self._report(folder, results, path)
        if results.stopped not in (None, OUT_OF_MONEY):
            raise LeagueError(f"The league stopped early: {results.stopped}")

    def replay(self, path: Path) -> None:
        if Manifest.read(path).bots:
            raise LeagueError(
                f"{path} holds a league of bots, which has no model's replies to replay. "
                "See it with --report, or play it again in another --out"
            )
        with prints_aside():
            folder = Folder.read(path, to_replay=True)
        rerun = LeagueReplay(folder)
        with self._workers() as workers, ExitStack() as stack:
            numbers = {n for bundle in folder.bundles for n in folder.played(bundle.arm.name)}
            check_maps_of(sorted(numbers), folder, workers)
            stack.enter_context(new_out(self.out, folder))
            with progress(rerun.games) as watcher:
                results = rerun.play(workers, watcher)
            self._report(folder, results, self.out)
        check_reproduced(folder, results, rerun.games)

    def report(self, path: Path) -> None:
        """Of the games that a folder holds, under whatever rules they were played."""
        with prints_aside():
            folder = (BotFolder if Manifest.read(path).bots else Folder).read(path)
        with new_out(self.out, folder):
            self._report(folder, kept_results(folder), self.out)

    def estimate(
        self, fixtures: Fixtures, arms: Sequence[Arm], games: int, budget_usd: float | None
    ) -> None:
        bundles = packed(fixtures, arms, budget_usd, needs_key=False)
        self.estimate_by(partial(forecast, fixtures, bundles, games), fixtures, budget_usd)

    def estimate_by(
        self,
        trials: Callable[[GameWorkers], Forecast],
        fixtures: Fixtures,
        budget_usd: float | None,
    ) -> None:
        with self._workers() as workers:
            if fixtures.game is GameKind.SIM:  # An estimate needs no installed game.
                workers.run_check(partial(check_maps, fixtures.game, fixtures.maps))
            tell("Timing a few games, in which Warroom asks no model.")
            expected = trials(workers)
        if self.json:
            print_json(expected)
        else:
            console().print(forecast_report(expected, budget_usd))

    @contextmanager
    def _workers(self) -> Iterator[GameWorkers]:
        with cluster_workers(self.cluster) if self.cluster else local_workers(self.jobs) as workers:
            if self.check:
                workers.run_check(self.check)
            yield workers

    def _report(self, folder: KeptLeague[Any], results: Results, path: Path | None) -> None:
        summary = summarise(folder, results)
        if other_rules := folder.manifest.other_rules:
            tell(f"This league {other_rules}, so do not compare it with newer ones.")
        if self.json:
            print_json(summary.flat())
        else:
            print_bots(summary)
            console().print(league_report(summary))
        if path:
            write_reports(path, folder.bundles, results, summary)
            tell(f"Curves and CSV files: {path / PAGE}")


def new_folder(data: Path | None, kind: str) -> Path:
    return data_folder(data) / kind / f"{datetime.now():%Y%m%d-%H%M%S}-{token_hex(2)}"


def new_out(out: Path | None, source: KeptLeague[Any]) -> AbstractContextManager[None]:
    """Hold the folder, if one was asked for, that takes new reports of kept games."""
    return empty_folder(out, source.kind) if out else nullcontext()


def kept_results(folder: KeptLeague[Any]) -> Results:
    games = {bundle.arm.name: folder.played(bundle.arm.name) for bundle in folder.bundles}
    return Results(games, spent_usd=LeagueBudget(folder.path / "spending", None).spent)


def tell_account(budget: LeagueBudget, bundles: Sequence[Bundle]) -> None:
    if not (models := [bundle.model for bundle in bundles if bundle.model]):
        return
    line = account(budget.usage, sorted({id for model in models for id in model.unpriced}))
    if games := budget.unknown_games:
        line = f"At least {line} The cluster told nothing of the calls in {games} of its games."
    tell(line)


def check_maps_of(numbers: Iterable[int], folder: KeptLeague[Any], workers: GameWorkers) -> None:
    """Only of these games, so that a kept league is still reported when a map has gone."""
    fixtures = folder.manifest.fixtures
    if maps := [fixtures.match(number).map for number in numbers]:
        workers.run_check(partial(check_maps, fixtures.game, [*filter(None, maps)]))


def check_reproduced(folder: Folder, results: Results, games: int) -> None:
    if results.differed:
        raise LeagueError(
            f"{len(results.differed)} of {games} games were not reproduced. "
            f"{_why_they_differ(folder, results)}"
        )


def _why_they_differ(folder: Folder, results: Results) -> str:
    if edited := folder.edited_configs():
        return f"The configs in {edited[0]} have changed since the {folder.kind} began."
    reworded = any(each.error == OTHER_PROMPTS for each in results.differed or ())
    if reworded or folder.manifest.format == 1:
        return (
            f"The {folder.kind} was played by an earlier version of Warroom, whose prompts and "
            "play were not the same. Its own games and reports still stand."
        )
    return "Has the folder been edited, or Warroom's version changed?"


def packed(
    fixtures: Fixtures, arms: Sequence[Arm], budget_usd: float | None, *, needs_key: bool
) -> list[ConfigBundle]:
    with prints_aside():
        bundles = [pack(arm, possible_races(fixtures.races), needs_key=needs_key) for arm in arms]
    for model in filter(None, (bundle.model for bundle in bundles)):
        check_budget(model, budget_usd)
    return bundles
