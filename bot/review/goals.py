"""The one goal that ends a review, and how the next game measures up to it."""

from collections.abc import Callable
from math import ceil, floor
from typing import NamedTuple

from actors.coach.position import NEARLY_MAXED
from bot.review.economy import ENOUGH_WORKERS
from bot.review.report import GoalScore, Habit, PracticeGoal, Review
from bot.review.standings import blocked_seconds
from protocol.clock import loops, timestamp

HALF_MINUTE = loops(30)
SHORTEST_GAME = loops(120)
SOON = loops(150)
UPKEEP_UNTIL = loops(10 * 60)


class GoalMetric(NamedTuple):
    wording: str
    measure: Callable[[Review, int], float | None]
    target: Callable[[float], float]  # A step from what was measured, not a leap to perfection.
    more_is_better: bool = False
    unit: str = ""


def _blocked(review: Review, loop: int) -> float:
    return blocked_seconds([block for block in review.supply_blocks if block.loop < loop])


def _bank(review: Review, loop: int) -> float:
    banks = (now.bank for now in review.economy if now.loop <= loop and now.supply < NEARLY_MAXED)
    return max(banks, default=0)


def _worst_trade(review: Review, loop: int) -> float:
    return max([0, *(each.lost - each.killed for each in review.battles if each.loop <= loop)])


def _workers_lost(review: Review, loop: int) -> float:
    return sum(each.workers_lost for each in review.battles if each.loop <= loop)


GOAL_METRICS = {
    Habit.SUPPLY: GoalMetric(
        "Be supply blocked for at most {target} by {time}.",
        _blocked,
        lambda was: max(10, floor(was / 10) * 5),
        unit=" s",
    ),
    Habit.WORKERS: GoalMetric(
        "Reach {target} workers by {time}.",
        lambda review, loop: max(now.workers for now in review.economy if now.loop <= loop),
        lambda was: min(was + max(3, round(was / 10)), max(was + 1, ENOUGH_WORKERS)),
        more_is_better=True,
    ),
    Habit.EXPANDING: GoalMetric(
        "Have {target} town halls, finished or begun, by {time}.",
        lambda review, loop: max(now.townhalls for now in review.economy if now.loop <= loop),
        lambda was: was + 1,
        more_is_better=True,
    ),
    Habit.SPENDING: GoalMetric(
        "Until {time}, never bank more than {target} unless you are maxed out.",
        _bank,
        lambda was: min(2000, max(600, round(was * 0.6, -2))),
    ),
    Habit.MULES: GoalMetric(
        "Spend {target} of your Orbital energy on MULEs.",
        lambda review, _: None if review.mule_share is None else 100 * review.mule_share,
        lambda was: round(was + 20, -1),
        more_is_better=True,
        unit="%",
    ),
    Habit.FIGHTS: GoalMetric(
        "Until {time}, lose no fight by more than {target}.",
        _worst_trade,
        lambda was: min(1500, max(200, round(was / 2, -2))),
    ),
    Habit.RAIDS: GoalMetric(
        "Lose at most {target} workers to attacks by {time}.", _workers_lost, lambda was: was // 2
    ),
}


def goal_for(review: Review) -> PracticeGoal | None:
    """From the dearest mistake. After a clean game, to keep supply as free as it was."""
    if review.end < SHORTEST_GAME:
        return None
    habit, start, end = Habit.SUPPLY, 0, min(review.end, UPKEEP_UNTIL)
    if worst := next(iter(review.mistakes), None):
        habit, start, end = worst.habit, worst.loop, worst.end
    metric = GOAL_METRICS[habit]
    if metric.more_is_better:  # Soon after it went wrong, so that most games last that long.
        loop = max(1, min(end, start + SOON) // HALF_MINUTE) * HALF_MINUTE
    else:
        loop = ceil(end / HALF_MINUTE) * HALF_MINUTE
    was = round(metric.measure(review, loop) or 0)
    target = metric.target(was)
    text = metric.wording.format(target=f"{target:,.0f}{metric.unit}", time=timestamp(loop))
    return PracticeGoal(habit, target, was, text, loop, review.starting_workers)


def baseline(goal: PracticeGoal) -> str:
    return f"This game: {goal.was:,.0f}{GOAL_METRICS[goal.habit].unit}."


def score(goal: PracticeGoal, review: Review) -> GoalScore:
    metric = GOAL_METRICS[goal.habit]
    value = metric.measure(review, goal.loop)
    if value is None or review.starting_workers != goal.starting_workers:
        return GoalScore(goal, None, "Not scored: this game is not comparable.")
    value = round(value)
    met = value >= goal.target if metric.more_is_better else value <= goal.target
    # A game that ends early can already have reached a count, or broken a limit, but no more.
    if review.end < goal.loop - HALF_MINUTE and met != metric.more_is_better:
        return GoalScore(goal, None, f"Not scored: this game ended at {timestamp(review.end)}.")
    figures = f"{value:,}{metric.unit}, against {goal.was:,.0f}{metric.unit} before"
    return GoalScore(goal, met, f"{'Met' if met else 'Missed'}: {figures}.")
