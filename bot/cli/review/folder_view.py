"""A folder's review in the terminal."""

from rich.console import Group

from bot.cli.review.parts import heading, table_view
from bot.cli.review.view import goals_view
from bot.cli.terminal import plain
from bot.review import folder_tables
from bot.review.records import Games
from bot.review.report import Review

MOST_GAMES = 10
MOST_GROUPS = 9


def folder_view(games: Games, latest: Review) -> Group:
    records = folder_tables.records(games, most=MOST_GROUPS)
    return Group(
        plain(f"{len(games):,} games", "bold"),
        plain(folder_tables.overall(games)),
        *goals_view(latest),
        *table_view(folder_tables.habits(games)),
        *heading("Your record", folder_tables.RECORDS_NOTE),
        *(part for table in records for part in table_view(table)),
        *table_view(folder_tables.changes(games)),
        *table_view(folder_tables.results(games, most=MOST_GAMES)),
    )
