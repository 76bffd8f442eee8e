"""What a player did wrong, with the cause of a defeat first."""

from bot.review.game import ReviewedGame
from bot.review.mistakes.bank import floating_bank
from bot.review.mistakes.bases import late_bases
from bot.review.mistakes.cause import cause_of_defeat
from bot.review.mistakes.fights import lost_fights
from bot.review.mistakes.finding import Finding
from bot.review.mistakes.mules import missed_mules
from bot.review.mistakes.raids import harassment
from bot.review.mistakes.supply import blocked_supply
from bot.review.mistakes.workers import stopped_workers
from protocol.clock import loops
from protocol.facts import Trade
from protocol.game import Result

LEADING = 3
WORTH_SAYING = 250
PLAYED_OUT = loops(120)
HABITS = (blocked_supply, floating_bank, stopped_workers, late_bases, missed_mules, harassment)


def findings(game: ReviewedGame) -> list[Finding]:
    """The cause, then the dearest. No habit, fight or lesson is told of twice."""
    played_out = game.me.result is Result.DEFEAT and game.end >= PLAYED_OUT
    chosen = [cause_of_defeat(game)] if played_out else []
    found = filter(None, (*(habit(game) for habit in HABITS), *lost_fights(game)))
    for finding in sorted(found, key=lambda each: -each.cost):
        if finding.cost >= WORTH_SAYING and not any(_repeats(finding, each) for each in chosen):
            chosen.append(finding)
    return chosen[:LEADING]


def _repeats(finding: Finding, other: Finding) -> bool:
    trades = [fact for fact in finding.evidence.facts if isinstance(fact, Trade)]
    return (
        finding.habit is other.habit
        or finding.instead.text == other.instead.text
        or any(trade in other.evidence.facts for trade in trades)
    )
