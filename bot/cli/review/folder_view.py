"""A folder's review in the terminal."""

from collections.abc import Sequence

from rich.console import Group

from bot.cli.review.parts import table_view
from bot.cli.review.view import goals_view
from bot.cli.terminal import plain
from bot.pages.table import TextTable
from bot.review import folder_tables, trends
from bot.review.report import Review

MOST_LISTED = 20


def folder_view(games: Sequence[trends.ReviewSummary], latest: Review) -> Group:
    changes = TextTable(
        "Trends",
        "The median of the earlier half of the games, and of the later.",
        ("measure", "earlier", "later"),
        [(t.title, f"{t.earlier:,.0f}", f"{t.later:,.0f}") for t in trends.trends(games)],
    )
    return Group(
        *table_view(folder_tables.results(games, most=MOST_LISTED)),
        plain(trends.record(games)),
        *table_view(folder_tables.habits(games)),
        *table_view(changes),
        *goals_view(latest),
    )
