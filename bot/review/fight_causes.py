"""Why a fight was lost, as far as a replay can tell, and what to do about it."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from actors.coach.position import NEARLY_MAXED
from actors.coach.rules.units import ANTI_AIR, COUNTERS
from bot.replay import Player
from bot.review import tips
from bot.review.battles import LULL, Fight, Loss, worth
from bot.review.game import ReviewedGame, fielded
from bot.review.standings import at
from bot.review.words import sentences
from protocol.catalogue import UNITS, Category, UnitType
from protocol.clock import loops
from protocol.wording import about, counted, plural, several

OUTNUMBERED = 0.8
MOSTLY = 0.35
NOTABLY = 0.25
GREED_ENDS = loops(10 * 60)
HIDERS = ("DARKTEMPLAR", "LURKERMP", "WIDOWMINE")
TRANSPORTS = {"MEDIVAC", "WARPPRISM", "OVERLORDTRANSPORT"}
THEIR_ARMY = "The size of their army is from the replay: you may not have seen all of it."


class FightCause(NamedTuple):
    cause: str
    instead: str
    hindsight: str = ""


def against_raids(game: ReviewedGame, killer: UnitType | None, loop: int) -> str:
    anti_air = UNITS[tips.ANTI_AIR_STRUCTURE[game.me.race]]
    if killer and killer.name in tips.AT_HOME:
        tip = tips.AT_HOME[killer.name]
    elif killer and _hides(killer, game.them, loop):
        tip = tips.UNSEEN
    else:
        tip = tips.FROM_THE_AIR if killer and killer.flying else tips.ANY_RAID
    guard = UNITS[tips.GUARD_STRUCTURE[game.me.race]]
    return tip.format(anti_air=several(1, anti_air), guard=several(1, guard))


def killers(losses: list[Loss]) -> list[tuple[UnitType, float]]:
    """What killed them, with its share of their value, deadliest first."""
    blame: Counter[str] = Counter()
    for loss in losses:
        if loss.by:
            blame[tips.BLAMED.get(loss.by.name, loss.by.name)] += loss.type.value
    return [(UNITS[name], value / worth(losses)) for name, value in blame.most_common()]


def _hides(kind: UnitType, owner: Player, loop: int) -> bool:
    cloak = any(each.kind == "BANSHEECLOAK" and each.loop <= loop for each in owner.upgrades)
    return kind.name in HIDERS or (kind.name == "BANSHEE" and cloak)


def cause_of(game: ReviewedGame, fight: Fight, *, at_home: bool) -> FightCause:
    before = fight.loop - 1
    return (
        _wrong_units(game, fight)
        or (None if at_home else _failed_raid(game, fight))
        or _outnumbered(game, before, at_home=at_home)
        or _out_upgraded(game, before)
        or _outfought(game, fight, at_home=at_home)
    )


def _wrong_units(game: ReviewedGame, fight: Fight) -> FightCause | None:
    def mostly(test: Callable[[UnitType], bool]) -> UnitType | None:
        found = [(kind, share) for kind, share in killers(fight.ours) if test(kind)]
        return found[0][0] if found and sum(share for _, share in found) >= MOSTLY else None

    loop, race = fight.loop - 1, game.me.race
    hider = mostly(lambda kind: _hides(kind, game.them, loop))
    if hider and not fielded(game.me, loop, lambda kind: kind.detector and not kind.is_structure):
        return FightCause(
            f"{plural(hider)} did much of it, and you had no detector that could move.",
            f"Keep {tips.DETECTION[race]} with the army once {plural(hider)} are possible.",
        )
    if flier := mostly(lambda kind: kind.flying):
        air = _army(game.them, loop, lambda kind: kind.flying)
        answer = _army(game.me, loop, lambda kind: kind.hits_air)
        if answer < air * OUTNUMBERED:
            return FightCause(
                f"{plural(flier)} did much of it: they had {air:,} in the air, and you had "
                f"{answer:,} in units that shoot up.",
                f"Scout for air tech, and add {_either(ANTI_AIR[race])} before you take the fight.",
                THEIR_ARMY,
            )
    if defence := mostly(lambda kind: kind.is_structure):
        return FightCause(
            f"{plural(defence)} did much of it.",
            "Do not fight under static defence: outrange it, or hit another base.",
        )
    return None


def _failed_raid(game: ReviewedGame, fight: Fight) -> FightCause | None:
    kinds = {loss.type.base for loss in fight.ours}
    of_one_kind = len(kinds) == 1 and "BANELING" not in kinds  # Banelings are sent to die.
    a_drop = bool(kinds & TRANSPORTS) and fight.end - fight.loop < LULL
    if not (of_one_kind or a_drop) or worth(fight.ours) > _army(game.me, fight.loop - 1) / 2:
        return None
    return FightCause(
        "It looks like a party that was out on its own.",
        "Watch a raiding party, and pull it out as soon as their army answers.",
    )


def _outnumbered(game: ReviewedGame, loop: int, *, at_home: bool) -> FightCause | None:
    ours, theirs = _army(game.me, loop), _army(game.them, loop)
    if ours >= theirs * OUTNUMBERED:
        return None
    us, them = at(game.ours, loop), at(game.theirs, loop)
    odds = _odds(ours, theirs)
    if us.supply >= NEARLY_MAXED:
        return FightCause(
            f"{odds}, though you were at {us.supply:.0f} supply.",
            "At the supply limit, trade cheap units and spare workers for dearer units.",
            THEIR_ARMY,
        )
    if us.bank >= (theirs - ours) * 0.6:
        return FightCause(
            f"{odds}, with {about(us.bank)} in your bank.",
            "Spend the bank before you fight, and give ground until those units arrive.",
            THEIR_ARMY,
        )
    if not at_home:
        return FightCause(
            f"{odds}.",
            "Look at their army with one unit before you commit, and turn back if it is larger.",
            THEIR_ARMY,
        )
    guard = several(1, UNITS[tips.GUARD_STRUCTURE[game.me.race]])
    if loop < GREED_ENDS and us.workers >= them.workers + 6:
        return FightCause(
            f"{odds}, and you had {us.workers} workers to their {them.workers}.",
            f"When they stop making workers an attack is coming: stop yours, and make units and "
            f"{guard}.",
            "Their army and worker count are from the replay: it took a scout to know them.",
        )
    return FightCause(
        f"{odds}.",
        f"Against a larger army, fall back to {guard} or a ramp and wait for your next units, even "
        "if it costs a base.",
        THEIR_ARMY,
    )


def _out_upgraded(game: ReviewedGame, loop: int) -> FightCause | None:
    ours, theirs = (
        sum("LEVEL" in each.kind and each.loop <= loop for each in player.upgrades)
        for player in (game.me, game.them)
    )
    if theirs - ours < 2 or theirs < 1.5 * ours:
        return None
    return FightCause(
        f"You had {counted(ours, 'level')} of attack and armour upgrades to their {theirs}.",
        "Start each upgrade as the last one finishes, and click on their units to compare.",
        "Their upgrades are from the replay.",
    )


def _outfought(game: ReviewedGame, fight: Fight, *, at_home: bool) -> FightCause:
    ours, theirs = _army(game.me, fight.loop - 1), _army(game.them, fight.loop - 1)
    cause, tip = f"{_odds(ours, theirs)}.", tips.ANY_BATTLE
    killer, share = next(iter(killers(fight.ours)), (None, 0))
    if killer and share >= NOTABLY:
        cause = f"{_odds(ours, theirs)}, and {plural(killer)} dealt {share:.0%} of the losses."
        tip = sentences(tips.IN_BATTLE.get(killer.name, tip), _answer_to(killer, game, fight))
    army_lost = worth(loss for loss in fight.ours if loss.type.category is Category.ARMY)
    if army_lost < worth(fight.ours) * 0.45 or (at_home and army_lost < ours / 8):
        tip = "Your army was hardly in this fight. Watch the ways in, and keep it within reach."
    elif ours * OUTNUMBERED > theirs and not (killer and killer.name in tips.SPLASH):
        tip = "With more army, make it all fight at once: gather first, and stay out of chokes."
    return FightCause(cause, tip, THEIR_ARMY)


def _answer_to(killer: UnitType, game: ReviewedGame, fight: Fight) -> str | None:
    answers = COUNTERS[game.me.race].get(killer.name, ())
    had = _army(game.me, fight.loop - 1, lambda kind: kind.base in answers)
    if answers and had < _army(game.me, fight.loop - 1) / 5:
        return f"You had little that beats them: add {_either(answers)}."
    return None


def _odds(ours: int, theirs: int) -> str:
    return f"As it began, your whole army was worth {ours:,} to their {theirs:,}"


def _either(names: Sequence[str]) -> str:
    return " or ".join(plural(UNITS[name]) for name in names[:2])


def _army(player: Player, loop: int, test: Callable[[UnitType], bool] = bool) -> int:
    army = fielded(player, loop, lambda kind: kind.category is Category.ARMY and test(kind))
    return sum(kind.value for kind in army)
