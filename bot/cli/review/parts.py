"""Headings and tables in the terminal, for a game's review and a folder's alike."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial

from rich import box
from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from bot.cli.terminal import plain
from bot.pages.table import TextTable

GAP = 2  # Between columns.
NARROWEST_PROSE = 18


@dataclass
class Fitted:
    """What is laid out only once the terminal's width is known."""

    within: Callable[[int], Iterable[RenderableType]]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        yield from self.within(options.max_width)


def heading(title: str, note: str) -> Iterator[RenderableType]:
    yield Text(f"\n{title}", "bold cyan")
    if note:
        yield plain(note, "dim")


def table_view(text_table: TextTable) -> Iterator[RenderableType]:
    """Unlike `terminal.table`, several columns here hold sentences, which wrap between words."""
    if text_table.rows:
        yield from heading(text_table.title, text_table.note)
        yield Fitted(partial(_laid_out, text_table))


def _laid_out(text_table: TextTable, room: int) -> Iterator[RenderableType]:
    if widths := _widths(text_table, room - GAP * (len(text_table.headings) - 1)):
        grid = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
        for name, width in zip(text_table.headings, widths, strict=True):
            grid.add_column(name, width=width)
        for row in text_table.rows:
            grid.add_row(*map(plain, row))
        yield grid
        return
    for first, *cells in text_table.rows:
        yield plain(first, "bold")
        for name, cell in zip(text_table.headings[1:], cells, strict=True):
            if cell:
                line = Text.assemble(plain(f"{name}: ", "dim"), plain(cell))
                yield Padding(line, (0, 0, 0, GAP), expand=False)


def _widths(text_table: TextTable, room: int) -> list[int] | None:
    """The widest columns give way first. None if that would split a word or a figure."""
    prose, widths, least = text_table.prose_columns(), [], []
    for index, (name, *cells) in enumerate(zip(text_table.headings, *text_table.rows, strict=True)):
        words = (word for cell in (name, *cells) for word in cell.split())
        unbroken = NARROWEST_PROSE if index in prose else max(map(cell_len, cells))
        widths.append(max(map(cell_len, (name, *cells))))
        least.append(max([unbroken, *map(cell_len, words)]))
    for widest in range(min(room, max(widths)), 0, -1):
        capped = [max(low, min(full, widest)) for low, full in zip(least, widths, strict=True)]
        if sum(capped) <= room:
            return capped
    return None
