"""What `warroom drill` does: play, replay, report, watch and estimate."""

import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager, ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.cli.drill.view import drill_report, forecast_report, size_of
from bot.cli.league.run import (
    check_maps_of,
    check_reproduced,
    kept_results,
    new_folder,
    new_out,
    packed,
    tell_account,
)
from bot.cli.league.view import progress
from bot.cli.terminal import console, print_json, prints_aside, tell
from bot.drill.folder import DrillFolder, games_of
from bot.drill.forecast import forecast
from bot.drill.job import drill_game
from bot.drill.reports import check_drill_reports, write_reports
from bot.drill.run import DrillReplay, DrillRun
from bot.drill.summary import summarise
from bot.drill.watching import answer_named, record
from bot.league.call_log import OUT_OF_MONEY
from bot.league.config_bundle import ConfigBundle
from bot.league.design import Arm, DrillPlan, Fixtures, LeagueError
from bot.league.maps import check_maps
from bot.league.reports import PAGE
from bot.league.run import Results
from bot.league.workers import GameWorkers, cluster_workers, local_workers
from protocol.wording import describe


@dataclass(frozen=True, kw_only=True)
class DrillCommand:
    jobs: int
    cluster: str | None
    out: Path | None
    json: bool

    def play(
        self,
        fixtures: Fixtures,
        arms: Sequence[Arm],
        positions: int,
        budget_usd: float | None,
        data: Path | None,
    ) -> None:
        bundles = _packed(fixtures, arms, budget_usd, needs_key=not self.cluster)
        path = self.out or new_folder(data, "drills")
        with ExitStack() as afterwards, self._workers() as workers, ExitStack() as stack:
            workers.run_check(partial(check_maps, fixtures.game, fixtures.maps))
            with prints_aside():
                opened = DrillFolder.open(path, fixtures, bundles, budget_usd=budget_usd)
                folder = stack.enter_context(opened)
            check_drill_reports(path)
            run = DrillRun(folder, positions)
            afterwards.callback(tell_account, run.budget, folder.bundles)
            for notice in folder.notices:
                tell(notice)
            done = run.done
            tell(
                f"Resuming after {done} positions."
                if done
                else f"Drilling. To resume: --out {path}"
            )
            with progress(positions, done, size_of) as watcher:
                results = run.play(workers, watcher)
            if results.crashed and not games_of(results):
                raise LeagueError(f"No game could be played: {min(results.crashed).error}")
            self._report(folder, results, path)
        if results.stopped not in (None, OUT_OF_MONEY):
            raise LeagueError(f"The drill stopped early: {results.stopped}")

    def replay(self, path: Path) -> None:
        with prints_aside():
            folder = DrillFolder.read(path, to_replay=True)
        rerun = DrillReplay(folder)
        with self._workers() as workers, new_out(self.out, folder):
            check_maps_of(games_of(kept_results(folder)), folder, workers)
            with progress(rerun.positions, 0, size_of) as watcher:
                results = rerun.play(workers, watcher)
            self._report(folder, results, self.out)
        check_reproduced(folder, results, rerun.games)

    def report(self, path: Path) -> None:
        with prints_aside():
            folder = DrillFolder.read(path)
        with new_out(self.out, folder):
            self._report(folder, kept_results(folder), self.out)

    def watch(self, path: Path, id: str) -> None:
        from bot.cli.browser import invite, stay
        from bot.web.server import PageServer  # Slow to import, and seldom needed.

        with ExitStack() as stack:
            logs = Path(stack.enter_context(TemporaryDirectory(prefix="warroom-")))
            with prints_aside():
                folder = DrillFolder.read(path, to_replay=True)
                case, answer = answer_named(id, folder, kept_results(folder))
                advice = describe(answer.directive) if answer.directive else "no advice"
                tell(f"{case.position.news} {answer.subject.name}: {advice}. Playing it again.")
                showings = record(folder, case, answer, logs)
            for word, showing in zip(("With", "Without"), showings, strict=True):
                server = stack.enter_context(PageServer())
                server.show(showing.log)
                change = f"{case.position.chance:.0%} to {showing.chance:.0%}"
                tell(f"{word} the advice, our chance goes from {change}.")
                invite(server.url, person=sys.stdout.isatty())
            stay()

    def estimate(
        self,
        fixtures: Fixtures,
        plan: DrillPlan,
        arms: Sequence[Arm],
        positions: int,
        budget_usd: float | None,
    ) -> None:
        bundles = _packed(fixtures, arms, budget_usd, needs_key=False)
        with self._workers() as workers:
            workers.run_check(partial(check_maps, fixtures.game, fixtures.maps))
            tell("Timing a few positions, in which Warroom asks no model.")
            expected = forecast(fixtures, plan, bundles, positions, workers)
        if self.json:
            print_json(expected)
        else:
            console().print(forecast_report(expected, budget_usd))

    def _workers(self) -> AbstractContextManager[GameWorkers]:
        if self.cluster:
            return cluster_workers(self.cluster, drill_game)
        return local_workers(self.jobs, drill_game)

    def _report(self, folder: DrillFolder, results: Results, path: Path | None) -> None:
        summary = summarise(folder, results)
        if other_rules := folder.manifest.other_rules:
            tell(f"This drill {other_rules}, so do not compare it with newer ones.")
        if self.json:
            print_json(summary.flat())
        else:
            console().print(drill_report(summary))
        if path:
            write_reports(path, results, summary)
            tell(f"The page and CSV files: {path / PAGE}")


def _packed(
    fixtures: Fixtures, arms: Sequence[Arm], budget_usd: float | None, *, needs_key: bool
) -> list[ConfigBundle]:
    bundles = packed(fixtures, arms, budget_usd, needs_key=needs_key)
    if not bundles[0].advisors:
        raise LeagueError("There is no advisor to drill. Every gain is already against no advice")
    return bundles
