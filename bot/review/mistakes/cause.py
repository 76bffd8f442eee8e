"""Why a game was lost: from the fight that lost it, back to what made that fight unwinnable."""

from collections.abc import Callable

from bot.replay import SAMPLE_LOOPS
from bot.review.battles import ReviewedFight
from bot.review.episodes import raid_told
from bot.review.game import ReviewedGame
from bot.review.mistakes.army_gap import attrition, banked, too_little_army
from bot.review.mistakes.early_attacks import (
    countered,
    failed_all_in,
    lost_base_race,
    rushed,
    unready,
)
from bot.review.mistakes.economy_gap import (
    outmined,
    smaller_economy,
    workers_behind,
    workers_compared,
)
from bot.review.mistakes.fights import OUTNUMBERED, is_outnumbered, lost_fight, went_badly
from bot.review.mistakes.finding import Finding
from bot.review.mistakes.raids import harassment, raids_on_us
from bot.review.mistakes.wrong_units import (
    cheap_army,
    no_anti_air,
    out_upgraded,
    uncountered,
    undetected,
)
from bot.review.report import Habit
from protocol.catalogue import Category
from protocol.clock import loops
from protocol.facts import ARMY, EVERYTHING, WORKERS, Sentence, Side, Trade, say

HALLS = (Category.TOWNHALL,)
A_BLOW = 0.15  # Of the chance of winning.
HEAVY = 0.2  # Of an army, or of the workers.
SINKS_IN = loops(20)
LEAD_UP = loops(90)
ALREADY_LOSING = 0.3
ALL_BUT_LOST = 0.2
LEAST_THAT_TELLS = 400
A_GOOD_PART = 0.4  # Of the gap between the armies.


def cause_of_defeat(game: ReviewedGame) -> Finding:
    """It lies in the blow that lost an open game, or else in how the game slid away."""
    blows = _blows(game)
    telling = [fight for fight in blows if _was_open(game, fight)]
    open_until = max((now.loop for now in game.curve if now.p >= ALL_BUT_LOST), default=game.end)
    loop = telling[0].joined if telling else min(game.end, open_until + SAMPLE_LOOPS)
    if early := lost_base_race(game) or rushed(game, loop):
        return early
    soon = (fight for fight in blows if not telling and fight.joined <= loop + LEAD_UP)
    if caught := next(filter(None, (unready(game, fight) for fight in soon)), None):
        return caught
    cause = None if telling else _without_a_fight(game, loop)
    if cause and (cause.cost >= LEAST_THAT_TELLS or not blows):
        return cause
    return _behind_fight(game, (telling or blows)[0]) if blows else _left_early(game)


def _blows(game: ReviewedGame) -> list[ReviewedFight]:
    """Heavy losses since the game was level: the great ones in their order, then by their size."""
    since = (game.slipped or game.end - LEAD_UP) - SINKS_IN

    def drop(fight: ReviewedFight) -> float:
        return min(A_BLOW, game.chance(fight.joined) - game.chance(fight.end + SINKS_IN))

    heavy = (fight for fight in game.fights if fight.end >= since and _is_heavy(game, fight))
    return sorted((_worst_front(game, fight) for fight in heavy), key=drop, reverse=True)


def _worst_front(game: ReviewedGame, fight: ReviewedFight) -> ReviewedFight:
    """Fights that were fought at once all move the chance of winning, but not all for the worse."""
    return max((fight, *game.beside(fight)), key=lambda each: each.deficit)


def _was_open(game: ReviewedGame, fight: ReviewedFight) -> bool:
    level = not is_outnumbered(fight) and not workers_behind(game, fight.joined)
    return level or game.chance(fight.joined) >= ALL_BUT_LOST


def _is_heavy(game: ReviewedGame, fight: ReviewedFight) -> bool:
    army = max(fight.army(side).value for side in Side)
    workers = fight.lost(Side.US, WORKERS).count - fight.lost(Side.THEM, WORKERS).count
    to_the_death = fight.end + SINKS_IN >= game.end and fight.trade.ours.value >= army / 2
    return (
        to_the_death
        or fight.deficit >= max(LEAST_THAT_TELLS, HEAVY * army)
        or workers >= HEAVY * game.us.sample(fight.loop).workers
    )


def _behind_fight(game: ReviewedGame, fight: ReviewedFight) -> Finding:
    cause = _what_lost(game, fight)
    if cause is None:
        return lost_fight(game, fight)
    trades = [fact for fact in cause.evidence.facts if isinstance(fact, Trade)]
    if fight.is_raid_on(Side.US) and not trades:
        return cause._replace(evidence=cause.evidence + raid_told(fight, Side.US))
    if trades or fight.deficit < LEAST_THAT_TELLS:  # It tells of a fight already, or need not.
        return cause
    outcome = say(
        "The fight {trade.place} at {ours.time} began with your army worth {ours} to their "
        "{theirs}, and cost you {trade.ours.worth} for {trade.theirs.worth}.",
        trade=fight.trade,
        ours=fight.army(Side.US),
        theirs=fight.army(Side.THEM),
    )
    return cause._replace(cost=max(cause.cost, fight.deficit), evidence=cause.evidence + outcome)


def _what_lost(game: ReviewedGame, fight: ReviewedFight) -> Finding | None:
    """None if the fight was lost in the fighting."""
    loop, was_losing = fight.joined, game.chance(fight.joined) < ALREADY_LOSING
    if cause := unready(game, fight) or countered(game, fight) or undetected(game, fight):
        return cause
    if fight.is_raid_on(Side.US):
        earlier = _poorer(game, loop) if was_losing else None
        return earlier or _harassed(game, fight.end, fight.end + SINKS_IN // 2)
    cause = no_anti_air(game, fight) or failed_all_in(game, loop)
    if cause is None and is_outnumbered(fight):
        cause = cheap_army(game, fight) or _outmade(game, loop, defending=fight.defender is Side.US)
    if cause is None and (was_losing or fight.deficit <= 0):
        cause = _poorer(game, loop)
    saved_for_it = cause and cause.habit in (Habit.WORKERS, Habit.EXPANDING)
    if saved_for_it and fight.defender is Side.THEM and went_badly(fight):
        return _had_to_work(game, fight)
    if cause is None and fight.deficit > 0:
        cause = out_upgraded(game, fight) or uncountered(game, fight)
    return cause


def _had_to_work(game: ReviewedGame, fight: ReviewedFight) -> Finding:
    """The economy had gone into this army, so the fault lies in how it was used."""
    lost = lost_fight(game, fight)
    incomes = say(
        "Your income was {ours} to their {theirs}, so there was no second try.",
        ours=game.us.figure("income", fight.joined),
        theirs=game.they.figure("income", fight.joined),
    )
    poorer = game.us.sample(fight.joined).income < game.they.sample(fight.joined).income
    return (
        lost._replace(title="An attack that had to work", evidence=lost.evidence + incomes)
        if poorer
        else lost
    )


def _outmade(game: ReviewedGame, loop: int, *, defending: bool) -> Finding | None:
    """Money that is not army was never mined, or was banked, lost or invested. Which most?"""
    ours, theirs = game.us.sample(loop), game.they.sample(loop)
    level = (
        now.loop
        for now in reversed(game.ours)
        if now.loop <= loop - LEAD_UP and now.army >= OUTNUMBERED * game.they.sample(now.loop).army
    )
    since = next(level, 0)
    worth_telling = max(LEAST_THAT_TELLS, A_GOOD_PART * (theirs.army - ours.army))

    def gap(figure: Callable[[Side], int]) -> int:
        return figure(Side.US) - figure(Side.THEM)

    lost = gap(lambda side: game.facts(side).lost(ARMY, since, loop).value)
    spent = gap(lambda side: game.facts(side).made(EVERYTHING, since, loop).value)
    invested = spent - gap(lambda side: game.facts(side).made(ARMY, since, loop).value)
    reasons: list[tuple[float, Callable[[], Finding | None]]] = [
        (outmined(game, since, loop), lambda: _poorer(game, loop)),
        (ours.bank - theirs.bank, lambda: banked(game, since, loop, worth_telling)),
        (lost, lambda: _earlier_fight(game, since, loop) or attrition(game, since, loop)),
    ]
    if defending:  # To invest is a fault only if an attack came.
        reasons.append((invested, lambda: too_little_army(game, since, loop)))
    for size, reason in sorted(reasons, key=lambda each: -each[0]):
        if size >= worth_telling and (cause := reason()):
            return cause
    return too_little_army(game, since, loop) if defending else None


def _poorer(game: ReviewedGame, loop: int) -> Finding | None:
    behind = workers_behind(game, loop)
    killed = game.us.lost(WORKERS, 0, loop).count - game.they.lost(WORKERS, 0, loop).count
    tolls = {f: f.lost(Side.US, WORKERS).count for f in game.fights if f.joined < loop}
    if behind and killed >= behind / 2 and any(tolls.values()):
        raided = sum(tolls.get(raid, 0) for raid in raids_on_us(game))
        if raided >= sum(tolls.values()) / 2:
            return _harassed(game, loop, loop)
        return _behind_fight(game, max(tolls, key=tolls.__getitem__))
    cause = failed_all_in(game, loop) or smaller_economy(game, loop)
    since = max(0, loop - 2 * LEAD_UP)
    if cause and cause.habit is Habit.EXPANDING and game.us.lost(HALLS, since, loop).count:
        # The bases were taken, and then lost.
        razed = (f for f in tolls if f.end >= since and f.lost(Side.US, HALLS).count)
        return next((_behind_fight(game, fight) for fight in razed), None)
    return cause


def _harassed(game: ReviewedGame, until: int, compared_at: int) -> Finding | None:
    cause, loop = harassment(game.between(0, until)), min(game.end, compared_at)
    if cause and workers_behind(game, loop):
        return cause._replace(evidence=cause.evidence + workers_compared(game, loop))
    return cause


def _earlier_fight(game: ReviewedGame, since: int, loop: int) -> Finding | None:
    earlier = [
        fight
        for fight in game.fights
        if since <= fight.end and fight.joined < loop
        if went_badly(fight) and _is_heavy(game, fight)
    ]
    return _behind_fight(game, max(earlier, key=lambda fight: fight.deficit)) if earlier else None


def _without_a_fight(game: ReviewedGame, loop: int) -> Finding | None:
    outnumbered = game.us.sample(loop).army < OUTNUMBERED * game.they.sample(loop).army
    cause = _outmade(game, loop, defending=game.end - loop < LEAD_UP) if outnumbered else None
    if cause is None and game.chance(loop) < ALREADY_LOSING:
        since = max(0, (game.slipped or 0) - LEAD_UP)
        cause = (
            _poorer(game, loop) or _earlier_fight(game, since, loop) or attrition(game, since, loop)
        )
    if cause is None or not outnumbered or any(isinstance(f, Trade) for f in cause.evidence.facts):
        return cause
    return cause._replace(evidence=cause.evidence + _armies(game, loop))


def _left_early(game: ReviewedGame) -> Finding:
    return Finding(
        Habit.RESIGNING,
        game.us.sample(game.end).army,
        game.end,
        game.end,
        "Left before it was fought out",
        _armies(game, game.end)
        + say(
            "You had {ours} workers to their {theirs}.",
            ours=game.us.figure("workers", game.end),
            theirs=game.they.figure("workers", game.end),
        ),
        say("Unless you had to leave, play on: they cannot see how you stand, and they err too."),
        None,
    )


def _armies(game: ReviewedGame, loop: int) -> Sentence:
    return say(
        "At {ours.time} your army was worth {ours} to their {theirs}.",
        ours=game.us.figure("army", loop),
        theirs=game.they.figure("army", loop),
    )
