"""A drill in the terminal: its report and its forecast."""

from collections.abc import Iterator
from datetime import timedelta

from rich.console import RenderableType, group

from bot.cli.league.view import UNPRICED, sections_of
from bot.cli.terminal import plain
from bot.drill import tables
from bot.drill.forecast import DrillForecast
from bot.drill.results import DrilledGame
from bot.drill.summary import DrillSummary
from bot.league.tables import dollars
from protocol.wording import counted


def size_of(game: object) -> int:
    """Progress is counted in positions."""
    return len(game.positions) if isinstance(game, DrilledGame) else 0


@group()
def drill_report(summary: DrillSummary) -> Iterator[RenderableType]:
    yield plain(tables.title(summary), "bold")
    parts = (tables.breakdowns, tables.examples, tables.overall)  # The last stays on the screen.
    yield from sections_of((t for part in parts for t in part(summary)), tables.remarks(summary))


@group()
def forecast_report(expected: DrillForecast, budget_usd: float | None) -> Iterator[RenderableType]:
    size = f"{counted(expected.positions, 'position')} from {counted(expected.games, 'game')}"
    if not expected.calls:
        yield f"{size}, with no model and at no cost."
    elif expected.most_usd:
        yield (
            f"{size}: about {counted(expected.calls, 'model call')}, likely to cost "
            f"{dollars(expected.cost_usd)}, and {dollars(expected.most_usd)} at the model's caps."
        )
    else:
        yield f"{size}: about {counted(expected.calls, 'model call')}."
        yield plain(UNPRICED, "yellow")
    trials = counted(expected.trials, "trial game")
    yield f"Time: about {timedelta(seconds=expected.wall_s)} if no answers agree, from {trials}."
    if budget_usd is not None and expected.cost_usd > budget_usd:
        affordable = int(expected.positions * budget_usd / expected.cost_usd)
        yield plain(f"The budget would run out after about {affordable} positions.", "yellow")
