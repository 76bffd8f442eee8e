"""The little of each review that a folder's tables are made from."""

from datetime import datetime
from statistics import fmean
from typing import Self

from msgspec import Struct

from actors.analysis.macro import NEARLY_MAXED
from bot.replay import SAMPLE_LOOPS
from bot.replay.decode import Listing
from bot.review.copies import SHORTEST_GAME
from bot.review.identity import key
from bot.review.report import Habit, NamedBuild, PracticeGoal, Review
from bot.review.standings import at
from protocol.clock import loops
from protocol.game import Result
from protocol.pace import USUAL_WORKERS

CHECKPOINT = loops(6 * 60)
LONG_ENOUGH = loops(3 * 60)  # For its figures to compare with other games'.
RATING = "MMR"


class BriefMistake(Struct, frozen=True, gc=False):
    habit: Habit
    cost: float
    title: str
    instead: str


class ReviewSummary(Struct, frozen=True, kw_only=True):
    played: datetime
    name: str
    account: str  # Or the name, in a game without accounts.
    matchup: str
    map: str
    opponent: str
    opponent_account: str
    opening: str | None  # Its title.
    opponent_opening: str | None
    result: Result
    end: int
    left_at_once: bool
    mistakes: tuple[BriefMistake, ...]
    goal: PracticeGoal | None
    goal_met: bool | None = None  # Of the goal before.
    figures: dict[str, float]

    @classmethod
    def of(cls, review: Review, listing: Listing) -> Self:
        return cls(
            played=review.played,
            name=review.name,
            account=review.account or review.name,
            matchup=review.matchup,
            map=review.map,
            opponent=review.opponent_name,
            opponent_account=next(key(p) for p in listing.players if p.id != review.player),
            opening=_title(review.opening, review.builds),
            opponent_opening=_title(review.opponent_opening, review.opponent_builds),
            result=review.result,
            end=review.end,
            # The winner may have stayed on, and the last sample may come before the end.
            left_at_once=min(review.loops, review.end + SAMPLE_LOOPS) < SHORTEST_GAME,
            mistakes=tuple(
                BriefMistake(each.habit, each.cost, each.title, each.instead)
                for each in review.mistakes
            ),
            goal=review.goal,
            figures=_figures(review),
        )


def _title(archetype: str | None, builds: tuple[NamedBuild, ...]) -> str | None:
    return next((each.title for each in builds if each.archetype == archetype), None)


def _figures(review: Review) -> dict[str, float]:
    figures: dict[str, float | None] = {f"{RATING} as {review.race}": review.mmr}
    if review.end >= LONG_ENOUGH:
        banks = [now.bank for now in review.economy if now.supply < NEARLY_MAXED]
        figures["APM"] = review.apm or None  # A bot that plays by the API has 0.
        figures["Seconds blocked in 10 minutes"] = review.supply_blocked_s * loops(600) / review.end
        figures["Mean bank"] = fmean(banks or [0])
    if review.end >= CHECKPOINT:
        title = "Workers at 6:00"
        if review.starting_workers != USUAL_WORKERS:
            title += f" in {review.starting_workers}-worker games"
        figures[title] = at(review.economy, CHECKPOINT).workers
    if lost := sum(battle.lost for battle in review.battles):
        figures["Killed for each 100 lost"] = 100 * sum(b.killed for b in review.battles) / lost
    return {title: value for title, value in figures.items() if value is not None}
