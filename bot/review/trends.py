"""What many games show that one cannot: the mistakes that recur, and what is changing."""

from bisect import bisect_left, bisect_right
from math import sqrt
from statistics import fmean, median
from typing import NamedTuple

from bot.pages.chart import Chart
from bot.review.records import Games
from bot.review.report import Habit
from bot.review.summary import RATING
from protocol.game import Result
from protocol.win_rate import Z

FEWEST_FOR_A_TREND = 4
RATE_WINDOW = 10  # The fewest games that a point on the chart of wins stands for.
WINDOWS = 10  # Over many games, a point on a chart stands for a tenth of them.
HABITS = {
    Habit.SUPPLY: "Supply blocks",
    Habit.WORKERS: "Too few workers",
    Habit.EXPANDING: "Late bases",
    Habit.SPENDING: "Money left unspent",
    Habit.MULES: "Orbital energy unspent",
    Habit.FIGHTS: "Lost fights",
    Habit.RAIDS: "Workers lost to raids",
    Habit.ARMY: "Too small an army",
    Habit.UNITS: "The wrong units",
    Habit.UPGRADES: "Behind on upgrades",
    Habit.DEFENCE: "Unready for an attack",
    Habit.RESIGNING: "Leaving too soon",
}


class Recurring(NamedTuple):
    title: str
    games: int
    cost: float  # The mean, over those games.
    instead: str  # From the latest of them.


class Trend(NamedTuple):
    title: str
    values: list[float]  # Oldest first.
    earlier: float
    later: float
    change: int  # 1 or -1 for a rise or fall beyond chance.


def recurring(games: Games) -> list[Recurring]:
    found = []
    for habit, title in HABITS.items():
        made = [made for game in games if (made := [m for m in game.mistakes if m.habit is habit])]
        if len(made) > 1:
            cost = fmean(sum(mistake.cost for mistake in game) for game in made)
            found.append(Recurring(title, len(made), cost, made[-1][0].instead))
    return sorted(found, key=lambda each: -each.games * each.cost)


def trends(games: Games) -> list[Trend]:
    """A rating is given as it first and last stood, and the rest by the median of each half."""
    one_player = len({game.account for game in games}) == 1
    found = []
    for title in dict.fromkeys(title for game in games for title in game.figures):
        values = [game.figures[title] for game in games if title in game.figures]
        if title.startswith(RATING):
            if one_player and values[1:]:
                change = (values[-1] > values[0]) - (values[-1] < values[0])
                found.append(Trend(title, values, values[0], values[-1], change))
        elif len(values) >= FEWEST_FOR_A_TREND:
            earlier, later = values[: len(values) // 2], values[len(values) // 2 :]
            found.append(
                Trend(title, values, median(earlier), median(later), _change(earlier, later))
            )
    return sorted(found, key=lambda trend: not trend.title.startswith(RATING))


def chart_of(trend: Trend) -> Chart:
    """A running median, but for a rating, which is steady enough and far from 0."""
    if trend.title.startswith(RATING):
        values, bottom = trend.values, min(trend.values)
    else:
        window = max(1, len(trend.values) // WINDOWS)
        values, bottom = [median(part) for part in _windows(trend.values, window)], 0
    chart = Chart(trend.title, end=len(values) - 1, top=max(values), bottom=bottom)
    chart.mark_games(len(trend.values) - len(values) + 1)
    chart.line("you", enumerate(values))
    return chart


def chart_of_wins(games: Games) -> Chart | None:
    scores = {Result.VICTORY: 100.0, Result.DEFEAT: 0.0}
    values = [scores[game.result] for game in games if game.result in scores]
    if len(values) < 2 * RATE_WINDOW:
        return None
    window = max(RATE_WINDOW, len(values) // WINDOWS)
    chart = Chart(f"Wins in the last {window} games", end=len(values) - window, top=100)
    chart.mark_percentages()
    chart.mark_games(window)
    chart.line("you", enumerate(map(fmean, _windows(values, window))))
    return chart


def _windows(values: list[float], size: int) -> list[list[float]]:
    return [values[start : start + size] for start in range(len(values) - size + 1)]


def _change(earlier: list[float], later: list[float]) -> int:
    """By Mann and Whitney's test at 5%, which one freak game cannot sway."""
    ranked, pairs = sorted(earlier), len(earlier) * len(later)
    above = sum(bisect_left(ranked, each) + bisect_right(ranked, each) for each in later) / 2
    margin = 0.5 + Z * sqrt(pairs * (len(earlier) + len(later) + 1) / 12)
    return (above > pairs / 2 + margin) - (above < pairs / 2 - margin)
