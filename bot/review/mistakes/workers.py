"""Workers that were not made, while there was room for them and nothing to fear."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from actors.analysis.macro import ENOUGH_WORKERS
from bot.review.episodes import all_in
from bot.review.game import ReviewedGame
from bot.review.mistakes.finding import Finding, estimate, other_stretches
from bot.review.proxies import rush
from bot.review.report import Aim, EconomySample, Habit
from bot.review.standings import at, runs
from protocol.catalogue import Category, Race
from protocol.clock import loops
from protocol.facts import WORKERS, Sentence, Side, say
from protocol.game import Result
from protocol.pace import USUAL_WORKERS
from protocol.snapshot import MAX_SUPPLY
from protocol.wording import plural

MINUTE = loops(60)
WORKER_INCOME = 55  # A minute, with two to a mineral field.
STEADY = 0.85  # The share of the time for which a well-run town hall makes workers.
NOTICEABLE = 4  # Fewer workers than this are a matter of build order.
SPARE_CASH = 400
RICH = 3000  # With a bank of this, more income is no help.
SOON = loops(150)  # A goal falls soon after it went wrong, so that most games last that long.

ON_PURPOSE = say(
    "If you were building up to an attack on purpose, this is the damage it had to do."
)
KEEP_MAKING = {
    Race.PROTOSS: say(
        "Put every Nexus on one key and queue a Probe at each before you spend on anything else, "
        "with Chrono Boost while it is safe."
    ),
    Race.TERRAN: say(
        "Put every Command Center on one key and queue an SCV at each before you spend on "
        "anything else."
    ),
    Race.ZERG: say(
        "Turn every larva into a Drone until you see an attack coming, and go back to Drones as "
        "soon as it is held."
    ),
}


class Shortfall(NamedTuple):
    since: int
    now: EconomySample
    workers: float

    def income(self, each: float = WORKER_INCOME) -> float:
        return self.workers * each * (self.now.loop - self.since) / MINUTE


def stopped_workers(game: ReviewedGame) -> Finding | None:
    stretches = [
        run
        for run in runs(list(_shortfalls(game)), lambda each: each.workers >= 1)
        if _is_behind(game, _deepest(run)) and not paid_off(game, run[0].since, run[-1].now.loop)
    ]
    if not stretches:
        return None
    worst = max(stretches, key=_net_loss)
    start, (_, low, missing) = worst[0].since, _deepest(worst)
    made, lost = game.us.made(WORKERS, start, low.loop), game.us.lost(WORKERS, start, low.loop)
    return Finding(
        Habit.WORKERS,
        sum(map(_net_loss, stretches)),
        start,
        low.loop,
        title=f"Too few {plural(game.staple(Category.WORKER))}",
        evidence=say(
            "From {made.time} you made {how_many} in {made.lasted}{lost}, and had {low} at "
            "{low.time}. Steady production would have given you {steady}, with room for them all.",
            made=made,
            how_many=made if made.count else "no worker",
            lost=say(", lost {lost.count}", lost=lost) if lost.count >= NOTICEABLE else "",
            low=game.us.figure("workers", low.loop),
            steady=estimate("workers", low.workers + missing, low.loop),
        )
        + _tournament(game, low.loop)
        + other_stretches(len(stretches), low.loop),
        instead=KEEP_MAKING[game.me.race] + on_purpose(game, start, low.loop),
        aim=Aim("workers", min(low.loop, start + SOON)),
    )


def on_purpose(game: ReviewedGame, start: int, end: int) -> Sentence | None:
    return ON_PURPOSE if _massed_army(game, start, end) else None


def paid_off(game: ReviewedGame, start: int, end: int) -> bool:
    """An economy that was given up for the attack that won the game is no mistake."""
    won_with_it = game.me.result is Result.VICTORY and (game.decided or game.end) - end < MINUTE
    return won_with_it and bool(
        _massed_army(game, start, end) or rush(game, Side.US) or all_in(game, Side.US)
    )


def workers_to_aim_for(game: ReviewedGame, now: EconomySample) -> float:
    if now.bank > RICH:
        return now.workers
    band = game.band("workers", now.loop)
    supply_allows = now.workers + MAX_SUPPLY - now.supply
    return min(ENOUGH_WORKERS, band.p50 if band else ENOUGH_WORKERS, supply_allows)


def worker_pace(game: ReviewedGame) -> float:
    """A loop, from one town hall."""
    return STEADY / game.staple(Category.WORKER).build_loops


def _tournament(game: ReviewedGame, loop: int) -> Sentence | None:
    band = game.band("workers", loop)
    if band is None or game.me.starting_workers != USUAL_WORKERS:
        return None
    return say(
        "Tournament players have {usual} by then.", usual=estimate("workers", band.p50, loop)
    )


def _massed_army(game: ReviewedGame, start: int, end: int) -> bool:
    during = [now for now in game.ours if start <= now.loop <= end]
    ahead = sum(now.army > 500 + 1.3 * at(game.theirs, now.loop).army for now in during)
    return ahead >= len(during) / 4


def _shortfalls(game: ReviewedGame) -> Iterator[Shortfall]:
    """Against a player with the same bases and losses who never stops making workers."""
    workers, halls = game.us.lives(Category.WORKER), game.us.lives(Category.TOWNHALL)
    gone = Counter(game.us.sample(life.death.loop - 1).loop for life in workers if life.death)
    pace, steady = worker_pace(game), 0.0
    for before, now in pairwise(game.counted):
        ready = sum(hall.ready_at(before.loop) for hall in halls)
        made = 0 if _hard_pressed(game, now) else ready * pace * (now.loop - before.loop)
        steady = max(steady, before.workers) + made - gone[before.loop]
        if steady > now.workers:
            room = min(game.places(now.loop, planned=True), workers_to_aim_for(game, now))
            steady = min(steady, room)
        steady = max(now.workers, steady)
        yield Shortfall(before.loop, now, steady - now.workers)


def _hard_pressed(game: ReviewedGame, now: EconomySample) -> bool:
    """Spending everything, and still no more than level with a real army: workers can wait."""
    theirs = game.they.sample(now.loop)
    return now.bank < SPARE_CASH and theirs.army >= max(now.army, 25 * theirs.workers)


def _deepest(run: list[Shortfall]) -> Shortfall:
    return max(run, key=lambda each: round(each.workers))


def _is_behind(game: ReviewedGame, short: Shortfall) -> bool:
    band = game.band("workers", short.now.loop)
    return short.workers >= NOTICEABLE and (band is None or short.now.workers < band.p25)


def _net_loss(run: list[Shortfall]) -> float:
    """What the missing workers would have mined, less their price."""
    return max(0, sum(each.income() for each in run) - 50 * _deepest(run).workers)
