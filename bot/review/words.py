"""Formats numbers, times and lists for sentences."""

from collections import Counter
from datetime import datetime

from protocol.catalogue import UNITS, UnitType
from protocol.clock import timestamp
from protocol.facts import Lost, Side
from protocol.wording import plural

SUBJECT = {Side.US: "You", Side.THEM: "They"}
WHOSE = {Side.US: "your", Side.THEM: "their"}
# What a replay names as the killer, and the unit that a player would blame.
BLAMED = {
    "AUTOTURRET": "RAVEN",
    "BROODLING": "BROODLORD",
    "DISRUPTORPHASED": "DISRUPTOR",
    "INFESTORTERRAN": "INFESTOR",
    "INTERCEPTOR": "CARRIER",
    "LOCUSTMP": "SWARMHOSTMP",
}


def span(loop: int, end: int) -> str:
    first, last = timestamp(loop), timestamp(end)
    return first if first == last else f"{first}-{last}"


def day(moment: datetime) -> str:
    """By the local calendar, within the years for which every system has one."""
    return f"{moment.astimezone() if 1970 < moment.year < 3000 else moment:%Y-%m-%d}"


def killers(lost: Lost) -> list[tuple[UnitType, float]]:
    """What a player would blame, with its share of the value lost, deadliest first."""
    blame: Counter[str] = Counter()
    for kind, value in lost.killers.items():
        blame[BLAMED.get(kind, kind)] += value
    return [(UNITS[kind], value / max(1, lost.value)) for kind, value in blame.most_common()]


def deadliest(lost: Lost) -> tuple[UnitType | None, float]:
    return next(iter(killers(lost)), (None, 0))


def mainly(lost: Lost) -> str:
    """As in ", mainly to Oracles", if that is so."""
    killer, share = deadliest(lost)
    return f", mainly to {plural(killer)}" if killer and share >= 0.5 else ""


def sentences(*parts: str | None) -> str:
    return " ".join(filter(None, parts))
