"""Money left unspent, and what kept it from being spent."""

from statistics import mean

from actors.analysis.macro import (
    NEARLY_MAXED,
    SPENDS,
    has_spare_larvae,
    injects_possible,
    is_gas_heavy,
    makers_wanted,
    usual_bank,
)
from bot.replay import SAMPLE_LOOPS, injects
from bot.review.game import ReviewedGame
from bot.review.mistakes.finding import Finding, estimate, wanted
from bot.review.mistakes.supply import costly_blocks, piled_up
from bot.review.report import Aim, EconomySample, Habit
from bot.review.standings import is_blocked, runs
from protocol.catalogue import UNITS, Category, Race
from protocol.clock import loops
from protocol.facts import Sentence, say

FLOAT_LASTS = loops(40)
REMAX_TAKES = 6 * SAMPLE_LOOPS
FEWEST_INJECTS = 4  # With fewer chances than this, a miss says nothing.
USUAL_INJECTS = 0.6


def floating_bank(game: ReviewedGame) -> Finding | None:
    stretches = [
        run
        for run in runs(game.counted, lambda now: excess(game, now) > 0)
        if sum(not is_blocked(now) for now in run) * SAMPLE_LOOPS >= FLOAT_LASTS
    ]
    return unspent(game, max(stretches, key=lambda run: _idle(game, run))) if stretches else None


def unspent(game: ReviewedGame, run: list[EconomySample]) -> Finding:
    """Of a stretch in which the bank was too high."""
    peak = max(run, key=lambda now: now.bank).loop
    minerals, gas = game.us.figure("minerals", peak), game.us.figure("gas", peak)
    first = game.us.figure("bank", run[0].loop)
    if is_gas_heavy(minerals.value, gas.value):
        cause = say("You mined more gas than you had a use for.", minerals, gas)
        instead = say("Move workers from gas to minerals, or spend the gas on upgrades and tech.")
    elif game.me.race is Race.ZERG:
        cause, instead = _larvae(game, run, peak)
    else:
        cause, instead = _production(game, run, peak)
    return Finding(
        Habit.SPENDING,
        _idle(game, run),
        run[0].loop,
        run[-1].loop,
        title="Money left unspent",
        evidence=say(
            "Your bank was {earlier}{minerals} minerals and {gas} gas at {gas.time}.",
            earlier=say("{first} at {first.time}, and ", first=first) if peak > first.loop else "",
            minerals=minerals,
            gas=gas,
        )
        + cause,
        instead=instead,
        aim=Aim("spending", peak),
    )


def excess(game: ReviewedGame, now: EconomySample) -> float:
    """The bank beyond the usual. Money saved at the supply limit has time to be spent."""
    over = now.bank - usual_bank(now.income)
    if over <= 0:
        return over
    lately = range(now.loop - REMAX_TAKES, now.loop + 1, SAMPLE_LOOPS)
    if any(game.us.sample(loop).supply_used >= NEARLY_MAXED for loop in lately):
        return 0
    band = game.band("bank", now.loop)
    return min(over, now.bank - band.p50) if band else over


def _idle(game: ReviewedGame, run: list[EconomySample]) -> float:
    """Idle money is counted once, however long it waits: its mean over the run's worst minute.

    What piled up behind a supply block has been counted there.
    """
    excesses = sorted(excess(game, now) for now in run)[-loops(60) // SAMPLE_LOOPS :]
    blocks = (b for b in costly_blocks(game) if b.end > run[0].loop and b.loop < run[-1].loop)
    return max(0, mean(excesses) - max((piled_up(game, block) for block in blocks), default=0))


def _production(
    game: ReviewedGame, run: list[EconomySample], peak: int
) -> tuple[Sentence, Sentence]:
    protoss = game.me.race is Race.PROTOSS
    maker = UNITS["GATEWAY" if protoss else "BARRACKS"]
    makers = game.us.had((Category.PRODUCTION,), peak)
    spenders = game.us.had(tuple(SPENDS), peak).units
    income = game.us.figure("income", peak)
    had = say("You had {makers} on an income of {income}", makers=makers, income=income)
    if not makers.count:
        had = say("You had no production on an income of {income}", makers, income=income)
    if more := makers_wanted(maker.name, spenders, income.value, game.us.sample(peak).bank):
        return say("{had}: too little to spend it.", had=had), say(
            "Add {more} by {start.time}, or the like in other production, and more whenever the "
            "bank climbs with everything busy.",
            more=wanted(more, maker, peak),
            start=game.us.figure("bank", run[0].loop),
        )
    return say("{had}: enough to spend it, had they been kept busy.", had=had), say(
        "Put your production on keys and {make} a round every 25 s, during fights as well.",
        make="warp in" if protoss else "queue",
    )


def _larvae(game: ReviewedGame, run: list[EconomySample], peak: int) -> tuple[Sentence, Sentence]:
    larvae, halls = game.us.had(("LARVA",), peak), game.us.had((Category.TOWNHALL,), peak)
    if has_spare_larvae(larvae.count, halls.count):
        return say("You had {larvae} waiting.", larvae=larvae), say(
            "Select all larvae and spend them every 20 s, during fights as well."
        )
    more_halls = say("Add a Hatchery and a Queen whenever the bank climbs with no larva left.")
    queens = game.us.had(("QUEEN",), peak)
    if queens.count < halls.count:
        short = say(
            "You were short of larvae, with {queens} for {halls}.",
            larvae,
            queens,
            queens=queens if queens.count else "no Queen",
            halls=halls,
        )
        has_pool = game.us.had(("SPAWNINGPOOL",), peak, unfinished=True).count
        first = "Make" if has_pool else "Build a Spawning Pool, make"
        return short, say("{first} a Queen for each Hatchery, and inject every 30 s.", first=first)
    start, end = run[0].loop, run[-1].loop
    made = sum(start <= inject.loop <= end for inject in injects(game.me))
    possible = injects_possible(game.us.had((Category.TOWNHALL,), start).count, end - start)
    if possible >= FEWEST_INJECTS and made < possible * USUAL_INJECTS:
        return say(
            "You were short of larvae, with about {made} of {possible} possible injects.",
            larvae,
            made=estimate("injects", made, end),
            possible=estimate("possible injects", possible, end),
        ), say("Keep a Queen at each Hatchery and inject them all every 30 s.")
    return say("You had too few larvae from {halls} to spend it.", larvae, halls=halls), more_halls
