"""Why the opponent had the better economy."""

from itertools import pairwise

from actors.analysis.macro import ENOUGH_WORKERS
from bot.review.game import ReviewedGame
from bot.review.mistakes.bases import expand_in_time
from bot.review.mistakes.finding import Finding, estimate
from bot.review.mistakes.mules import missed_mules
from bot.review.mistakes.workers import KEEP_MAKING, MINUTE, SOON, on_purpose
from bot.review.report import Aim, Habit
from bot.review.standings import at
from protocol.catalogue import Category
from protocol.facts import WORKERS, Sentence, say
from protocol.wording import plural

FEWEST_WORKERS_BEHIND = 5
SHARE_BEHIND = 0.15
POORER = 0.85


def workers_behind(game: ReviewedGame, loop: int) -> int:
    """0 unless it is by enough to matter."""
    ours, theirs = game.us.sample(loop).workers, game.they.sample(loop).workers
    matters = theirs - ours >= max(FEWEST_WORKERS_BEHIND, SHARE_BEHIND * theirs)
    return theirs - ours if matters and ours <= ENOUGH_WORKERS - FEWEST_WORKERS_BEHIND else 0


def outmined(game: ReviewedGame, since: int, loop: int) -> float:
    """How much more they gathered."""
    return sum(
        (game.they.sample(now.loop).income - now.income) * (now.loop - before.loop) / MINUTE
        for before, now in pairwise(game.ours)
        if since < now.loop <= loop
    )


def workers_compared(game: ReviewedGame, loop: int) -> Sentence:
    return say(
        "At {ours.time} you had {ours} workers to their {theirs}.",
        ours=game.us.figure("workers", loop),
        theirs=game.they.figure("workers", loop),
    )


def smaller_economy(game: ReviewedGame, loop: int) -> Finding | None:
    """For want of bases, workers or MULEs. Workers that were killed are another matter."""
    ours, theirs = game.us.sample(loop), game.they.sample(loop)
    behind = workers_behind(game, loop)
    if not behind and outmined(game, loop - MINUTE, loop) < (1 - POORER) * theirs.income:
        return None
    full = ours.workers >= game.places(loop) and ours.income < POORER * theirs.income
    if full and (finding := _fewer_bases(game, loop)):
        return finding
    return _fewer_workers(game, loop) if behind else missed_mules(game.between(0, loop))


def _fewer_bases(game: ReviewedGame, loop: int) -> Finding | None:
    since = _level_until(game, loop, "townhalls")
    ours, theirs = (facts.had((Category.TOWNHALL,), loop) for facts in (game.us, game.they))
    if ours.count >= theirs.count:
        return None
    return Finding(
        Habit.EXPANDING,
        outmined(game, since, loop),
        since,
        loop,
        "Fewer bases than they had",
        say(
            "At {ours.time} you had {ours.count} town hall{s} to their {theirs.count}, and "
            "{workers} workers with work for about {places}. Your income was {income} to their "
            "{their_income}.",
            ours=ours,
            s="s" * (ours.count != 1),
            theirs=theirs,
            workers=game.us.figure("workers", loop),
            places=estimate("places", game.places(loop), loop),
            income=game.us.figure("income", loop),
            their_income=game.they.figure("income", loop),
        ),
        expand_in_time(game) + on_purpose(game, since, loop),
        Aim("expanding", min(loop, since + MINUTE)),
    )


def _fewer_workers(game: ReviewedGame, loop: int) -> Finding | None:
    since = _level_until(game, loop, "workers")
    ours, theirs = game.us.made(WORKERS, since, loop), game.they.made(WORKERS, since, loop)
    if ours.count >= theirs.count:
        return None
    return Finding(
        Habit.WORKERS,
        outmined(game, since, loop),
        since,
        loop,
        f"Too few {plural(game.staple(Category.WORKER))}",
        say(
            "From {ours.time} to {ours.until} you made {how_many} while they made {theirs.count}.",
            ours=ours,
            how_many=ours if ours.count else "no worker",
            theirs=theirs,
        )
        + workers_compared(game, loop),
        KEEP_MAKING[game.me.race] + on_purpose(game, since, loop),
        Aim("workers", min(loop, since + SOON)),
    )


def _level_until(game: ReviewedGame, loop: int, measure: str) -> int:
    level = (
        now.loop
        for now in reversed(game.ours)
        if now.loop <= loop - MINUTE / 2
        if getattr(now, measure) >= 0.92 * getattr(at(game.theirs, now.loop), measure)
    )
    return next(level, 0)
