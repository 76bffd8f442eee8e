"""Learning curves: how wins, requests and strategies shifted as the games went by."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from bot.league.design import Bundle
from bot.league.job import PlayedGame
from bot.league.quality import key_of
from bot.league.summary import in_order, opening, subjects
from bot.pages.chart import Chart, Label
from protocol.roles import role_order

COLOURS = 6
SHORTEST_WINDOW = 8

Counts = Sequence[tuple[int, int]]  # For each game, a part and its whole.


class Curves(NamedTuple):
    chart: Chart
    legend: dict[str, str]  # Each line's name and style.


def window(games: int) -> int:
    return max(SHORTEST_WINDOW, games // 5)


def win_rates(arms: Mapping[str, Mapping[int, PlayedGame]], width: int) -> Curves:
    wins = {arm: [(int(game.won), 1) for game in in_order(games)] for arm, games in arms.items()}
    return _curves("Win rate", wins, width)


def choices(bundle: Bundle, games: Sequence[PlayedGame], width: int) -> Iterator[Curves]:
    asked = [Counter(key_of(request.subject) for request in game.requests) for game in games]
    for role in sorted({advisor.role for advisor in bundle.advisors}, key=role_order):
        if len(rivals := {s.name: key_of(s) for s in subjects(bundle) if s.role == role}) > 1:
            shares = {
                name: [(game[key], sum(game[each] for each in rivals.values())) for game in asked]
                for name, key in rivals.items()
            }
            if any(game[key] for game in asked for key in rivals.values()):
                yield _curves(f"Share of {role} requests", shares, width)
    if len(names := sorted(set(map(opening, games)))) > 1:
        opened = {name: [(int(opening(game) == name), 1) for game in games] for name in names}
        yield _curves("Share of openings", opened, width)


def _curves(title: str, series: Mapping[str, Counts], width: int) -> Curves:
    games = max(map(len, series.values()))
    chart = Chart(title, end=games, top=100)
    chart.mark_percentages()
    marks = sorted({games * quarter // 4 for quarter in range(5)})
    chart.times = [Label(str(mark), 100 * mark / max(1, games)) for mark in marks]
    legend = {name: f"series-{place % COLOURS}" for place, name in enumerate(series)}
    for name, counts in series.items():
        chart.line(legend[name], _moving_share(counts, width))
    return Curves(chart, legend)


def _moving_share(counts: Counts, width: int) -> Iterator[tuple[int, float]]:
    for end in range(1, len(counts) + 1):
        part, whole = map(sum, zip(*counts[max(0, end - width) : end], strict=True))
        if whole:
            yield end, 100 * part / whole
