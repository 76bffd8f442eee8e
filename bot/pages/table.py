"""A table of text, for a page and the terminal alike."""

from collections.abc import Sequence
from typing import NamedTuple

LONGEST_FIGURE = 20  # In characters.


class TextTable(NamedTuple):
    title: str
    note: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]

    def prose_columns(self) -> set[int]:
        """The columns whose text is long enough to need wrapping."""
        return {i for row in self.rows for i, cell in enumerate(row) if len(cell) > LONGEST_FIGURE}
