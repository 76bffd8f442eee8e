"""Reviews and trends in the terminal."""

from collections.abc import Iterator, Sequence

from rich import box
from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from bot.cli.terminal import RESULT_STYLES, plain
from bot.pages.table import TextTable
from bot.review import goals, tables, trends
from bot.review.report import Review
from bot.review.words import span
from protocol.wording import about

GOAL_STYLES = {True: "green", False: "red", None: "dim"}
MOST_LISTED = 20


def review_view(review: Review) -> Group:
    return Group(*_opening(review), *_details(review), *_goals(review))


def folder_view(games: Sequence[trends.ReviewSummary], latest: Review) -> Group:
    changes = TextTable(
        "Trends",
        "The median of the earlier half of the games, and of the later.",
        ("measure", "earlier", "later"),
        [(t.title, f"{t.earlier:,.0f}", f"{t.later:,.0f}") for t in trends.trends(games)],
    )
    return Group(
        *_text_table(tables.results(games, most=MOST_LISTED)),
        plain(trends.record(games)),
        *_text_table(tables.habits(games)),
        *_text_table(changes),
        *_goals(latest),
    )


def _opening(review: Review) -> Iterator[RenderableType]:
    yield Text.assemble(
        plain(f"{review.name} ({review.race}) v {review.opponent_name} ({review.opponent_race}): "),
        plain(tables.RESULTS[review.result], RESULT_STYLES.get(review.result, "")),
        style="bold",
    )
    yield plain(tables.setting(review), "dim")
    yield from _heading("What cost you most", tables.verdict(review))
    for rank, mistake in enumerate(review.mistakes, 1):
        yield Text.assemble(
            "\n",
            plain(f"{rank}. {mistake.title}, {span(mistake.loop, mistake.end)}  ", "bold"),
            plain(f"{tables.ESTIMATE}{about(mistake.cost)}", "bold red"),
        )
        lines = [plain(mistake.evidence), plain(f"Instead: {mistake.instead}", "green")]
        if mistake.hindsight:
            lines.append(plain(f"Hindsight: {mistake.hindsight}", "dim"))
        yield Padding(Group(*lines), (0, 0, 0, 3), expand=False)


def _details(review: Review) -> Iterator[RenderableType]:
    yield from _text_table(tables.turning_points(review))
    if (opening := tables.build_order(review)).rows:
        yield from _heading(opening.title, opening.note)
        steps = (plain(f"{supply:>3} {time:>5} {order}") for supply, time, order in opening.rows)
        yield Columns(steps, column_first=True, padding=(0, 2))
    if review.goal:
        yield from _heading("Supply", "")
        yield plain(tables.supply(review))
    for text_table in (tables.comparison, _battles, tables.reads, tables.advice):
        yield from _text_table(text_table(review))


def _battles(review: Review) -> TextTable:
    """Three columns of prose do not fit side by side in a terminal."""
    text_table = tables.battles(review)
    rows = [
        (time, trade, f"{place.capitalize()}. Lost {lost}. Killed {killed}.")
        for time, trade, place, lost, killed in text_table.rows
    ]
    return text_table._replace(headings=("time", "trade", "what fell"), rows=rows)


def _goals(review: Review) -> Iterator[RenderableType]:
    if last := review.previous_goal:
        yield from _heading("Your last goal", "")
        yield Text.assemble(plain(last.goal.text), " ", plain(last.text, GOAL_STYLES[last.met]))
    if review.goal:
        yield from _heading("Your goal for the next game", "")
        yield Text.assemble(plain(review.goal.text, "bold"), " ", goals.baseline(review.goal))


def _heading(title: str, note: str) -> Iterator[RenderableType]:
    yield Text(f"\n{title}", "bold cyan")
    if note:
        yield plain(note, "dim")


def _text_table(text_table: TextTable) -> Iterator[RenderableType]:
    """Unlike `terminal.table`, several columns here hold sentences, so each but the first wraps."""
    if text_table.rows:
        yield from _heading(text_table.title, text_table.note)
        grid = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
        for heading in text_table.headings:
            grid.add_column(heading, no_wrap=heading == text_table.headings[0], overflow="fold")
        for row in text_table.rows:
            grid.add_row(*map(plain, row))
        yield grid
