"""Why a game was lost: from the fight that lost it, back to what made that fight unwinnable."""

from collections.abc import Callable

from bot.review.battles import ReviewedFight
from bot.review.game import ReviewedGame
from bot.review.mistakes.army_gap import attrition, banked, too_little_army
from bot.review.mistakes.early_attacks import failed_all_in, lost_base_race, rushed, unready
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
from protocol.clock import loops
from protocol.facts import ARMY, EVERYTHING, WORKERS, Side, Trade, say

A_BLOW = 0.15  # Of the chance of winning.
HEAVY = 0.2  # Of an army, or of the workers.
SINKS_IN = loops(20)
LEAD_UP = loops(90)
ALREADY_LOSING = 0.3
A_GOOD_PART = 0.3  # Of the gap between the armies.


def cause_of_defeat(game: ReviewedGame) -> Finding:
    blow = decisive_fight(game)
    loop = blow.joined if blow else game.decided or game.end
    early = lost_base_race(game, loop) or rushed(game, loop)
    return early or (_behind_fight(game, blow) if blow else _without_a_fight(game, loop))


def decisive_fight(game: ReviewedGame) -> ReviewedFight | None:
    """The first great blow since the game was last level, or else the greatest."""
    since = (game.slipped or game.end - LEAD_UP) - SINKS_IN
    drops = {
        fight: game.chance(fight.joined) - game.chance(fight.end + SINKS_IN)
        for fight in game.fights
        if fight.end >= since and _is_heavy(game, fight)
    }
    great = (fight for fight, drop in drops.items() if drop >= A_BLOW)
    return next(great, None) or max(drops, key=drops.__getitem__, default=None)


def _is_heavy(game: ReviewedGame, fight: ReviewedFight) -> bool:
    army = max(fight.army(side).value for side in Side)
    workers = fight.lost(Side.US, WORKERS).count - fight.lost(Side.THEM, WORKERS).count
    to_the_death = fight.end + SINKS_IN >= game.end and fight.trade.ours.value >= army / 2
    return (
        to_the_death
        or fight.deficit >= HEAVY * army
        or workers >= HEAVY * game.us.sample(fight.loop).workers
    )


def _behind_fight(game: ReviewedGame, fight: ReviewedFight) -> Finding:
    cause = _what_lost(game, fight)
    if cause is None:
        return lost_fight(game, fight)
    trades = [fact for fact in cause.evidence.facts if isinstance(fact, Trade)]
    if trades and (cause.habit is not Habit.DEFENCE or trades[0] is not fight.trade):
        return cause  # It tells of a fight already.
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
    if cause := unready(game, fight) or undetected(game, fight):
        return cause
    if fight.is_raid_on(Side.US):
        earlier = _poorer(game, loop) if was_losing else None
        return earlier or _harassed(game, fight.end, fight.end + SINKS_IN // 2)
    cause = no_anti_air(game, fight) or failed_all_in(game, loop)
    if cause is None and is_outnumbered(fight):
        cause = cheap_army(game, fight) or _outmade(game, loop, fight.defender is Side.THEM)
    if cause is None and (was_losing or fight.deficit <= 0):
        cause = _poorer(game, loop)
    return cause or out_upgraded(game, fight) or uncountered(game, fight)


def _outmade(game: ReviewedGame, loop: int, attacked: bool = False) -> Finding | None:
    """Money that is not army was never mined, or was banked, lost or invested. Which most?"""
    ours, theirs = game.us.sample(loop), game.they.sample(loop)
    level = (
        now.loop
        for now in reversed(game.ours)
        if now.loop <= loop - LEAD_UP and now.army >= OUTNUMBERED * game.they.sample(now.loop).army
    )
    since, worth_telling = next(level, 0), A_GOOD_PART * (theirs.army - ours.army)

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
    if not attacked:  # To attack while investing is a fault in the attack.
        reasons.append((invested, lambda: too_little_army(game, since, loop)))
    for size, reason in sorted(reasons, key=lambda each: -each[0]):
        if size >= worth_telling and (cause := reason()):
            return cause
    return None if attacked else too_little_army(game, since, loop)


def _poorer(game: ReviewedGame, loop: int) -> Finding | None:
    behind = workers_behind(game, loop)
    killed = game.us.lost(WORKERS, 0, loop).count - game.they.lost(WORKERS, 0, loop).count
    tolls = {f: f.lost(Side.US, WORKERS).count for f in game.fights if f.joined < loop}
    if behind and killed >= behind / 2 and any(tolls.values()):
        raided = sum(tolls.get(raid, 0) for raid in raids_on_us(game))
        if raided >= sum(tolls.values()) / 2:
            return _harassed(game, loop, loop)
        return _behind_fight(game, max(tolls, key=tolls.__getitem__))
    return failed_all_in(game, loop) or smaller_economy(game, loop)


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


def _without_a_fight(game: ReviewedGame, loop: int) -> Finding:
    """The game bled away, or was given up, with no fight that could be blamed."""
    ours, theirs = game.us.figure("army", loop), game.they.figure("army", loop)
    armies = say(
        "At {ours.time} your army was worth {ours} to their {theirs}.", ours=ours, theirs=theirs
    )
    cause = _outmade(game, loop) if ours.value < OUTNUMBERED * theirs.value else None
    if cause is None and game.chance(loop) < ALREADY_LOSING:
        cause = _poorer(game, loop) or _earlier_fight(game, 0, loop) or attrition(game, 0, loop)
    if cause:
        told = any(isinstance(fact, Trade) for fact in cause.evidence.facts)
        return cause if told else cause._replace(evidence=cause.evidence + armies)
    return Finding(
        Habit.RESIGNING,
        ours.value,
        loop,
        game.end,
        "Left before it was fought out",
        armies + workers_compared(game, loop),
        say("Unless you had to leave, play on: they cannot see how you stand, and they err too."),
        None,
    )
