"""A table of text, for a page and the terminal alike."""

from collections.abc import Sequence
from typing import NamedTuple


class Sheet(NamedTuple):
    title: str
    note: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
