"""Fights that went badly, and why, as far as the fight itself shows."""

from collections.abc import Iterator

from bot.replay import SAMPLE_LOOPS
from bot.review.battles import ReviewedFight
from bot.review.game import ReviewedGame
from bot.review.mistakes import tips
from bot.review.mistakes.economy_gap import workers_compared
from bot.review.mistakes.finding import Finding
from bot.review.mistakes.wrong_units import (
    MOSTLY,
    cheap_army,
    no_anti_air,
    out_upgraded,
    uncountered,
    undetected,
)
from bot.review.report import Aim, Habit
from bot.review.words import deadliest, killers
from protocol.catalogue import UNITS, Category
from protocol.facts import ARMY, Lost, Sentence, Side, say
from protocol.losses import FIGHT_LULL
from protocol.wording import plural, several

BAD_TRADE = 1.3
SMALLEST_DEFEAT = 500
HOPELESS = 0.1  # A fight that was taken with less chance than this teaches nothing.
OUTNUMBERED = 0.85
NOTABLY = 0.25
A_LARGE_ARMY = 2000
TRANSPORTS = {"MEDIVAC", "WARPPRISM", "OVERLORDTRANSPORT"}
STATIC = (Category.DEFENCE, "PLANETARYFORTRESS")
UNDER_ITS_GUNS = 25

Reason = tuple[Sentence, Sentence, Aim | None]  # What was so, what to do instead, what to practise.


def lost_fights(game: ReviewedGame) -> Iterator[Finding]:
    for fight in game.counted_fights:
        hopeless = game.chance(fight.joined) < HOPELESS
        only_a_proxy = fight.defender is Side.THEM and not fight.lost(Side.US, ARMY).count
        if went_badly(fight) and not (hopeless or only_a_proxy or fight.is_raid_on(Side.US)):
            yield lost_fight(game, fight)


def lost_fight(game: ReviewedGame, fight: ReviewedFight) -> Finding:
    why, instead, aim = _reason(game, fight)
    trade = fight.trade
    evidence = say(
        "You lost {trade.ours.worth} ({trade.ours}) and killed {killed}.",
        trade=trade,
        killed=say("{theirs.worth}", theirs=trade.theirs) if trade.theirs.count else "nothing",
    )
    title = f"A fight lost {trade.place}"
    if fight.deficit <= 0:
        title = f"A trade {trade.place} that you could not afford"
        why += workers_compared(game, min(game.end, fight.end + SAMPLE_LOOPS))
    return Finding(
        Habit.FIGHTS, fight.deficit, fight.loop, fight.end, title, evidence + why, instead, aim
    )


def went_badly(fight: ReviewedFight) -> bool:
    return is_bad_trade(fight.trade.ours, fight.trade.theirs)


def is_bad_trade(ours: Lost, theirs: Lost) -> bool:
    return ours.value > BAD_TRADE * theirs.value and ours.value - theirs.value >= SMALLEST_DEFEAT


def is_outnumbered(fight: ReviewedFight) -> bool:
    return fight.army(Side.US).value < OUTNUMBERED * fight.army(Side.THEM).value


def guard_to_add(game: ReviewedGame, loop: int) -> str:
    guard = UNITS[tips.GUARD_STRUCTURE[game.me.race]]
    return f"more {plural(guard)}" if game.us.had((guard.name,), loop).count else several(1, guard)


def odds(fight: ReviewedFight) -> Sentence:
    return say(
        "At {ours.time} your whole army was worth {ours} to their {theirs}.",
        ours=fight.army(Side.US),
        theirs=fight.army(Side.THEM),
    )


def _reason(game: ReviewedGame, fight: ReviewedFight) -> Reason:
    if lack := undetected(game, fight) or no_anti_air(game, fight):
        return lack.evidence, lack.instead, lack.aim
    if reason := _static_defence(game, fight) or _failed_raid(fight) or _outnumbered(game, fight):
        return reason
    if lack := out_upgraded(game, fight) or uncountered(game, fight):
        return lack.evidence, lack.instead, lack.aim
    return _outfought(game, fight)


def _static_defence(game: ReviewedGame, fight: ReviewedFight) -> Reason | None:
    if fight.defender is Side.US:
        return None
    share = sum(share for kind, share in killers(fight.trade.ours) if kind.is_structure)
    static = game.they.near(STATIC, fight.joined, fight.spot, UNDER_ITS_GUNS)
    fortified = static.value >= max(SMALLEST_DEFEAT, NOTABLY * fight.army(Side.US).value)
    if not static.count or not (share >= MOSTLY or fortified):
        return None
    return (
        odds(fight) + say("They also had {static} there.", static=static),
        say(
            "Do not fight under static defence: outrange it, or take the map and hit another base."
        ),
        Aim("retreat"),
    )


def _failed_raid(fight: ReviewedFight) -> Reason | None:
    kinds = set(fight.trade.ours.units)
    of_one_kind = len(kinds) == 1 and "BANELING" not in kinds  # Banelings are sent to die.
    a_drop = bool(kinds & TRANSPORTS) and fight.end - fight.loop < FIGHT_LULL
    army = fight.army(Side.US)
    if (
        fight.defender is Side.US
        or not (of_one_kind or a_drop)
        or fight.trade.ours.value > army.value / 2
    ):
        return None
    return (
        say("It looks like a party that was out on its own.", army),
        say("Watch a raiding party, and pull it out as soon as their army answers."),
        None,
    )


def _outnumbered(game: ReviewedGame, fight: ReviewedFight) -> Reason | None:
    if not is_outnumbered(fight):
        return None
    if cheap := cheap_army(game, fight):
        return odds(fight) + cheap.evidence, cheap.instead, cheap.aim
    if fight.defender is Side.THEM:
        look = "Look at their army with one unit before you commit, and turn back if it is larger."
        return odds(fight), say(look), Aim("odds")
    return (
        odds(fight),
        say(
            "Against a larger army, fall back to {guard} or a ramp and wait for your next units, "
            "even if it costs a base.",
            guard=several(1, UNITS[tips.GUARD_STRUCTURE[game.me.race]]),
        ),
        Aim("army", fight.joined),
    )


def _outfought(game: ReviewedGame, fight: ReviewedFight) -> Reason:
    ours, theirs, lost = fight.army(Side.US).value, fight.army(Side.THEM).value, fight.trade.ours
    why, tip = odds(fight), tips.ANY_BATTLE
    killer, share = deadliest(lost)
    if killer and share >= NOTABLY:
        why += say("{killers} did the most harm.", lost, killers=plural(killer))
        tip = tips.IN_BATTLE.get(killer.name, tip)
    army_lost = fight.lost(Side.US, (*ARMY, Category.SUPPORT)).value
    if fight.defender is Side.US and army_lost < min(lost.value * 0.45, ours / 4):
        absent = "Your army was hardly in this fight. Watch the ways in, and keep it within reach."
        return why, say(absent), None
    if ours * 0.8 > theirs >= A_LARGE_ARMY and not (killer and killer.name in tips.SPLASH):
        tip = "With more army, make it all fight at once: gather first, and stay out of chokes."
    could_leave = fight.defender is Side.THEM or not fight.at_a_base
    return why, say(tip), Aim("retreat") if could_leave else None
