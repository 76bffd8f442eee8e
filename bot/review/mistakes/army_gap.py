"""Ways of coming to a fight with the smaller army, from an economy that was good enough."""

from bot.review.game import ReviewedGame
from bot.review.mistakes.bank import excess, unspent
from bot.review.mistakes.fights import OUTNUMBERED, is_bad_trade
from bot.review.mistakes.finding import Finding
from bot.review.mistakes.supply import blocked_supply
from bot.review.report import Aim, Habit
from bot.review.standings import runs
from protocol.catalogue import Category
from protocol.facts import ARMY, say

A_FEW_UNITS = 250
INVESTMENTS = (Category.WORKER, Category.TOWNHALL, Category.TECH)


def banked(game: ReviewedGame, since: int, loop: int, least: float) -> Finding | None:
    """If at least that much was lying idle at `loop`."""
    before = game.between(since, loop)
    stretches = list(runs(before.counted, lambda now: excess(game, now) > 0))
    if not stretches or (last := stretches[-1][-1]) is not before.counted[-1]:
        return None
    if len(stretches[-1]) < 2 or excess(game, last) < least:
        return None
    blocked = blocked_supply(before)
    if blocked and blocked.cost >= max(least, excess(game, last) / 2):
        return blocked
    return unspent(before, stretches[-1])


def too_little_army(game: ReviewedGame, since: int, loop: int) -> Finding | None:
    ours, theirs = game.us.made(ARMY, since, loop), game.they.made(ARMY, since, loop)
    if ours.value >= min(OUTNUMBERED * theirs.value, theirs.value - A_FEW_UNITS):
        return None
    rest = game.us.made(INVESTMENTS, since, loop)
    return Finding(
        Habit.ARMY,
        theirs.value - ours.value,
        since,
        loop,
        "Too little army",
        say(
            "From {ours.time} to {ours.until} they made {theirs.worth} of army and you made "
            "{ours.worth}{rest}.",
            ours=ours,
            theirs=theirs,
            rest=say(", while you put {rest.worth} into {rest}", rest=rest) if rest.count else "",
        ),
        say(
            "Keep a unit where it sees their army and their workers. When they turn to units, do "
            "the same before you add workers, bases or tech."
        ),
        Aim("army", loop),
    )


def attrition(game: ReviewedGame, since: int, loop: int) -> Finding | None:
    ours, theirs = game.us.lost(ARMY, since, loop), game.they.lost(ARMY, since, loop)
    if not is_bad_trade(ours, theirs):
        return None
    return Finding(
        Habit.FIGHTS,
        ours.value - theirs.value,
        since,
        loop,
        "Worse trades than theirs",
        say(
            "From {ours.time} to {ours.until} you lost {ours.worth} of army ({ours}), and they "
            "lost {theirs.worth}.",
            ours=ours,
            theirs=theirs,
        ),
        say("Keep your army together, and end each poke or skirmish as soon as it is answered."),
        Aim("retreat"),
    )
