"""Writing to the terminal. Names and models' words are only ever text, never markup or escapes."""

import atexit
import ctypes
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout

import msgspec
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from protocol.game import Result
from protocol.wording import printable

RESULT_STYLES = {Result.VICTORY: "bold green", Result.DEFEAT: "bold red"}
COLUMN_GAP = 3
STDOUT, STDERR = 1, 2
C_LIBRARY = "ucrtbase" if sys.platform == "win32" else None


def console(*, stderr: bool = False) -> Console:
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def plain(text: object, style: str = "") -> Text:
    return Text(printable(str(text)), style)


def tell(text: str) -> None:
    """A line for the user that is no part of the command's output."""
    console(stderr=True).print(plain(text), soft_wrap=True)


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> Table:
    """Only the last column wraps, unless the others would then be cut off."""
    cells = [[cell if isinstance(cell, Text) else plain(cell) for cell in row] for row in rows]
    columns = zip(map(plain, headings), *cells, strict=False)
    widths = [max(cell.cell_len for cell in column) + COLUMN_GAP for column in columns]
    fits = sum(widths[:-1]) + len(headings[-1]) <= console().width
    grid = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for heading in headings:
        grid.add_column(heading, no_wrap=fits and heading != headings[-1], overflow="fold")
    for row in cells:
        grid.add_row(*row)
    return grid


def hanging(rows: Iterable[tuple[Text, Text]]) -> Table:
    """Labels, each beside a paragraph that wraps in its own column."""
    grid = Table.grid(padding=(0, 2))
    grid.add_column(overflow="fold")
    grid.add_column(overflow="fold")
    for row in rows:
        grid.add_row(*row)
    return grid


@contextmanager
def prints_aside() -> Iterator[None]:
    """A plugin may print, even as it is imported, and standard output may be carrying JSON.

    The descriptor moves too, for the sake of its subprocesses and C extensions.
    """
    kept = os.dup(STDOUT)
    try:
        _point_stdout_at(STDERR)
        with redirect_stdout(sys.stderr):
            yield
    finally:
        _point_stdout_at(kept)
        os.close(kept)
        atexit.register(_point_stdout_at, STDERR)  # It runs before the plugin's own.


def _point_stdout_at(descriptor: int) -> None:
    sys.stdout.flush()
    ctypes.CDLL(C_LIBRARY).fflush(None)
    os.dup2(descriptor, STDOUT)


def print_json(value: object) -> None:
    sys.stdout.buffer.write(msgspec.json.encode(value) + b"\n")
    sys.stdout.flush()
