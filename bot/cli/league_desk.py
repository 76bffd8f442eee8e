"""The three things that `warroom league` does: play, replay and estimate."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from secrets import token_hex

from actors.config.folder import data_folder
from bot.cli.league_view import forecast_report, league_report, progress
from bot.cli.terminal import console, print_json, prints_aside, tell
from bot.league.crew import Crew, cluster_crew, local_crew
from bot.league.design import Arm, Fixtures, LeagueError
from bot.league.folder import Folder
from bot.league.forecast import forecast
from bot.league.kit import Kit, pack
from bot.league.reports import PAGE, write_reports
from bot.league.season import Rerun, Results, Season
from bot.league.summary import summarise
from bot.league.tape import OUT_OF_MONEY


@dataclass(frozen=True, kw_only=True)
class Desk:
    jobs: int
    cluster: str | None
    out: Path | None
    json: bool

    def play(
        self,
        fixtures: Fixtures,
        arms: Sequence[Arm],
        games: int,
        budget_usd: float | None,
        data: Path | None,
    ) -> None:
        kits = _kits(arms, needs_key=not self.cluster)
        name = f"{datetime.now():%Y%m%d-%H%M%S}-{token_hex(2)}"
        path = self.out or data_folder(data) / "leagues" / name
        with (
            self._crew() as crew,
            Folder.open(path, fixtures, kits, data=data, budget_usd=budget_usd) as folder,
        ):
            season = Season(folder, games)
            done = sum(map(len, season.results.games.values()))
            tell(f"Resuming after {done} games." if done else f"Playing. To resume: --out {path}")
            with progress(games * len(kits), done) as watcher:
                results = season.play(crew, watcher)
            if results.crashed and not any(results.games.values()):
                raise LeagueError(f"No game could be played: {min(results.crashed).error}")
            self._report(folder, results, path)
        if results.stopped not in (None, OUT_OF_MONEY):
            raise LeagueError(f"The league stopped early: {results.stopped}")

    def replay(self, path: Path) -> None:
        with prints_aside():
            folder = Folder.read(path)
        rerun = Rerun(folder)
        with self._crew() as crew, progress(rerun.games) as watcher:
            results = rerun.play(crew, watcher)
        self._report(folder, results, self.out)
        if results.differed:
            raise LeagueError(
                f"{len(results.differed)} of {rerun.games} games were not reproduced. "
                "Has the folder been edited, or Warroom's version changed?"
            )

    def estimate(
        self, fixtures: Fixtures, arms: Sequence[Arm], games: int, budget_usd: float | None
    ) -> None:
        kits = _kits(arms, needs_key=False)
        tell("Timing a few games, in which no model is asked.")
        with self._crew() as crew:
            expected = forecast(fixtures, kits, games, crew)
        if self.json:
            print_json(expected)
        else:
            console().print(forecast_report(expected, budget_usd))

    def _crew(self) -> AbstractContextManager[Crew]:
        return cluster_crew(self.cluster) if self.cluster else local_crew(self.jobs)

    def _report(self, folder: Folder, results: Results, path: Path | None) -> None:
        summary = summarise(folder, results)
        if self.json:
            print_json(summary.flat())
        else:
            console().print(league_report(summary))
        if path:
            write_reports(path, folder.kits, results, summary)
            tell(f"Curves and CSV files: {path / PAGE}")


def _kits(arms: Sequence[Arm], *, needs_key: bool) -> list[Kit]:
    with prints_aside():
        return [pack(arm, needs_key=needs_key) for arm in arms]
