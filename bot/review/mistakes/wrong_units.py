"""Armies that had no answer to what they met: cloak, air, a counter, or better upgrades."""

from collections.abc import Callable, Sequence

from actors.analysis.macro import NEARLY_MAXED
from actors.coach.rules.units import ANTI_AIR, COUNTERS
from bot.replay import Player
from bot.review.battles import ReviewedFight
from bot.review.game import ReviewedGame
from bot.review.mistakes import tips
from bot.review.mistakes.finding import Finding
from bot.review.report import Aim, Habit
from bot.review.words import deadliest, killers
from protocol.catalogue import UNITS, Race, UnitType
from protocol.clock import loops
from protocol.facts import ARMY, Kinds, Sentence, Side, say
from protocol.wording import plural, several

MOSTLY = 0.35
TOO_LITTLE = 0.8
HARDLY_ANY = 0.1  # Of an army.
A_MASS = 1000
TIME_TO_ANSWER = loops(120)
TECH_IS_UP = loops(7 * 60)
MOST_TO_MAKE = 8
LEVELS_BEHIND = 2
HIDERS = ("DARKTEMPLAR", "LURKERMP", "WIDOWMINE")


def hides(kind: UnitType, owner: Player, loop: int) -> bool:
    cloak = any(each.kind == "BANSHEECLOAK" and each.loop <= loop for each in owner.upgrades)
    return kind.name in HIDERS or (kind.name == "BANSHEE" and cloak)


def undetected(game: ReviewedGame, fight: ReviewedFight) -> Finding | None:
    loop, race = fight.joined, game.me.race
    hiders = _mostly(fight, lambda kind: hides(kind, game.them, loop))
    detectors = game.us.had(("detectors",), loop)
    if not hiders or detectors.count:
        return None
    hider, static = hiders[0], tips.ANTI_AIR_STRUCTURE[race]
    theirs = game.they.had((hider.name,), fight.joined)
    were_seen = fight.lost(Side.THEM, (hider.name,)).count > theirs.count / 2
    could_scan = race is Race.TERRAN and (loop > TECH_IS_UP or hider.name != "DARKTEMPLAR")
    if were_seen or could_scan:
        return None
    detector = UNITS[tips.DETECTOR[race]]
    at_home = fight.defender is Side.US and fight.at_a_base
    fixed = game.us.had((static,), loop)
    bare = at_home and not fixed.count
    return _finding(
        game,
        fight,
        hider,
        f"No detection for {plural(hider)}",
        say(
            "You had no {detector.title}{nor}.",
            detectors,
            fixed,
            detector=detector,
            nor=f" and no {UNITS[static].title}" if bare else "",
        ),
        say(tips.UNSEEN, anti_air=several(1, UNITS[static]))
        if bare
        else say(
            "Keep {detection} with the army once {hiders} are possible.",
            detection=tips.DETECTION[race],
            hiders=plural(hider),
        ),
        Aim("made", loop, (static if bare else detector.name,)),
    )


def no_anti_air(game: ReviewedGame, fight: ReviewedFight) -> Finding | None:
    fliers = _mostly(fight, lambda kind: kind.flying)
    air = game.they.had(tuple(kind.name for kind in fliers), fight.joined)
    answer = game.us.had(("anti_air",), fight.joined)
    if air.value < A_MASS / 2 or answer.value >= air.value * TOO_LITTLE:
        return None
    answers: Kinds = tips.EARLY_ANTI_AIR[game.me.race]
    if fight.joined > TECH_IS_UP:
        answers = COUNTERS[game.me.race].get(fliers[0].name, ANTI_AIR[game.me.race])[:2]
    return _finding(
        game,
        fight,
        fliers[0],
        f"Too little anti-air for {plural(fliers[0])}",
        say(
            "They had {air}, worth {air.worth}, and you had {answer} that could shoot up.",
            answer,
            air=air,
            answer=say("{units}, worth {units.worth},", units=answer)
            if answer.count
            else "no unit",
        ),
        say(
            "Scout for air tech, and add {answers} as soon as you see it.", answers=_either(answers)
        ),
        _make(answers, air.value - answer.value, fight.joined),
    )


def uncountered(game: ReviewedGame, fight: ReviewedFight) -> Finding | None:
    """They had massed one unit for long enough that it could have been answered."""
    killer, share = deadliest(fight.trade.ours)
    answers = COUNTERS[game.me.race].get(killer.name, ()) if killer else ()
    if killer is None or not answers or share < MOSTLY:
        return None
    theirs, ours = game.they.had((killer.name,), fight.joined), game.us.had(answers, fight.joined)
    in_time = game.they.had((killer.name,), max(0, fight.joined - TIME_TO_ANSWER)).count
    if (
        not in_time
        or theirs.value < max(A_MASS, MOSTLY * fight.army(Side.THEM).value)
        or ours.value > HARDLY_ANY * fight.army(Side.US).value
    ):
        return None
    return _finding(
        game,
        fight,
        killer,
        f"No answer to {plural(killer)}",
        say(
            "They had {theirs}, and you had {ours} to answer them.",
            ours,
            theirs=theirs,
            ours=say("only {ours}", ours=ours) if ours.count else f"no {_either(answers)}",
        ),
        say(
            "Add {answers} when you see {killers} being massed.",
            answers=_either(answers[:2]),
            killers=plural(killer),
        ),
        _make(answers[:2], theirs.value, fight.joined),
    )


def cheap_army(game: ReviewedGame, fight: ReviewedFight) -> Finding | None:
    """Of an army that was the smaller."""
    supply = game.us.figure("supply_used", fight.joined)
    if supply.value < NEARLY_MAXED:
        return None
    return Finding(
        Habit.UNITS,
        fight.deficit,
        fight.joined,
        fight.joined,
        "A cheaper army at the supply limit",
        say(
            "Your {supply} supply held {workers} workers and {ours}, against {theirs}.",
            supply=supply,
            workers=game.us.figure("workers", fight.joined),
            ours=game.us.had(ARMY, fight.joined),
            theirs=game.they.had(ARMY, fight.joined),
        ),
        say("At the supply limit, trade cheap units and spare workers for dearer units."),
        None,
    )


def out_upgraded(game: ReviewedGame, fight: ReviewedFight) -> Finding | None:
    ours, theirs = game.us.researched(fight.joined), game.they.researched(fight.joined)
    if theirs.levels - ours.levels < LEVELS_BEHIND or theirs.levels < 1.5 * ours.levels:
        return None
    levels = [each.loop for each in game.them.upgrades if "LEVEL" in each.kind]
    return Finding(
        Habit.UPGRADES,
        fight.deficit,
        levels[ours.levels],
        fight.joined,
        "Behind on upgrades",
        say(
            "By {ours.time} you had {levels} of attack and armour upgrades to their "
            "{theirs.levels}.",
            ours=ours,
            levels=ours if ours.levels else "no level",
            theirs=theirs,
        ),
        say("Start each upgrade as the last one finishes, and click on their units to compare."),
        Aim("upgrades", fight.joined, more=LEVELS_BEHIND),
    )


def _finding(
    game: ReviewedGame,
    fight: ReviewedFight,
    killer: UnitType,
    title: str,
    lack: Sentence,
    instead: Sentence,
    aim: Aim,
) -> Finding:
    made = game.they.made((killer.name,), 0, fight.end)
    first = say("Their first {killer.title} came at {made.first_time}.", killer=killer, made=made)
    since = min(made.first or fight.loop, fight.joined)
    evidence = (first if made.count else Sentence()) + lack
    return Finding(
        Habit.UNITS,
        fight.deficit,
        since,
        fight.joined,
        title,
        evidence,
        instead,
        aim._replace(versus=killer.name),
    )


def _mostly(fight: ReviewedFight, test: Callable[[UnitType], bool]) -> list[UnitType]:
    """The killers that pass the test, deadliest first, if together they did much of the harm."""
    found = [(kind, share) for kind, share in killers(fight.trade.ours) if test(kind)]
    return [kind for kind, _ in found] if sum(share for _, share in found) >= MOSTLY else []


def _make(answers: Kinds, against: int, loop: int) -> Aim:
    """Enough to matter against units of that value."""
    number = round(against / 2 / UNITS[answers[0]].value)
    return Aim("made", loop, answers, max(1, min(MOST_TO_MAKE, number)))


def _either(names: Sequence[str]) -> str:
    *others, last = (plural(UNITS[name]) for name in names)
    return f"{', '.join(others)} or {last}" if others else last
