"""Our lead, as far as it can be known under fog, and the rank of one change in it among others."""

from collections.abc import Sequence
from math import log

from actors.analysis.kinds import ARMY_KINDS
from actors.analysis.measures import value
from protocol.catalogue import PRODUCTS, UNITS, UPGRADES, Category
from protocol.snapshot import Snapshot

# Beside a mineral of army, roughly as they foretold the result of simulated games. Tech and static
# defence foretold nothing, so they earn only what they go on to kill.
BASE, UPGRADE, PRODUCTION, BANK = 400, 1.3, 0.5, 0.3
WORKFORCE, FIRST_WORKERS = 5400, 8  # The 20th worker is worth 190, and the 60th 80.
SMALLEST_BASELINE = 3  # Fewer gains than this cannot show what is usual.


def lead(state: Snapshot) -> float:
    """What we have that wins games, and what we have killed. Money that is wasted is missed."""
    ordered = state.ordered
    coming = sum(UNITS[name].value * ordered[name] for name in ordered if name in ARMY_KINDS)
    research = (PRODUCTS[name] for name in (*state.upgrades, *ordered) if name in UPGRADES)
    return (
        value(state.ours(Category.ARMY))
        + coming
        + WORKFORCE * log(1 + state.workers / FIRST_WORKERS)
        + BASE * len(state.ours(Category.TOWNHALL))
        + UPGRADE * sum(each.minerals + each.gas for each in research)
        + PRODUCTION * value(state.ours(Category.PRODUCTION))
        + BANK * (state.minerals + state.gas)
        + state.score.killed
    )


def score(gain: float, usual: Sequence[float]) -> float | None:
    """From 0 to 1, by its rank among the usual gains, or None if there are too few of those.

    A mean would be at the mercy of one rout.
    """
    if len(usual) < SMALLEST_BASELINE:
        return None
    beaten = sum(1 if each < gain else 0.5 if each == gain else 0 for each in usual)
    rank = (beaten + 0.5) / (len(usual) + 1)
    return rank**2 * (3 - 2 * rank)  # An S-curve, so that a small, steady edge shows sooner.
