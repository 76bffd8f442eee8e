"""Headings and tables in the terminal, for a game's review and a folder's alike."""

from collections.abc import Iterator

from rich import box
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from bot.cli.terminal import plain
from bot.pages.table import TextTable


def heading(title: str, note: str) -> Iterator[RenderableType]:
    yield Text(f"\n{title}", "bold cyan")
    if note:
        yield plain(note, "dim")


def table_view(text_table: TextTable) -> Iterator[RenderableType]:
    """Unlike `terminal.table`, several columns here hold sentences, so each but the first wraps."""
    if text_table.rows:
        yield from heading(text_table.title, text_table.note)
        grid = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
        for name in text_table.headings:
            grid.add_column(name, no_wrap=name == text_table.headings[0], overflow="fold")
        for row in text_table.rows:
            grid.add_row(*map(plain, row))
        yield grid
