"""What many games show that one cannot: the mistakes that recur, and what is improving."""

from collections.abc import Sequence
from datetime import datetime
from statistics import mean, median
from typing import NamedTuple, Self

from actors.coach.position import NEARLY_MAXED
from bot.review.report import Habit, Mistake, Review
from bot.review.standings import at
from protocol.clock import loops
from protocol.game import Result

CHECKPOINT = loops(6 * 60)
LONG_ENOUGH = loops(3 * 60)
FEWEST_FOR_A_TREND = 4
HABITS = {
    Habit.SUPPLY: "Supply blocks",
    Habit.WORKERS: "Too few workers",
    Habit.EXPANDING: "Late bases",
    Habit.SPENDING: "Money left unspent",
    Habit.MULES: "Orbital energy unspent",
    Habit.FIGHTS: "Lost fights",
    Habit.RAIDS: "Workers lost to raids",
}


class ReviewSummary(NamedTuple):
    """The little of each review that is kept while a folder is worked through."""

    played: datetime
    name: str
    account: str
    matchup: str
    opponent: str
    result: Result
    end: int
    mistakes: tuple[Mistake, ...]
    goal_met: bool | None
    figures: dict[str, float]

    @classmethod
    def of(cls, review: Review) -> Self:
        return cls(
            review.played,
            review.name,
            review.account or review.name,
            review.matchup,
            review.opponent_name,
            review.result,
            review.end,
            review.mistakes,
            review.previous_goal.met if review.previous_goal else None,
            _figures(review) if review.end >= LONG_ENOUGH else {},
        )


class Recurring(NamedTuple):
    title: str
    games: int
    cost: float  # The mean, over the games in which it was one of the dearest.
    instead: str  # From the latest of them.


class Trend(NamedTuple):
    title: str
    values: list[float]  # Oldest first.
    earlier: float  # The median of the first half of the games.
    later: float


def recurring(games: Sequence[ReviewSummary]) -> list[Recurring]:
    found = []
    for habit, title in HABITS.items():
        made = [made for game in games if (made := [m for m in game.mistakes if m.habit is habit])]
        if len(made) > 1:
            cost = mean(sum(mistake.cost for mistake in game) for game in made)
            found.append(Recurring(title, len(made), cost, made[-1][0].instead))
    return sorted(found, key=lambda each: -each.games * each.cost)


def trends(games: Sequence[ReviewSummary]) -> list[Trend]:
    found = []
    for title in dict.fromkeys(title for game in games for title in game.figures):
        values = [game.figures[title] for game in games if title in game.figures]
        if len(values) >= FEWEST_FOR_A_TREND:
            half = len(values) // 2
            found.append(Trend(title, values, median(values[:half]), median(values[half:])))
    return found


def record(games: Sequence[ReviewSummary]) -> str:
    """As in "Ada won and lost 7-5: PvT 4-1, PvZ 3-4"."""

    def tally(among: Sequence[ReviewSummary]) -> str:
        results = [game.result for game in among]
        return f"{results.count(Result.VICTORY)}-{results.count(Result.DEFEAT)}"

    matchups = sorted({game.matchup for game in games})
    each = (f"{name} {tally([g for g in games if g.matchup == name])}" for name in matchups)
    scored = [game.goal_met for game in games if game.goal_met is not None]
    goals = f" Goals met: {sum(scored)} of {len(scored)}." if scored else ""
    accounts = {game.account for game in games}
    who = games[-1].name if len(accounts) == 1 else f"{len(accounts)} players"
    return f"{who} won and lost {tally(games)}: {', '.join(each)}.{goals}"


def _figures(review: Review) -> dict[str, float]:
    banks = [now.bank for now in review.economy if now.supply < NEARLY_MAXED]
    figures = {
        "Seconds blocked in 10 minutes": review.supply_blocked_s * loops(600) / review.end,
        "Mean bank": mean(banks or [0]),
    }
    if review.end >= CHECKPOINT:
        title = f"Workers at 6:00, from {review.starting_workers}"
        figures[title] = at(review.economy, CHECKPOINT).workers
    if lost := sum(battle.lost for battle in review.battles):
        figures["Killed for each 100 lost"] = 100 * sum(b.killed for b in review.battles) / lost
    return figures
