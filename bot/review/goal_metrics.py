"""What a goal can ask for: its words, how a review measures it, and the size of a step."""

from collections.abc import Callable
from math import floor
from typing import NamedTuple

from actors.analysis.macro import ENOUGH_WORKERS, NEARLY_MAXED
from bot.review.game import ReviewedGame
from bot.review.report import Aim, Battle, Review
from bot.review.standings import blocked_seconds
from protocol.catalogue import UNITS, Category, patch_of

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


def _battles(review: Review, aim: Aim) -> list[Battle]:
    return [each for each in review.battles if each.loop <= (aim.loop or review.end)]


def _worst_trade(review: Review, aim: Aim) -> float:
    return max([0, *(each.lost - each.killed for each in _battles(review, aim))])


def _worst_raid(review: Review, aim: Aim) -> float:
    return max((each.workers_lost for each in review.battles if each.raid), default=0)


def _worst_rout(review: Review, aim: Aim) -> float:
    lost = (
        min(100, 100 * each.army_lost / each.army)
        for each in review.battles
        if each.lost > each.killed and each.army >= A_REAL_ARMY
        if "their" in each.place or each.place.endswith("map")
    )
    return max(lost, default=0)


def _worst_odds(review: Review, aim: Aim) -> float:
    odds = (
        100 * each.army / each.opponent_army
        for each in review.battles
        if "their" in each.place
        and each.army < each.opponent_army
        and each.army_lost >= A_REAL_ARMY
    )
    return min(odds, default=100)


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
        lambda was: min(was + max(3, round(was / 6)), ENOUGH_WORKERS),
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
    "raided": GoalMetric(
        "Pull your workers at the first hit, so that no raid kills more than {target}.",
        _worst_raid,
        lambda was: min(6, max(2, was // 2)),
    ),
    "retreat": GoalMetric(
        "Away from your bases, pull back as soon as a fight turns: no lost fight should cost over "
        "{target} of your army.",
        _worst_rout,
        lambda was: min(50, max(20, round(was * 0.6, -1))),
        unit="%",
    ),
    "odds": GoalMetric(
        "Look at their army before each attack, and go in only with at least {target} as much.",
        _worst_odds,
        lambda _: 90,
        more_is_better=True,
        unit="%",
    ),
    "army": GoalMetric(
        "spend {target} on army by {time}.",
        _army,
        lambda was: round(was + min(1500, max(250, was / 4)), -2),
        more_is_better=True,
        by_opponent=True,
    ),
    "made": GoalMetric("make {things} by {time}.", _made, lambda was: was + 1, more_is_better=True),
    "upgrades": GoalMetric(
        "Finish {levels} of attack and armour upgrades by {time}.",
        _levels,
        lambda was: was + 1,
        more_is_better=True,
    ),
    # No review sets these, but a player's goals file may hold them.
    "raids": GoalMetric(
        "", lambda r, aim: sum(b.workers_lost for b in _battles(r, aim)), lambda was: was
    ),
    "fights": GoalMetric("", _worst_trade, lambda was: was),
}


def made_by(game: ReviewedGame) -> dict[str, list[int]]:
    """What a review keeps, so that any goal to make or research something can be scored."""
    made: dict[str, list[int]] = {}
    for arrival in game.us.arrivals:
        if arrival.type.category in (Category.ARMY, Category.SUPPORT, Category.DEFENCE):
            made.setdefault(arrival.type.name, []).append(arrival.loop)
    return made | {each.kind: [each.loop] for each in game.me.upgrades}
