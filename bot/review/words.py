"""Formats numbers, times and lists for sentences."""

from datetime import datetime

from protocol.clock import timestamp
from protocol.wording import counted


def span(loop: int, end: int) -> str:
    first, last = timestamp(loop), timestamp(end)
    return first if first == last else f"{first}-{last}"


def day(moment: datetime) -> str:
    """By the local calendar, within the years for which every system has one."""
    return f"{moment.astimezone() if 1970 < moment.year < 3000 else moment:%Y-%m-%d}"


def others(stretches: int) -> str | None:
    """For a cost that sums more than the one stretch that is told of."""
    return (
        f"The cost includes {counted(stretches - 1, 'other stretch')}." if stretches > 1 else None
    )


def sentences(*parts: str | None) -> str:
    return " ".join(filter(None, parts))
