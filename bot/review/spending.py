"""Unspent money: from supply blocks, or from too little production."""

from collections.abc import Iterator
from math import ceil
from statistics import mean

from actors.coach.position import NEARLY_MAXED
from bot.replay import SAMPLE_LOOPS, injects
from bot.review.game import ReviewedGame, fielded
from bot.review.report import Block, EconomySample, Habit, Mistake
from bot.review.standings import at, is_blocked, runs, supply_blocks
from bot.review.words import sentences
from protocol.catalogue import UNITS, Category, Race
from protocol.clock import loops, timestamp
from protocol.wording import about, count_of, counted, duration, plural, several

BANK_FLOOR = 600
BANK_SECONDS = 25  # Of income: a round of production is saved up for.
FLOAT_LASTS = loops(40)
REMAX_TAKES = 6 * SAMPLE_LOOPS
INCOME_PER_FREE_SUPPLY = 200  # Spent on units, this much a minute uses one supply in about 25 s.
SPENT_BY_ONE = 300  # A minute, by one production structure that never rests.
SPARE_LARVAE = 3  # For each town hall.
INJECT_EVERY = loops(29)


def blocked_supply(game: ReviewedGame) -> Iterator[Mistake]:
    blocks = _costly_blocks(game)
    if not blocks:
        return
    worst = max(blocks, key=lambda block: _piled_up(game, block))
    provider, total = game.staple(Category.SUPPLY), sum(b.end - b.loop for b in blocks)
    shot_down = [
        life.type_at(life.death.loop)
        for life in game.lives(Category.SUPPLY)
        if life.death and life.lost and worst.loop - loops(20) < life.death.loop <= worst.loop
    ]
    income = at(game.ours, worst.loop).income
    margin = max(3, round(income / INCOME_PER_FREE_SUPPLY))
    at_a_time = ceil(margin / provider.supply_provided)
    yield Mistake(
        Habit.SUPPLY,
        round(sum(_piled_up(game, block) for block in blocks)),
        worst.loop,
        worst.end,
        title=f"Supply blocked {len(blocks)} times" if blocks[1:] else "A supply block",
        evidence=sentences(
            f"You were stuck at {worst.supply} supply for {duration(worst.end - worst.loop)}"
            f"{f' after losing {count_of(shot_down)}' if shot_down else ''}, while your bank rose "
            f"by {about(_piled_up(game, worst))}.",
            f"Before the game was decided, such blocks came to {duration(total)}."
            if blocks[1:]
            else None,
        ),
        instead=f"Replace lost {plural(provider)} before anything else, and keep a spare."
        if shot_down
        else f"On {about(income)} income, start {several(at_a_time, provider)} whenever fewer than "
        f"{margin} supply is free.",
    )


def floating_bank(game: ReviewedGame) -> Iterator[Mistake]:
    stretches = [
        run
        for run in runs(game.undecided, lambda now: _excess(game, now) > 0)
        if sum(not is_blocked(now) for now in run) * SAMPLE_LOOPS >= FLOAT_LASTS
    ]
    if not stretches:
        return
    worst = max(stretches, key=lambda run: _idle(game, run))
    peak = max(worst, key=lambda now: now.bank)
    sample = next(each for each in game.me.samples if each.loop == peak.loop)
    band = game.band("bank", peak.loop)
    cause, instead = _cause(game, worst, gas_heavy=sample.gas > 1.4 * sample.minerals)
    yield Mistake(
        Habit.SPENDING,
        round(_idle(game, worst)),
        worst[0].loop,
        worst[-1].loop,
        title="Money left unspent",
        evidence=sentences(
            f"Your bank stayed high for {duration(worst[-1].loop - worst[0].loop)}. At "
            f"{timestamp(peak.loop)} it was {sample.minerals:,} minerals and {sample.gas:,} gas"
            f"{f', where tournament players hold about {about(band.p50)} in all' if band else ''}.",
            cause,
        ),
        instead=instead,
    )


def _costly_blocks(game: ReviewedGame) -> list[Block]:
    """One sample may be a matter of a second, and a block just short of the limit costs little."""
    return [
        block
        for block in supply_blocks(game.ours)
        if block.samples >= 2 and block.loop < game.cutoff and block.supply < NEARLY_MAXED
    ]


def _piled_up(game: ReviewedGame, block: Block) -> int:
    end = min(block.end, game.cutoff)
    banks = [now.bank for now in game.ours if block.loop <= now.loop <= end]
    return max(banks) - banks[0]


def _excess(game: ReviewedGame, now: EconomySample) -> float:
    band = game.band("bank", now.loop)
    usual = max(BANK_FLOOR, now.income * BANK_SECONDS / 60, band.p50 if band else 0)
    lately = range(now.loop - REMAX_TAKES, now.loop + 1, SAMPLE_LOOPS)
    saved_at_the_limit = any(at(game.ours, loop).supply >= NEARLY_MAXED for loop in lately)
    return 0 if saved_at_the_limit else now.bank - usual


def _idle(game: ReviewedGame, run: list[EconomySample]) -> float:
    """Idle money is counted once, however long it waits: its mean over the run's worst minute.

    What piled up behind a supply block has been counted there.
    """
    excesses = sorted(_excess(game, now) for now in run)[-loops(60) // SAMPLE_LOOPS :]
    blocks = (b for b in _costly_blocks(game) if b.end > run[0].loop and b.loop < run[-1].loop)
    return max(0, mean(excesses) - max((_piled_up(game, block) for block in blocks), default=0))


def _cause(game: ReviewedGame, run: list[EconomySample], *, gas_heavy: bool) -> tuple[str, str]:
    if gas_heavy:
        return (
            "You mined far more gas than your army used.",
            "Move workers from gas to minerals, or spend the gas on upgrades and higher tech.",
        )
    return _larvae(game, run) if game.me.race is Race.ZERG else _production(game, run)


def _production(game: ReviewedGame, run: list[EconomySample]) -> tuple[str, str]:
    middle, income = run[len(run) // 2], mean(now.income for now in run)
    makers = fielded(game.me, middle.loop, lambda kind: kind.category is Category.PRODUCTION)
    reactors = fielded(game.me, middle.loop, lambda kind: kind.name.endswith("REACTOR"))
    # About a quarter of the income goes on workers, supply and tech. The bank takes 3 minutes.
    to_spend = income * 0.75 + middle.bank / 3
    wanted = round(to_spend / SPENT_BY_ONE - len(makers) - len(reactors) / 2)
    had = f"{counted(len(makers), 'production structure')} on {about(income)} income"
    if wanted > 0:
        more = several(wanted, UNITS["GATEWAY" if game.me.race is Race.PROTOSS else "BARRACKS"])
        return (
            f"You had {had}, too few to spend it.",
            f"Add {more} by {timestamp(run[0].loop)}, or the like in other production, and more "
            "whenever the bank passes 600 with everything busy.",
        )
    round_of = "warp in a round" if game.me.race is Race.PROTOSS else "queue a round"
    return (
        f"You had {had}, enough to spend it had they been kept busy.",
        f"Put your production on keys and {round_of} every 25 s, during fights as well.",
    )


def _larvae(game: ReviewedGame, run: list[EconomySample]) -> tuple[str, str]:
    start, end = run[0].loop, run[-1].loop
    larvae = [life for life in game.lives(Category.TRANSIENT) if life.kind == "LARVA"]
    waiting = mean(
        sum(life.alive_at(now.loop) and life.type_at(now.loop).name == "LARVA" for life in larvae)
        for now in run
    )
    halls = mean(sum(h.ready_at(now.loop) for h in game.lives(Category.TOWNHALL)) for now in run)
    if waiting > SPARE_LARVAE * halls:
        return (
            f"About {waiting:.0f} larvae were waiting at any time.",
            "Select all larvae and spend them after every round of injects, during fights as well.",
        )
    made = sum(start <= inject.loop <= end for inject in injects(game.me))
    possible = max(made, round(halls * (end - start) / INJECT_EVERY))
    landed = f"You were short of larvae, with about {made} of {possible} possible injects."
    if made < possible * 0.6:
        return landed, "Keep a Queen at each Hatchery and inject them all every 30 s."
    return landed, "Add a Hatchery and a Queen whenever the bank passes 600 with no larva left."
