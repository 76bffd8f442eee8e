"""Series as shapes for a page, in percent of a chart's width and height."""

from collections.abc import Iterable
from math import ceil, floor, log10
from typing import NamedTuple

from protocol.clock import loops, timestamp

MINUTE = loops(60)


class Shape(NamedTuple):
    style: str  # A class in the page's style sheet.
    points: str


class Label(NamedTuple):
    text: str
    x: float = 0
    y: float = 0


class Chart:
    def __init__(self, title: str, *, end: float, top: float, bottom: float = 0) -> None:
        self.title = title
        self.areas: list[Shape] = []
        self.lines: list[Shape] = []
        self.times: list[Label] = []
        self.pins: list[Label] = []
        step = _round_step((top - bottom) / 4)
        self._end, self._bottom = max(end, 1), floor(bottom / step) * step
        self._top = max(self._bottom + step, ceil(top / step) * step)
        self.levels = [
            Label(f"{level:,}", y=self._y(level))
            for level in range(self._bottom, self._top + 1, step)
        ]

    def line(self, style: str, series: Iterable[tuple[float, float]]) -> None:
        self.lines.append(self._shape(style, series))

    def area(self, style: str, series: Iterable[tuple[float, float]]) -> None:
        self.areas.append(self._shape(style, series))

    def shade(self, style: str, start: float, end: float) -> None:
        self.area(style, [(start, 0), (start, self._top), (end, self._top), (end, 0)])

    def pin(self, text: str, x: float, y: float) -> None:
        self.pins.append(Label(text, self._x(x), self._y(y)))

    def mark_percentages(self) -> None:
        self.levels = [Label(f"{level}%", y=100 - level) for level in (100, 50, 0)]

    def mark_minutes(self) -> None:
        step = _round_step(self._end / MINUTE / 6) * MINUTE
        self.times = [Label(timestamp(at), self._x(at)) for at in range(0, int(self._end), step)]

    def mark_games(self, first: int) -> None:
        """For a series with a point for each game, from the `first`th."""
        step = _round_step(self._end / 4)
        later = [n for n in range(0, first + int(self._end) + 1, step) if n - first >= step * 0.7]
        self.times = [
            Label(f"game {first:,}"),
            *(Label(f"{n:,}", self._x(n - first)) for n in later),
        ]

    def _shape(self, style: str, series: Iterable[tuple[float, float]]) -> Shape:
        return Shape(style, " ".join(f"{self._x(x)},{self._y(y)}" for x, y in series))

    def _x(self, x: float) -> float:
        return round(100 * min(1, x / self._end), 2)

    def _y(self, y: float) -> float:
        return round(100 - 100 * (y - self._bottom) / (self._top - self._bottom), 2)


def _round_step(least: float) -> int:
    """The first of 1, 2, 5, 10, 20, ... that is at least this."""
    power: int = 10 ** floor(log10(max(1, least)))
    return next(power * step for step in (1, 2, 5, 10) if power * step >= least)
