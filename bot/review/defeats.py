"""Fights that went badly and workers that were killed, each with its likeliest cause."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from actors.coaching.rules.units import ANTI_AIR, COUNTERS
from bot.replay import Player
from bot.review import tips
from bot.review.battles import WORKER_RAID, Fight, Loss, listed, place_of, worth
from bot.review.economy import MINUTE, WORKER_INCOME
from bot.review.game import Game, fielded
from bot.review.report import Habit, Mistake
from bot.review.standings import at
from bot.review.words import about, counted, sentences
from protocol.catalogue import UNITS, Category, UnitType
from protocol.clock import loops, timestamp
from protocol.wording import plural, several

BAD_TRADE = 1.3
SMALLEST_DEFEAT = 500
OUTNUMBERED = 0.8
MOSTLY = 0.35
NOTABLY = 0.25
REPLACED_WITHIN = loops(120)
HIDERS = ("DARKTEMPLAR", "LURKERMP", "WIDOWMINE")
TRANSPORTS = {"MEDIVAC", "WARPPRISM", "OVERLORDTRANSPORT"}
THEIR_ARMY = "The size of their army is from the replay: you may not have seen all of it."


class Lesson(NamedTuple):
    cause: str
    instead: str
    hindsight: str = ""


def lost_fights(game: Game, fights: Iterable[Fight]) -> Iterator[Mistake]:
    for fight in fights:
        lost, killed = worth(fight.ours), worth(fight.theirs)
        if fight.loop > game.cutoff or _is_raid(fight) or not _went_badly(lost, killed):
            continue
        in_time = Fight([loss for loss in fight.losses if loss.loop <= game.cutoff])
        cost = min(lost - killed, worth(in_time.ours) - worth(in_time.theirs))
        place, for_what = place_of(game, fight), f"{killed:,}" if killed else "nothing"
        cause, instead, hindsight = _lesson(game, fight, at_home="your" in place)
        yield Mistake(
            Habit.FIGHTS,
            cost,
            fight.loop,
            fight.end,
            title=f"A fight lost {place}",
            evidence=sentences(
                f"You lost {lost:,} ({listed(fight.ours)}) and killed {for_what}.",
                cause,
                "Only what fell before the game was decided is counted."
                if cost < lost - killed
                else None,
            ),
            instead=instead,
            hindsight=hindsight,
        )


def lost_workers(game: Game, fights: Iterable[Fight]) -> Iterator[Mistake]:
    raids = [fight for fight in fights if fight.loop <= game.cutoff and _is_raid(fight)]
    if not raids:
        return
    worst, worker = (
        max(raids, key=lambda raid: _raid_cost(game, raid)),
        game.staple(Category.WORKER),
    )
    killer = next((kind for kind, _ in _killers(worst.workers)), None)
    to_what = f", mainly to {plural(killer)}" if killer else ""
    total = sum(len(raid.workers) for raid in raids)
    yield Mistake(
        Habit.RAIDS,
        round(sum(max(0, _raid_cost(game, raid)) for raid in raids)),
        worst.loop,
        worst.end,
        title=f"{several(total, worker)} lost to {counted(len(raids), 'raid')}",
        evidence=sentences(
            f"At {timestamp(worst.loop)} you lost {len(worst.workers)} {place_of(game, worst)}"
            f"{to_what}, and killed {listed(worst.theirs)}.",
            "The cost includes what they would have mined until they were replaced.",
        ),
        instead=_against_raids(game, killer, worst.loop),
    )


def _went_badly(lost: int, killed: int) -> bool:
    return lost > BAD_TRADE * killed and lost - killed >= SMALLEST_DEFEAT


def _is_raid(fight: Fight) -> bool:
    return len(fight.workers) >= WORKER_RAID and worth(fight.workers) >= worth(fight.ours) / 2


def _raid_cost(game: Game, raid: Fight) -> float:
    before = at(game.ours, raid.loop - 1).workers
    regained = (now.loop for now in game.ours if now.loop > raid.end and now.workers >= before)
    until = min(next(regained, game.cutoff), raid.loop + REPLACED_WITHIN, game.cutoff)
    # They are replaced one by one, so on average half are missing.
    unmined = len(raid.workers) / 2 * WORKER_INCOME * (until - raid.loop) / MINUTE
    return worth(raid.ours) - worth(raid.theirs) + unmined


def _against_raids(game: Game, killer: UnitType | None, loop: int) -> str:
    anti_air = UNITS[tips.ANTI_AIR_STRUCTURE[game.me.race]]
    if killer and killer.name in tips.AT_HOME:
        tip = tips.AT_HOME[killer.name]
    elif killer and _hides(killer, game.them, loop):
        tip = tips.UNSEEN
    else:
        tip = tips.FROM_THE_AIR if killer and killer.flying else tips.ANY_RAID
    guard = UNITS[tips.GUARD_STRUCTURE[game.me.race]]
    return tip.format(anti_air=several(1, anti_air), guard=several(1, guard))


def _killers(losses: list[Loss]) -> list[tuple[UnitType, float]]:
    """What killed them, with its share of their value, deadliest first."""
    blame: Counter[str] = Counter()
    for loss in losses:
        if loss.by:
            blame[tips.BLAMED.get(loss.by.name, loss.by.name)] += loss.type.value
    return [(UNITS[name], value / worth(losses)) for name, value in blame.most_common()]


def _hides(kind: UnitType, owner: Player, loop: int) -> bool:
    cloak = any(each.kind == "BANSHEECLOAK" and each.loop <= loop for each in owner.upgrades)
    return kind.name in HIDERS or (kind.name == "BANSHEE" and cloak)


def _lesson(game: Game, fight: Fight, *, at_home: bool) -> Lesson:
    before = fight.loop - 1
    return (
        _wrong_tools(game, fight)
        or (None if at_home else _failed_raid(game, fight))
        or _outnumbered(game, before, at_home=at_home)
        or _out_upgraded(game, before)
        or _outfought(game, fight)
    )


def _wrong_tools(game: Game, fight: Fight) -> Lesson | None:
    def mostly(test: Callable[[UnitType], bool]) -> UnitType | None:
        found = [(kind, share) for kind, share in _killers(fight.ours) if test(kind)]
        return found[0][0] if found and sum(share for _, share in found) >= MOSTLY else None

    loop, race = fight.loop - 1, game.me.race
    hider = mostly(lambda kind: _hides(kind, game.them, loop))
    if hider and not fielded(game.me, loop, lambda kind: kind.detector and not kind.is_structure):
        return Lesson(
            f"{plural(hider)} did much of it, and you had no detector that could move.",
            f"Keep {tips.DETECTION[race]} with the army once {plural(hider)} are possible.",
        )
    if flier := mostly(lambda kind: kind.flying):
        air = _army(game.them, loop, lambda kind: kind.flying)
        answer = _army(game.me, loop, lambda kind: kind.hits_air)
        if answer < air * OUTNUMBERED:
            return Lesson(
                f"{plural(flier)} did much of it: they had {air:,} in the air, and you had "
                f"{answer:,} in units that shoot up.",
                f"Scout for air tech, and add {_either(ANTI_AIR[race])} before you take the fight.",
                THEIR_ARMY,
            )
    if defence := mostly(lambda kind: kind.is_structure):
        return Lesson(
            f"{plural(defence)} did much of it.",
            "Do not fight under static defence: outrange it, or hit another base.",
        )
    return None


def _failed_raid(game: Game, fight: Fight) -> Lesson | None:
    kinds = {loss.type.base for loss in fight.ours}
    a_party = (
        len(kinds - TRANSPORTS) == 1 and worth(fight.ours) < _army(game.me, fight.loop - 1) / 2
    )
    if not a_party:
        return None
    return Lesson(
        "It looks like a party that was out on its own.",
        "Watch a raiding party, and pull it out as soon as their army answers.",
    )


def _outnumbered(game: Game, loop: int, *, at_home: bool) -> Lesson | None:
    ours, theirs = _army(game.me, loop), _army(game.them, loop)
    if ours >= theirs * OUTNUMBERED:
        return None
    us, them = at(game.ours, loop), at(game.theirs, loop)
    odds = _odds(ours, theirs)
    if us.bank >= (theirs - ours) * 0.6:
        return Lesson(
            f"{odds}, with {about(us.bank)} in your bank.",
            "Spend the bank before you fight, and give ground until those units arrive.",
            THEIR_ARMY,
        )
    if not at_home:
        return Lesson(
            f"{odds}.",
            "Look at their army with one unit before you commit, and turn back if it is larger.",
            THEIR_ARMY,
        )
    guard = several(1, UNITS[tips.GUARD_STRUCTURE[game.me.race]])
    if us.workers >= them.workers + 6:
        return Lesson(
            f"{odds}, and you had {us.workers} workers to their {them.workers}.",
            f"When they stop making workers an attack is coming: stop yours, and make units and "
            f"{guard}.",
            "Their army and worker count are from the replay: it took a scout to know them.",
        )
    return Lesson(
        f"{odds}.",
        f"Against a larger army, fall back to {guard} or a ramp and wait for your next units, even "
        "if it costs a base.",
        THEIR_ARMY,
    )


def _out_upgraded(game: Game, loop: int) -> Lesson | None:
    ours, theirs = (
        sum("LEVEL" in each.kind and each.loop <= loop for each in player.upgrades)
        for player in (game.me, game.them)
    )
    if theirs - ours < 2 or theirs < 1.5 * ours:
        return None
    return Lesson(
        f"You had {counted(ours, 'level')} of attack and armour upgrades to their {theirs}.",
        "Start each upgrade as the last one finishes, and click on their units to compare.",
        "Their upgrades are from the replay.",
    )


def _outfought(game: Game, fight: Fight) -> Lesson:
    ours, theirs = _army(game.me, fight.loop - 1), _army(game.them, fight.loop - 1)
    cause, tip = f"{_odds(ours, theirs)}.", tips.ANY_BATTLE
    killer, share = next(iter(_killers(fight.ours)), (None, 0))
    if killer and share >= NOTABLY:
        cause = f"{_odds(ours, theirs)}, and {plural(killer)} dealt {share:.0%} of the losses."
        tip = sentences(tips.IN_BATTLE.get(killer.name, tip), _answer_to(killer, game, fight))
    army_lost = worth(loss for loss in fight.ours if loss.type.category is Category.ARMY)
    if army_lost < worth(fight.ours) * 0.45:
        tip = "Your army was hardly in this fight. Watch the ways in, and keep it within reach."
    elif ours * OUTNUMBERED > theirs and not (killer and killer.name in tips.SPLASH):
        tip = "With more army, make it all fight at once: gather first, and stay out of chokes."
    return Lesson(cause, tip, THEIR_ARMY)


def _answer_to(killer: UnitType, game: Game, fight: Fight) -> str | None:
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
