"""The one goal that heads a review, and how the next game measures up to it.

A goal is something to do, such as making or pulling back, and is never one that was already met.
"""

from collections.abc import Iterable
from math import ceil

from bot.review.goal_metrics import GOAL_METRICS, GoalMetric
from bot.review.report import Aim, GoalScore, Habit, PracticeGoal, Review
from protocol.catalogue import UNITS
from protocol.clock import loops, timestamp
from protocol.facts import Kinds
from protocol.wording import counted, plural, several

HALF_MINUTE = loops(30)
SHORTEST_GAME = loops(120)
UPKEEP_UNTIL = loops(10 * 60)
NEARLY = 1.2


def goal_for(review: Review, aims: Iterable[tuple[Habit, Aim]]) -> PracticeGoal | None:
    """The first aim that this game fell short of. After a clean game, a step up in macro."""
    if review.end < SHORTEST_GAME:
        return None
    until = min(review.end, UPKEEP_UNTIL)
    upkeep = (
        (Habit.SUPPLY, Aim("supply", until)),
        (Habit.SPENDING, Aim("spending", until)),
        (Habit.WORKERS, Aim("workers", min(until, UPKEEP_UNTIL // 2))),
        (Habit.ARMY, Aim("army", until)),
    )
    return next(filter(None, (_goal(review, *each) for each in (*aims, *upkeep))), None)


def baseline(goal: PracticeGoal) -> str:
    return f"This game: {goal.was:,.0f}{_metric(goal).unit}."


def score(goal: PracticeGoal, review: Review) -> GoalScore:
    metric = _metric(goal)
    value = metric.measure(review, Aim(goal.measure, goal.loop, goal.of))
    if why := _unlike(goal, review):
        return GoalScore(goal, None, f"Not scored: {why}.")
    if value is None:
        return GoalScore(goal, None, "Not scored: this game gave you no such thing to do.")
    value = round(value)
    met = metric.is_met(value, goal.target)
    # A game that ends early can already have reached a count, or broken a limit, but no more.
    if review.end < goal.loop - HALF_MINUTE and met != metric.more_is_better:
        return GoalScore(goal, None, f"Not scored: this game ended at {timestamp(review.end)}.")
    figures = f"{value:,}{metric.unit}, against {goal.was:,.0f}{metric.unit} before"
    return GoalScore(goal, met, f"{'Met' if met else 'Missed'}: {figures}.")


def _unlike(goal: PracticeGoal, review: Review) -> str | None:
    if review.starting_workers != goal.starting_workers:
        return "this game began with another number of workers"
    if goal.against not in (None, review.opponent_race):
        return f"this game was not against {goal.against}"
    if goal.versus and goal.versus not in review.opponent_kinds:
        return f"they made no {plural(UNITS[goal.versus])}"
    return None


def _metric(goal: PracticeGoal) -> GoalMetric:
    return GOAL_METRICS[goal.measure or goal.habit]


def _goal(review: Review, habit: Habit, aim: Aim) -> PracticeGoal | None:
    metric = GOAL_METRICS[aim.measure]
    in_time = max(2, aim.loop // HALF_MINUTE) * HALF_MINUTE
    loop = aim.loop and (
        in_time if metric.more_is_better else ceil(aim.loop / HALF_MINUTE) * HALF_MINUTE
    )
    if aim.measure == "army" and loop > UPKEEP_UNTIL:  # By then no two games are alike.
        return None
    if (measured := metric.measure(review, aim._replace(loop=loop))) is None:
        return None
    was = round(measured)
    target = int(was + aim.more if aim.more else metric.target(was))
    all_but_met = not metric.more_is_better and was <= NEARLY * target
    if all_but_met or metric.is_met(was, target):
        return None
    text = metric.wording.format(
        target=f"{target:,}{metric.unit}",
        time=timestamp(loop),
        levels=counted(target, "level"),
        things=_either(target, aim.of),
    )
    against = review.opponent_race if metric.by_opponent else None
    if against or aim.versus:
        when = f"If they go for {plural(UNITS[aim.versus])}" if aim.versus else f"Against {against}"
        text = f"{when}, {text}"
    return PracticeGoal(
        habit,
        target,
        was,
        text,
        loop,
        review.starting_workers,
        aim.measure,
        aim.of,
        against,
        aim.versus,
    )


def _either(number: int, kinds: Kinds) -> str:
    """As in "3 Stalkers or Phoenixes", or "a Viking or a Cyclone"."""
    units = [UNITS[kind] for kind in kinds]
    return " or ".join(
        several(number, unit) if number == 1 or unit is units[0] else plural(unit) for unit in units
    )
