"""The one goal that heads a review, and how the next game measures up to it.

A goal is something to do, such as making or pulling back, and is never one that was already met.
"""

from collections.abc import Callable, Iterable
from math import ceil, floor
from typing import NamedTuple

from actors.analysis.macro import ENOUGH_WORKERS, NEARLY_MAXED
from bot.review.game import ReviewedGame
from bot.review.report import Aim, GoalScore, Habit, PracticeGoal, Review
from bot.review.standings import blocked_seconds
from protocol.catalogue import UNITS, Category, patch_of
from protocol.clock import loops, timestamp
from protocol.wording import counted, plural, several

HALF_MINUTE = loops(30)
SHORTEST_GAME = loops(120)
UPKEEP_UNTIL = loops(10 * 60)
A_REAL_ARMY = 500


class GoalMetric(NamedTuple):
    wording: str
    measure: Callable[[Review, Aim], float | None]
    target: Callable[[float], float]  # A step from what was measured, not a leap to perfection.
    more_is_better: bool = False
    unit: str = ""
    by_opponent: bool = False  # Whether it makes sense only against the same race.

    def is_met(self, value: float, target: float) -> bool:
        return value >= target if self.more_is_better else value <= target


def _blocked(review: Review, aim: Aim) -> float:
    return blocked_seconds([block for block in review.supply_blocks if block.loop < aim.loop])


def _most(figure: str) -> Callable[[Review, Aim], float]:
    return lambda review, aim: max(
        getattr(now, figure) for now in review.economy if now.loop <= aim.loop
    )


def _bank(review: Review, aim: Aim) -> float:
    counts = (now for now in review.economy if now.loop <= aim.loop and now.supply < NEARLY_MAXED)
    return max((now.bank for now in counts), default=0)


def _worst_trade(review: Review, aim: Aim) -> float:
    return max([0, *(each.lost - each.killed for each in review.battles if each.loop <= aim.loop)])


def _worst_rout(review: Review, aim: Aim) -> float:
    lost = (
        min(100, 100 * each.army_lost / each.army)
        for each in review.battles
        if each.loop <= aim.loop and each.lost > each.killed and each.army >= A_REAL_ARMY
    )
    return max(lost, default=0)


def _worst_odds(review: Review, aim: Aim) -> float:
    smaller_by = (
        100 * (1 - each.army / each.opponent_army)
        for each in review.battles
        if each.loop <= aim.loop and "their" in each.place and each.army < each.opponent_army
        if each.army_lost >= A_REAL_ARMY
    )
    return max(smaller_by, default=0)


def _count(review: Review, kind: str, aim: Aim) -> int:
    return sum(loop <= aim.loop for loop in review.made.get(kind, ()))


def _made(review: Review, aim: Aim) -> float | None:
    if UNITS[aim.of[0]].race is not review.race:
        return None
    return sum(_count(review, kind, aim) for kind in aim.of)


def _army(review: Review, aim: Aim) -> float:
    units = patch_of(review.version).units
    army = (units[kind] for kind in review.made if kind in units)
    return sum(
        (unit.minerals + unit.gas) * _count(review, unit.name, aim)
        for unit in army
        if unit.category is Category.ARMY
    )


def _levels(review: Review, aim: Aim) -> float:
    return sum(_count(review, kind, aim) for kind in review.made if "LEVEL" in kind)


GOAL_METRICS = {
    "supply": GoalMetric(
        "Be supply blocked for at most {target} by {time}.",
        _blocked,
        lambda was: max(10, floor(was / 10) * 5),
        unit=" s",
    ),
    "workers": GoalMetric(
        "Reach {target} workers by {time}.",
        _most("workers"),
        lambda was: min(was + max(3, round(was / 10)), ENOUGH_WORKERS),
        more_is_better=True,
    ),
    "expanding": GoalMetric(
        "Have {target} town halls, finished or begun, by {time}.",
        _most("townhalls"),
        lambda was: was + 1,
        more_is_better=True,
    ),
    "spending": GoalMetric(
        "Until {time}, never bank more than {target} unless you are maxed out.",
        _bank,
        lambda was: min(2000, max(600, round(was * 0.6, -2))),
    ),
    "mules": GoalMetric(
        "Spend {target} of your Orbital energy on MULEs.",
        lambda review, _: None if review.mule_share is None else 100 * review.mule_share,
        lambda was: round(was + 20, -1),
        more_is_better=True,
        unit="%",
    ),
    "raids": GoalMetric(
        "Pull your workers at the first hit, and lose at most {target} by {time}.",
        lambda review, aim: sum(loop <= aim.loop for loop in review.workers_lost),
        lambda was: was // 2,
    ),
    "retreat": GoalMetric(
        "Until {time}, pull out of any fight that turns before it costs {target} of your army.",
        _worst_rout,
        lambda was: min(50, max(20, round(was * 0.6, -1))),
        unit="%",
    ),
    "odds": GoalMetric(
        "Until {time}, look before each attack, and turn back if your army is over {target} "
        "smaller than theirs.",
        _worst_odds,
        lambda _: 10,
        unit="%",
    ),
    "army": GoalMetric(
        "spend {target} on army by {time}.",
        _army,
        lambda was: round(was + min(1500, max(250, was / 4)), -2),
        more_is_better=True,
        by_opponent=True,
    ),
    "made": GoalMetric(
        "make {things} by {time}.",
        _made,
        lambda was: was + 1,
        more_is_better=True,
        by_opponent=True,
    ),
    "upgrades": GoalMetric(
        "Finish {levels} of attack and armour upgrades by {time}.",
        _levels,
        lambda was: was + 1,
        more_is_better=True,
    ),
    # No review sets this, but a player's goals file may hold it.
    "fights": GoalMetric("", _worst_trade, lambda was: was),
}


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


def made_by(game: ReviewedGame) -> dict[str, list[int]]:
    """What a review keeps, so that any goal to make or research something can be scored."""
    made: dict[str, list[int]] = {}
    for arrival in game.us.arrivals:
        if arrival.type.category in (Category.ARMY, Category.SUPPORT, Category.DEFENCE):
            made.setdefault(arrival.type.name, []).append(arrival.loop)
    return made | {each.kind: [each.loop] for each in game.me.upgrades}


def round_up(loop: int) -> int:
    """To the time that a goal would name."""
    return ceil(loop / HALF_MINUTE) * HALF_MINUTE


def baseline(goal: PracticeGoal) -> str:
    return f"This game: {goal.was:,.0f}{_metric(goal).unit}."


def score(goal: PracticeGoal, review: Review) -> GoalScore:
    metric = _metric(goal)
    value = metric.measure(review, Aim(goal.measure, goal.loop, goal.of))
    alike = review.starting_workers == goal.starting_workers
    if value is None or not alike or goal.against not in (None, review.opponent_race):
        return GoalScore(goal, None, "Not scored: this game is not comparable.")
    value = round(value)
    met = metric.is_met(value, goal.target)
    # A game that ends early can already have reached a count, or broken a limit, but no more.
    if review.end < goal.loop - HALF_MINUTE and met != metric.more_is_better:
        return GoalScore(goal, None, f"Not scored: this game ended at {timestamp(review.end)}.")
    figures = f"{value:,}{metric.unit}, against {goal.was:,.0f}{metric.unit} before"
    return GoalScore(goal, met, f"{'Met' if met else 'Missed'}: {figures}.")


def _metric(goal: PracticeGoal) -> GoalMetric:
    return GOAL_METRICS[goal.measure or goal.habit]


def _goal(review: Review, habit: Habit, aim: Aim) -> PracticeGoal | None:
    metric = GOAL_METRICS[aim.measure]
    in_time = max(2, aim.loop // HALF_MINUTE) * HALF_MINUTE
    loop = in_time if metric.more_is_better else round_up(aim.loop)
    if (measured := metric.measure(review, aim._replace(loop=loop))) is None:
        return None
    was = round(measured)
    target = int(was + aim.more if aim.more else metric.target(was))
    if metric.is_met(was, target):
        return None
    text = metric.wording.format(
        target=f"{target:,}{metric.unit}",
        time=timestamp(loop),
        levels=counted(target, "level"),
        things=aim.of
        and " or ".join(
            [several(target, UNITS[aim.of[0]]), *(plural(UNITS[k]) for k in aim.of[1:])]
        ),
    )
    against = review.opponent_race if metric.by_opponent else None
    return PracticeGoal(
        habit,
        target,
        was,
        f"Against {against}, {text}" if against else text,
        loop,
        review.starting_workers,
        aim.measure,
        aim.of,
        against,
    )
