"""Formats numbers, times and lists for sentences."""

from datetime import datetime

from protocol.clock import seconds, timestamp


def about(amount: float) -> str:
    """An estimate, to no more digits than it deserves."""
    return f"{round(amount, -2 if amount >= 2000 else -1):,.0f}"


def span(loop: int, end: int) -> str:
    first, last = timestamp(loop), timestamp(end)
    return first if first == last else f"{first}-{last}"


def day(moment: datetime) -> str:
    """By the local calendar, within the years for which every system has one."""
    return f"{moment.astimezone() if 1970 < moment.year < 3000 else moment:%Y-%m-%d}"


def duration(loops: float) -> str:
    minutes, rest = divmod(round(seconds(loops)), 60)
    if minutes < 2:
        return f"{minutes * 60 + rest} s"
    return f"{minutes} min {rest} s" if rest else f"{minutes} min"


def counted(number: int, noun: str) -> str:
    if number == 1:
        return f"one {noun}"
    return f"{number} {noun}{'es' if noun.endswith('ch') else 's'}"


def others(stretches: int) -> str | None:
    """For a cost that sums more than the one stretch that is told of."""
    return (
        f"The cost includes {counted(stretches - 1, 'other stretch')}." if stretches > 1 else None
    )


def sentences(*parts: str | None) -> str:
    return " ".join(filter(None, parts))
