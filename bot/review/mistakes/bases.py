"""Bases that were not taken, while the mineral lines were full."""

from itertools import pairwise

from actors.analysis.macro import ENOUGH_WORKERS
from bot.review.game import ReviewedGame
from bot.review.mistakes.finding import Finding, estimate, other_stretches
from bot.review.mistakes.workers import (
    NOTICEABLE,
    SOON,
    WORKER_INCOME,
    Shortfall,
    on_purpose,
    paid_off,
    worker_pace,
    workers_to_aim_for,
)
from bot.review.report import Aim, EconomySample, Habit
from bot.review.standings import runs
from protocol.catalogue import Category
from protocol.clock import loops
from protocol.facts import Sentence, say
from protocol.wording import several

CROWDED_INCOME = 20  # What the third worker on a field adds in a minute.
PATIENCE = loops(75)
NEW_FOR = loops(100)


def late_bases(game: ReviewedGame) -> Finding | None:
    stretches = [
        run
        for run in runs(game.counted, lambda now: _needs_a_base(game, now))
        if run[-1].loop - run[0].loop >= PATIENCE and not paid_off(game, run[0].loop, run[-1].loop)
    ]
    if not stretches:
        return None
    hall, worst = game.staple(Category.TOWNHALL), max(stretches, key=lambda run: _idle(game, run))
    first, last = worst[0].loop, worst[-1].loop
    places = game.places(last, planned=True)
    mined_out = places < game.places(first, planned=True) - NOTICEABLE
    later = game.us.made((hall.name,), first, game.end)
    return Finding(
        Habit.EXPANDING,
        sum(max(0, _idle(game, run) - hall.minerals) for run in stretches),
        first,
        last,
        title="Mined out without a new base" if mined_out else "Full bases, and no new one",
        evidence=say(
            "Your mineral lines were full from {later.time}. By {workers.time} you had {workers} "
            "workers, and work for about {places}.",
            later=later,
            workers=game.us.figure("workers", last),
            places=estimate("places", places, last),
        )
        + say(
            "Your next town hall started at {later.first_time}."
            if later.count
            else "You started no other town hall.",
            later=later,
        )
        + other_stretches(len(stretches), last),
        instead=expand_in_time(game) + on_purpose(game, first, last),
        aim=Aim("expanding", min(last, first + SOON)),
    )


def expand_in_time(game: ReviewedGame) -> Sentence:
    return say(
        "Start {hall} as soon as every mineral line has two workers a field, and move the spare "
        "workers to it.",
        hall=several(1, game.staple(Category.TOWNHALL)),
    )


def _needs_a_base(game: ReviewedGame, now: EconomySample) -> bool:
    """A new town hall counts wherever it stands, as a replay does not show where one flies."""
    begun = (hall.appeared for hall in game.us.lives(Category.TOWNHALL))
    if not now.townhalls or any(0 <= now.loop - loop < NEW_FOR for loop in begun):
        return False
    places = game.places(now.loop, planned=True)
    return now.workers >= places - 1 and places < ENOUGH_WORKERS


def _idle(game: ReviewedGame, run: list[EconomySample]) -> float:
    """What a base begun at the start of the run would have added, once it was finished."""
    delay, pace, lost = game.staple(Category.TOWNHALL).build_loops, worker_pace(game), 0.0
    for before, now in pairwise(run):
        if now.loop + delay > game.cutoff:
            break
        crowded = max(0, now.workers - game.places(now.loop, planned=True))
        unmade = min(workers_to_aim_for(game, now) - now.workers, pace * (now.loop - run[0].loop))
        lost += Shortfall(before.loop, now, crowded).income(WORKER_INCOME - CROWDED_INCOME)
        lost += Shortfall(before.loop, now, max(0, unmade)).income()
    return lost
