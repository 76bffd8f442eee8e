"""Series as shapes for the page, in percent of a chart's width and height."""

from collections.abc import Iterable, Sequence
from math import ceil, floor, log10
from typing import NamedTuple

from bot.review.report import Review
from bot.review.tournament import MEASURES, peers
from protocol.clock import loops, timestamp

TITLES = {
    "workers": "Workers",
    "income": "Income a minute",
    "bank": "Bank",
    "army": "Army value",
}
MINUTE = loops(60)


class Shape(NamedTuple):
    style: str  # A class in the page's style sheet.
    points: str


class Label(NamedTuple):
    text: str
    x: float = 0
    y: float = 0


class Chart:
    def __init__(self, title: str, *, end: float, top: float) -> None:
        self.title = title
        self.areas: list[Shape] = []
        self.lines: list[Shape] = []
        self.times: list[Label] = []
        self.pins: list[Label] = []
        step = _round_step(top / 4)
        self._end, self._top = max(end, 1), max(1, ceil(top / step)) * step
        self.levels = [
            Label(f"{level:,}", y=self._y(level)) for level in range(0, self._top + 1, step)
        ]

    def line(self, style: str, series: Iterable[tuple[float, float]]) -> None:
        self.lines.append(self._shape(style, series))

    def area(self, style: str, series: Iterable[tuple[float, float]]) -> None:
        self.areas.append(self._shape(style, series))

    def shade(self, style: str, start: float, end: float) -> None:
        self.area(style, [(start, 0), (start, self._top), (end, self._top), (end, 0)])

    def pin(self, text: str, x: float, y: float) -> None:
        self.pins.append(Label(text, self._x(x), self._y(y)))

    def mark_minutes(self) -> None:
        step = _round_step(self._end / MINUTE / 6) * MINUTE
        self.times = [Label(timestamp(at), self._x(at)) for at in range(0, int(self._end), step)]

    def _shape(self, style: str, series: Iterable[tuple[float, float]]) -> Shape:
        return Shape(style, " ".join(f"{self._x(x)},{self._y(y)}" for x, y in series))

    def _x(self, x: float) -> float:
        return round(100 * min(1, x / self._end), 2)

    def _y(self, y: float) -> float:
        return round(100 - 100 * y / self._top, 2)


def chances(review: Review) -> Chart:
    chart = Chart("Your chance of winning", end=review.end, top=100)
    curve = [(each.loop, 100 * each.p) for each in review.win_probability]
    chart.levels = [Label(f"{100 - y}%", y=y) for y in (0, 50, 100)]
    chart.mark_minutes()
    if review.decided_loop:
        chart.shade("decided", review.decided_loop, review.end)
    for style, side in (("ahead", max), ("behind", min)):
        chart.area(style, [(0, 50), *((x, side(y, 50)) for x, y in curve), (review.end, 50)])
    chart.line("you", curve)
    for letter, swing in zip("ABCDEFGH", review.turning_points, strict=False):
        chart.pin(letter, swing.end, 100 * swing.after)
    return chart


def measures(review: Review) -> list[Chart]:
    others, charts = peers(review.matchup, review.starting_workers), []
    for measure in MEASURES:
        ours, theirs = (
            [(now.loop, getattr(now, measure)) for now in series]
            for series in (review.economy, review.opponent_economy)
        )
        bands = [(x, band) for x, _ in ours if others and (band := others.band(measure, x))]
        top = max([*(y for _, y in ours + theirs), *(band.p75 for _, band in bands)])
        chart = Chart(TITLES[measure], end=review.end, top=top)
        chart.mark_minutes()
        chart.area("peers", [(x, b.p75) for x, b in bands] + [(x, b.p25) for x, b in bands[::-1]])
        chart.line("them", theirs)
        chart.line("you", ours)
        charts.append(chart)
    return charts


def supply(review: Review) -> Chart:
    cap = [(now.loop, min(200, now.supply_made)) for now in review.economy]
    used = [(now.loop, now.supply) for now in review.economy]
    chart = Chart("Supply", end=review.end, top=max(y for _, y in cap + used))
    chart.mark_minutes()
    for block in review.supply_blocks:
        chart.shade("behind", block.loop, block.end)
    chart.line("cap", cap)
    chart.line("you", used)
    return chart


def game_by_game(title: str, values: Sequence[float]) -> Chart:
    chart = Chart(title, end=len(values) - 1, top=max(values))
    chart.line("you", enumerate(values))
    return chart


def _round_step(least: float) -> int:
    """The first of 1, 2, 5, 10, 20, ... that is at least this."""
    power: int = 10 ** floor(log10(max(1, least)))
    return next(power * step for step in (1, 2, 5, 10) if power * step >= least)
