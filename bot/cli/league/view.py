"""A league in the terminal: its progress, its report and its forecast."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from rich.console import RenderableType, group
from rich.progress import MofNCompleteColumn, Progress

from bot.cli.terminal import console, plain, table, tell
from bot.league import tables
from bot.league.bots.summary import failure_of
from bot.league.forecast import Forecast
from bot.league.job import PlayedGame
from bot.league.run import FailedGame, Watcher
from bot.league.summary import LeagueSummary
from bot.pages.table import TextTable

LINES_IN_A_LOG = 10
UNPRICED = "To see what a model would cost, give it prices in models.yaml."


@contextmanager
def progress(
    total: int, done: int = 0, size_of: Callable[[object], int] = lambda _: 1
) -> Iterator[Watcher]:
    """A bar on a terminal, and a line now and then in a log."""
    errors = console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=errors, transient=True, disable=not errors.is_terminal) as bar:
        task = bar.add_task("Playing", total=total, completed=done)

        stride = max(1, total // LINES_IN_A_LOG)
        told: set[str] = set()  # Arms whose bots are known to fail. The report has the rest.

        def watch(game: PlayedGame | FailedGame) -> None:
            nonlocal done
            before, done = done, done + size_of(game)
            bar.update(task, completed=done)
            if isinstance(game, FailedGame):
                tell(f"Crashed: {game}")
            elif game.bot and game.bot.own.crash and game.arm not in told:
                told.add(game.arm)
                tell(f"With seed {game.report.seed}, {game.arm} {failure_of(game.bot.own)}")
            if not errors.is_terminal and done // stride > before // stride:
                tell(f"Played {done}/{total}")

        yield watch


@group()
def league_report(summary: LeagueSummary) -> Iterator[RenderableType]:
    yield plain(tables.title(summary), "bold")
    named = len(summary.arms) > 1
    details = (
        text_table for arm in summary.arms for text_table in tables.details(arm, named=named)
    )
    sections = (*details, *tables.bots(summary), *tables.overall(summary))
    yield from sections_of((*tables.breakdowns(summary), *sections), tables.remarks(summary))


def sections_of(
    text_tables: Iterable[TextTable], remarks: Iterable[str]
) -> Iterator[RenderableType]:
    for text_table in text_tables:
        yield ""
        yield plain(text_table.title, "bold")
        yield table(text_table.headings, text_table.rows)
        if text_table.note:
            yield plain(text_table.note, "dim")
    for remark in remarks:
        yield plain(remark, "yellow")


@group()
def forecast_report(expected: Forecast, budget_usd: float | None) -> Iterator[RenderableType]:
    rows = (
        [arm.name, expected.games, arm.calls, *map(tables.dollars, (arm.cost_usd, arm.most_usd))]
        for arm in expected.arms
    )
    if any(arm.calls or arm.most_usd for arm in expected.arms):
        yield table(["arm", "games", "model calls", "likely cost", "at its caps"], rows)
    else:
        yield f"{expected.games} games an arm, with no model and at no cost."
    yield ""
    trials = f"{expected.trials} trial games{tables.playing(expected.races)}"
    yield f"Time: about {timedelta(seconds=expected.wall_s)}, from {trials}."
    points = 100 * expected.smallest_detectable_difference
    yield f"Smallest detectable difference between two arms: {points:.0f} points of win rate."
    if any(arm.calls and not arm.most_usd for arm in expected.arms):
        yield plain(UNPRICED, "yellow")
    if budget_usd is not None and expected.cost_usd > budget_usd:
        affordable = int(expected.games * budget_usd / expected.cost_usd)
        yield plain(f"The budget would run out after about {affordable} games.", "yellow")
