"""Game times as players write them, and as spreadsheets rewrite them."""

import re
from collections.abc import Iterable
from math import ceil

from protocol.clock import LOOPS_PER_SECOND

EARLIEST_LAST_STEP_S = 10


def read_times(written: Iterable[str]) -> dict[str, int | None]:
    """The loop of each, or None if it is no time.

    A spreadsheet takes 1:30 for an hour and a half and saves 1:30:00, unless it was told better
    and saves 00:01:30. One file is all of one sort, which settles what 00:02:00 means.
    """
    parts = {text: _parts(text) for text in written}
    long = [each for each in parts.values() if len(each) == 3]
    shifted = all(last == 0 for *_, last in long) and any(
        60 * first + second >= EARLIEST_LAST_STEP_S for first, second, _ in long
    )
    return {text: _loop(each[:2] if shifted else each) for text, each in parts.items()}


def _parts(text: str) -> list[int]:
    parts = [int(digits) for digits in re.findall(r"\d+", text.partition(".")[0])]
    if half := re.search(r"([ap])m$", text.lower()):
        parts[0] = parts[0] % 12 + 12 * (half[1] == "p")
    return parts


def _loop(parts: list[int]) -> int | None:
    if any(part >= 60 for part in parts[1:]):
        return None
    seconds = sum(part * 60**place for place, part in enumerate(reversed(parts)))
    return ceil(seconds * LOOPS_PER_SECOND + 0.01)  # So that it shows as it was written.
