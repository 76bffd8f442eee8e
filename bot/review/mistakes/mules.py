"""Orbital energy that went on nothing."""

from actors.coach.rules.macro import SAVING_FOR_SCANS
from bot.review.game import ReviewedGame
from bot.review.mistakes.finding import Finding, estimate
from bot.review.report import Aim, Habit
from protocol.catalogue import Category
from protocol.clock import loops
from protocol.facts import Made, say

MULE_INCOME = 200
MULE_EVERY = loops(64)
MULE_SHARE = 0.55  # Of an Orbital's energy, in tournaments. Scans, the rest, leave no trace.
FEWEST_CHANCES = 6


def missed_mules(game: ReviewedGame) -> Finding | None:
    affordable, called = _mules(game)
    if affordable < FEWEST_CHANCES or called.count >= affordable * MULE_SHARE * 0.75:
        return None
    return Finding(
        Habit.MULES,
        (affordable * MULE_SHARE - called.count) * MULE_INCOME,
        called.loop,
        called.end,
        title="Orbital energy unspent",
        evidence=say(
            "By {called.until} your Orbitals had the energy for about {affordable} MULEs, and you "
            "called {called.count}. Scans leave no trace in a replay, so nearly half of the "
            "energy is allowed for them.",
            affordable=estimate("MULEs", affordable, called.end),
            called=called,
        ),
        instead=say("Call a MULE each time you queue SCVs and see 50 energy."),
        aim=Aim("mules"),
    )


def mule_share(game: ReviewedGame) -> float | None:
    affordable, called = _mules(game)
    return round(min(1, called.count / affordable), 2) if affordable else None


def _mules(game: ReviewedGame) -> tuple[int, Made]:
    """The MULEs that there was energy for, and those called, since the first Orbital finished."""
    end = min(game.cutoff, SAVING_FOR_SCANS)
    affordable, first = 0, end
    for hall in game.us.lives(Category.TOWNHALL):
        since = next((each.loop for each in hall.morphs if each.kind == "ORBITALCOMMAND"), None)
        if since is not None and since < end:
            until = min(end, hall.death.loop if hall.death else end)
            affordable += 1 + (until - since) // MULE_EVERY
            first = min(first, since)
    return affordable, game.us.made(("MULE",), first, end)
