"""Games that were lost to a rush or an all-in, to one's own all-in, or in a base race."""

from bot.review.battles import ReviewedFight
from bot.review.episodes import NOTABLE_RAID, all_in, base_race, raid_told
from bot.review.game import ReviewedGame
from bot.review.mistakes import tips
from bot.review.mistakes.economy_gap import workers_behind, workers_compared
from bot.review.mistakes.fights import guard_to_add, is_outnumbered
from bot.review.mistakes.finding import Finding
from bot.review.mistakes.raids import raid_cost
from bot.review.mistakes.workers import MINUTE
from bot.review.proxies import rush
from bot.review.report import Aim, Habit
from protocol.catalogue import Category
from protocol.clock import loops
from protocol.facts import WORKERS, Sentence, Side, say

RUSHES_END = loops(6 * 60)
AFTERMATH = loops(120)
GUTTED = 0.25  # Of the workers.


def rushed(game: ReviewedGame, loop: int) -> Finding | None:
    """If the game was lost by `loop` to what they built near us."""
    theirs = rush(game, Side.THEM)
    if theirs is None or loop > RUSHES_END:
        return None
    start = theirs.first.loop
    lost = game.us.lost(("everything",), start, min(game.end, loop + MINUTE))
    tip = tips.AGAINST_RUSHES.get(theirs.first.kind, tips.AGAINST_PROXIES)
    return Finding(
        Habit.DEFENCE,
        lost.value,
        start,
        loop,
        f"Caught by a {theirs.name}",
        theirs.told()
        + (None if theirs.first.kind in tips.AGAINST_RUSHES else _readiness(game, loop))
        + (say("By {lost.until} you had lost {lost}.", lost=lost) if lost.count else None),
        say(tip, guard=guard_to_add(game, loop)),
        Aim("army", min(loop, start + AFTERMATH)),
    )


def unready(game: ReviewedGame, fight: ReviewedFight) -> Finding | None:
    """If this fight was their all-in, or followed from it, and it met too small an army."""
    attack = all_in(game, Side.THEM)
    if attack is None or not 0 <= fight.loop - attack.fight.loop <= AFTERMATH:
        return None
    if fight.defender is Side.THEM or not is_outnumbered(attack.fight):
        return None
    loop = attack.fight.joined
    return Finding(
        Habit.DEFENCE,
        fight.deficit,
        max(0, loop - MINUTE),
        loop,
        "Unready for their all-in",
        attack.told()
        + _readiness(game, loop)
        + say(
            "The attack cost you {trade.ours.worth} for {trade.theirs.worth}.",
            trade=attack.fight.trade,
        ),
        say(tips.AGAINST_ALL_INS, guard=guard_to_add(game, loop)),
        Aim("army", loop),
    )


def failed_all_in(game: ReviewedGame, loop: int) -> Finding | None:
    """If our all-in or rush had left us behind in workers by `loop`."""
    attack, proxied = all_in(game, Side.US), rush(game, Side.US)
    if attack and 0 <= loop - attack.fight.joined <= 2 * AFTERMATH:
        name, told, start, end = "all-in", attack.told(), attack.fight.loop, attack.fight.end
    elif proxied and proxied.first.loop < loop <= RUSHES_END:
        name, told, start, end = (
            proxied.name,
            proxied.told(),
            proxied.first.loop,
            max(loop, proxied.first.loop + MINUTE),
        )
    else:
        return None
    after = min(game.end, max(loop, end))
    if not workers_behind(game, after) and not workers_behind(game, start):
        return None
    killed = game.they.lost(WORKERS, start, after)
    lost = game.us.lost(("everything",), start, after)
    return Finding(
        Habit.FIGHTS,
        lost.value,
        start,
        end,
        f"Your {name} did too little",
        told
        + say(
            "By {lost.until} you had lost {lost.worth} and killed {workers}.",
            killed,
            lost=lost,
            workers=killed if killed.count else "no worker",
        )
        + workers_compared(game, after if workers_behind(game, after) else start),
        say(
            "Look before you commit. If they are ready, or the first wave fails, go home, make "
            "workers and expand at once."
        ),
        None,
    )


def countered(game: ReviewedGame, fight: ReviewedFight) -> Finding | None:
    """If this fight gutted our economy while our army was in another, on their side."""
    workers = fight.lost(Side.US, WORKERS)
    away = [
        each
        for each in game.beside(fight)
        if each.defender is Side.THEM and each.value >= fight.army(Side.US).value / 2
    ]
    gutted = workers.count >= max(NOTABLE_RAID, GUTTED * game.us.sample(fight.loop).workers)
    if fight.defender is Side.THEM or not away or not gutted:
        return None
    return Finding(
        Habit.DEFENCE,
        raid_cost(game, fight),
        fight.loop,
        fight.end,
        "Counter-attacked while your army was away",
        say("From {away.time} your army was fighting {away.place}.", away=away[0].trade)
        + raid_told(fight, Side.US),
        say(
            "Before you move out, close your wall and leave a few units and {guard} at home. If "
            "they get in, run the workers and send your reinforcements there.",
            guard=guard_to_add(game, fight.loop),
        ),
        None,
    )


def lost_base_race(game: ReviewedGame) -> Finding | None:
    """If the game was last level at about the time of one."""
    race, level = base_race(game), game.slipped or game.end
    if race is None or not race.ours.loop - MINUTE <= level <= race.ours.end + AFTERMATH:
        return None
    return Finding(
        Habit.FIGHTS,
        race.ours.value,
        race.ours.loop,
        race.ours.end,
        "A base race, lost",
        race.told(),
        say(
            "Know where their army is before you cross the map. In a race, run your workers, hide "
            "a structure, and kill their production first."
        ),
        None,
    )


def _readiness(game: ReviewedGame, loop: int) -> Sentence:
    army, static = game.us.had((Category.ARMY,), loop), game.us.had((Category.DEFENCE,), loop)
    return say(
        "At {workers.time} you had {workers} workers and {units}. You had {defence} to shelter "
        "behind.",
        army,
        static,
        workers=game.us.figure("workers", loop),
        units=say("an army of {army}", army=army) if army.count else "no army",
        defence=static,
    )
