"""How far a long run has got."""

import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

from bot.cli.terminal import console, tell

T = TypeVar("T")


def counting(items: Iterable[T], total: int, doing: str, *, bar: bool = True) -> Iterator[T]:
    """With a `bar` on a terminal, and with a line now and then in a log."""
    errors = console(stderr=True)
    if total > 1 and bar and errors.is_terminal:
        from rich.progress import MofNCompleteColumn, Progress

        columns = (*Progress.get_default_columns(), MofNCompleteColumn())
        with Progress(
            *columns, console=errors, transient=True, redirect_stdout=sys.stdout.isatty()
        ) as progress:
            yield from progress.track(items, total, description=doing)
        return
    for done, item in enumerate(items, 1):
        yield item
        if total > 1 and not errors.is_terminal and (done == total or done % 100 == 0):
            tell(f"{doing} {done}/{total}")
