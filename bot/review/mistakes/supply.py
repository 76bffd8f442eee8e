"""Supply blocks, priced by the money that piled up behind them."""

from actors.analysis.macro import NEARLY_MAXED, providers_at_a_time, supply_margin
from bot.review.game import ReviewedGame
from bot.review.mistakes.finding import Finding, estimate, wanted
from bot.review.report import Aim, Block, Habit
from bot.review.standings import blocked_seconds
from protocol.catalogue import Category
from protocol.clock import loops
from protocol.facts import Blocked, Sentence, Side, say
from protocol.wording import plural

JUST_BEFORE = loops(20)


def blocked_supply(game: ReviewedGame) -> Finding | None:
    blocks = costly_blocks(game)
    if not blocks:
        return None
    worst = max(blocks, key=lambda block: piled_up(game, block))
    provider = game.staple(Category.SUPPLY)
    shot_down = game.us.lost((Category.SUPPLY,), max(0, worst.loop - JUST_BEFORE), worst.loop)
    income = game.us.figure("income", worst.loop)
    at_a_time = providers_at_a_time(income.value, provider.supply_provided)
    return Finding(
        Habit.SUPPLY,
        sum(piled_up(game, block) for block in blocks),
        worst.loop,
        worst.end,
        title="Supply blocks" if blocks[1:] else "A supply block",
        evidence=say(
            "From {block.time} you were stuck at {block.supply} supply for {block}{why}, and your "
            "bank went from {before} to {after}.",
            block=_fact(worst),
            why=say(", after losing {lost}", lost=shot_down) if shot_down.count else "",
            before=game.us.figure("bank", worst.loop),
            after=game.us.figure("bank", _richest(game, worst)),
        )
        + (_in_all(game, blocks[-1].end) if blocks[1:] else None),
        instead=say(
            "Replace lost {them} before anything else, and keep a spare.", them=plural(provider)
        )
        if shot_down.count
        else say(
            "On an income of {income} a minute, start {providers} whenever fewer than {margin} "
            "supply is free.",
            income=income,
            providers=wanted(at_a_time, provider, worst.loop),
            margin=estimate("supply margin", supply_margin(income.value), worst.loop),
        ),
        aim=Aim("supply", worst.end),
    )


def costly_blocks(game: ReviewedGame) -> list[Block]:
    """One sample may be a matter of a second, and a block just short of the limit costs little."""
    return [
        block
        for block in game.supply_blocks
        if block.samples >= 2 and block.supply < NEARLY_MAXED
        if game.since < block.end and block.loop < game.cutoff
    ]


def piled_up(game: ReviewedGame, block: Block) -> int:
    return game.us.sample(_richest(game, block)).bank - game.us.sample(block.loop).bank


def _richest(game: ReviewedGame, block: Block) -> int:
    during = (now for now in game.ours if block.loop <= now.loop <= min(block.end, game.cutoff))
    return max(during, key=lambda now: now.bank).loop


def _in_all(game: ReviewedGame, loop: int) -> Sentence:
    return say(
        "In the whole game you were blocked for about {seconds} s.",
        *map(_fact, game.supply_blocks),
        seconds=estimate("seconds blocked", blocked_seconds(game.supply_blocks), loop),
    )


def _fact(block: Block) -> Blocked:
    return Blocked(Side.US, block.loop, block.end, block.supply)
