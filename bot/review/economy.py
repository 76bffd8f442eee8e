"""Income that a player went without: workers not made, bases not taken, MULEs not called."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from bot.review.game import ReviewedGame
from bot.review.report import EconomySample, Habit, Mistake
from bot.review.standings import at, runs
from bot.review.words import others, sentences
from protocol.catalogue import Category, Race
from protocol.clock import loops, timestamp
from protocol.game import Result
from protocol.snapshot import MAX_SUPPLY
from protocol.wording import about, counted, duration, plural, several

MINUTE = loops(60)
WORKER_INCOME = 55  # A minute, with two to a mineral field.
CROWDED_INCOME = 20  # What the third on a field adds.
ENOUGH_WORKERS = 66
STEADY = 0.85  # The share of the time for which a well-run town hall makes workers.
NOTICEABLE = 4  # Fewer workers than this are a matter of build order.
SPARE_CASH = 400
RICH = 3000  # With a bank of this, more income is no help.
PATIENCE = loops(75)
MULE_INCOME = 200
MULE_EVERY = loops(64)
MULE_SHARE = 0.55  # Of an Orbital's energy, in tournaments. Scans, the rest, leave no trace.

ON_PURPOSE = "If you were building up to an attack on purpose, this is the damage it had to do."
KEEP_MAKING = {
    Race.PROTOSS: "Put every Nexus on one key and queue a Probe at each before you spend on "
    "anything else, with Chrono Boost while it is safe.",
    Race.TERRAN: "Put every Command Center on one key and queue an SCV at each before you spend "
    "on anything else.",
    Race.ZERG: "Turn every larva into a Drone until you see an attack coming, and go back to "
    "Drones as soon as it is held.",
}


class Shortfall(NamedTuple):
    since: int
    now: EconomySample
    workers: float

    def income(self, each: float = WORKER_INCOME) -> float:
        return self.workers * each * (self.now.loop - self.since) / MINUTE


def stopped_workers(game: ReviewedGame) -> Iterator[Mistake]:
    stretches = list(runs(list(_shortfalls(game)), lambda each: each.workers >= 1))
    stretches = [
        run
        for run in stretches
        if _is_behind(game, _deepest(run)) and not _paid_off(game, run[0].since, run[-1].now.loop)
    ]
    if not stretches:
        return
    worker, worst = game.staple(Category.WORKER), max(stretches, key=_net_loss)
    start, (_, low, missing) = worst[0].since, _deepest(worst)
    made = sum(start < life.appeared <= low.loop for life in game.lives(Category.WORKER))
    deaths = (life.death for life in game.lives(Category.WORKER) if life.lost)
    killed = sum(start < death.loop <= low.loop for death in deaths if death)
    lost = f", lost {killed}" if killed >= NOTICEABLE else ""
    band = game.band("workers", low.loop)
    yield Mistake(
        Habit.WORKERS,
        round(sum(map(_net_loss, stretches))),
        start,
        low.loop,
        title=f"Too few {plural(worker)}",
        evidence=sentences(
            f"You made {made or 'none'} in {duration(low.loop - start)}{lost}, and had "
            f"{low.workers} at {timestamp(low.loop)}. Steady production would have given you "
            f"{low.workers + missing:.0f}, with room for them all.",
            band and f"Tournament players have {band.p50:.0f} by then.",
            others(len(stretches)),
        ),
        instead=sentences(
            KEEP_MAKING[game.me.race], ON_PURPOSE if _all_in(game, start, low.loop) else None
        ),
    )


def late_bases(game: ReviewedGame) -> Iterator[Mistake]:
    stretches = [
        run
        for run in runs(game.undecided, lambda now: _needs_a_base(game, now))
        if run[-1].loop - run[0].loop >= PATIENCE and not _paid_off(game, run[0].loop, run[-1].loop)
    ]
    if not stretches:
        return
    hall, worst = game.staple(Category.TOWNHALL), max(stretches, key=lambda run: _idle(game, run))
    first, last = worst[0], worst[-1]
    places = game.places(last.loop, planned=True)
    began = [life.appeared for life in game.lives(Category.TOWNHALL) if life.appeared > last.loop]
    mined_out = places < game.places(first.loop, planned=True) - NOTICEABLE
    yield Mistake(
        Habit.EXPANDING,
        round(sum(max(0, _idle(game, run) - hall.minerals) for run in stretches)),
        first.loop,
        last.loop,
        title="Mined out without a new base" if mined_out else "Full bases, and no new one",
        evidence=sentences(
            f"Your mineral lines were full from {timestamp(first.loop)}. By {timestamp(last.loop)} "
            f"you had {last.workers} workers, work for about {places}, and "
            f"{counted(last.townhalls, 'town hall')}.",
            f"The next started at {timestamp(began[0])}." if began else "You started no other.",
            others(len(stretches)),
        ),
        instead=sentences(
            f"Start {several(1, hall)} as soon as every mineral line has two workers a field, "
            f"here at about {timestamp(first.loop)}, and move the spare workers to it.",
            ON_PURPOSE if _all_in(game, first.loop, last.loop) else None,
        ),
    )


def missed_mules(game: ReviewedGame) -> Iterator[Mistake]:
    first, affordable, called = _mules(game)
    if affordable >= 6 and called < affordable * MULE_SHARE * 0.75:
        missed = affordable * MULE_SHARE - called
        yield Mistake(
            Habit.MULES,
            round(missed * MULE_INCOME),
            first,
            game.cutoff,
            title="Orbital energy unspent",
            evidence=f"Your Orbitals had the energy for about {affordable} MULEs, and you called "
            f"{called}. Scans leave no trace in a replay, so {1 - MULE_SHARE:.0%} of the energy is "
            "allowed for them.",
            instead=f"Call a MULE each time you queue SCVs and see 50 energy. Each mines about "
            f"{about(MULE_INCOME)} minerals.",
        )


def mule_share(game: ReviewedGame) -> float | None:
    _, affordable, called = _mules(game)
    return round(min(1, called / affordable), 2) if affordable else None


def _all_in(game: ReviewedGame, start: int, end: int) -> bool:
    during = [now for now in game.ours if start <= now.loop <= end]
    ahead = sum(now.army > 500 + 1.3 * at(game.theirs, now.loop).army for now in during)
    return ahead >= len(during) / 4


def _paid_off(game: ReviewedGame, start: int, end: int) -> bool:
    """An economy that was given up for the attack that won the game is no mistake."""
    won_with_it = game.me.result is Result.VICTORY and game.cutoff - end < MINUTE
    return won_with_it and _all_in(game, start, end)


def _mules(game: ReviewedGame) -> tuple[int, int, int]:
    """When the first Orbital finished, the MULEs that there was energy for, and those called."""
    affordable, first = 0, game.cutoff
    for hall in game.lives(Category.TOWNHALL):
        since = next((each.loop for each in hall.morphs if each.kind == "ORBITALCOMMAND"), None)
        if since is not None and since < game.cutoff:
            until = min(game.cutoff, hall.death.loop if hall.death else game.cutoff)
            affordable += 1 + (until - since) // MULE_EVERY
            first = min(first, since)
    mules = (life for life in game.lives(Category.TRANSIENT) if life.kind == "MULE")
    return first, affordable, sum(mule.appeared <= game.cutoff for mule in mules)


def _shortfalls(game: ReviewedGame) -> Iterator[Shortfall]:
    """Against a player with the same bases and losses who never stops making workers."""
    workers, halls = game.lives(Category.WORKER), game.lives(Category.TOWNHALL)
    gone = Counter(at(game.ours, life.death.loop - 1).loop for life in workers if life.death)
    pace = STEADY / game.staple(Category.WORKER).build_loops
    steady = float(game.me.starting_workers)
    for before, now in pairwise(game.undecided):
        ready = sum(hall.ready_at(before.loop) for hall in halls)
        made = 0 if _hard_pressed(game, now) else ready * pace * (now.loop - before.loop)
        steady += made - gone[before.loop]
        room = min(game.places(now.loop, planned=True), _aim(game, now))
        steady = max(now.workers, min(steady, room))
        yield Shortfall(before.loop, now, steady - now.workers)


def _hard_pressed(game: ReviewedGame, now: EconomySample) -> bool:
    """Spending everything, and still no more than level with a real army: workers can wait."""
    theirs = at(game.theirs, now.loop)
    threatened = theirs.army >= max(now.army, 25 * theirs.workers)
    return threatened and now.bank < SPARE_CASH


def _aim(game: ReviewedGame, now: EconomySample) -> float:
    band = game.band("workers", now.loop)
    if now.bank > RICH:
        return now.workers
    supply_allows = now.workers + MAX_SUPPLY - now.supply
    return min(ENOUGH_WORKERS, band.p50 if band else ENOUGH_WORKERS, supply_allows)


def _deepest(run: list[Shortfall]) -> Shortfall:
    return max(run, key=lambda each: round(each.workers))


def _is_behind(game: ReviewedGame, short: Shortfall) -> bool:
    band = game.band("workers", short.now.loop)
    return short.workers >= NOTICEABLE and (band is None or short.now.workers < band.p25)


def _net_loss(run: list[Shortfall]) -> float:
    """What the missing workers would have mined, less their price."""
    return max(0, sum(each.income() for each in run) - 50 * _deepest(run).workers)


def _needs_a_base(game: ReviewedGame, now: EconomySample) -> bool:
    places = game.places(now.loop, planned=True)
    return now.townhalls > 0 and now.workers >= places - 1 and places < ENOUGH_WORKERS


def _idle(game: ReviewedGame, run: list[EconomySample]) -> float:
    """What a base begun at the start of the run would have added, once it was finished."""
    delay = game.staple(Category.TOWNHALL).build_loops
    pace = STEADY / game.staple(Category.WORKER).build_loops
    lost = 0.0
    for before, now in pairwise(run):
        if now.loop + delay > game.cutoff:
            break
        crowded = max(0, now.workers - game.places(now.loop, planned=True))
        unmade = max(0, min(_aim(game, now) - now.workers, pace * (now.loop - run[0].loop)))
        lost += Shortfall(before.loop, now, crowded).income(WORKER_INCOME - CROWDED_INCOME)
        lost += Shortfall(before.loop, now, unmade).income()
    return lost
