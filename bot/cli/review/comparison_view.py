"""How a game went against a build, in the terminal."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from bot.builds import tables
from bot.builds.comparison import Timing
from bot.builds.verdict import Comparison
from bot.cli.terminal import plain, table

STYLES = {
    Timing.ON_TIME: "green",
    Timing.DONE: "green",
    Timing.LATE: "red",
    Timing.MISSED: "bold red",
    Timing.PARTLY: "red",
    Timing.OUT_OF_ORDER: "red",
    Timing.UNKNOWN: "dim",
    Timing.EXTRA: "yellow",
    Timing.NOT_REACHED: "dim",
}


def comparison_view(comparison: Comparison) -> Iterator[RenderableType]:
    steps = tables.steps(comparison)
    yield Text()
    yield plain(steps.title, "bold cyan")
    yield plain(comparison.summary, "bold")
    yield plain(steps.note, "dim")
    rows = (
        [*cells, plain(outcome, STYLES.get(result.timing, ""))]
        for (*cells, outcome), result in zip(steps.rows, comparison.steps, strict=True)
    )
    yield table(steps.headings, rows)
    if comparison.unread:
        yield Text("Not understood, and left out:", "yellow")
        yield from (plain(complaint, "yellow") for complaint in comparison.unread)
