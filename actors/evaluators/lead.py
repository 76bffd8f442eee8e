"""Our lead, as far as it can be known under fog, and the rank of one change in it among others."""

from collections.abc import Sequence
from math import log

from actors.analysis.kinds import ARMY_KINDS
from actors.analysis.measures import value
from protocol.catalogue import PRODUCTS, UNITS, UPGRADES, Category
from protocol.snapshot import Snapshot

# Beside a mineral of army, as tuned on simulated games. Tech and static defence foretold
# nothing of the result, so they earn only what they go on to kill.
BASE, UPGRADE, PRODUCTION, BANK = 400, 1.3, 0.8, 0.3
KILLED = 0.6  # At 1, any fight would score better than waiting for a good one.
WORKFORCE, FIRST_WORKERS = 7000, 8  # The 20th worker is worth 250, and the 60th 100.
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
        + KILLED * state.score.killed
    )


def score(gain: float, usual: Sequence[float], trifle: float = 1e-9) -> float | None:
    """From 0 to 1, by its rank among the usual gains, or None if there are too few of those.

    A mean would be at the mercy of one rout. A gain within a `trifle` of another beats it in part.
    """
    if len(usual) < SMALLEST_BASELINE:
        return None
    beaten = sum(min(1, max(0, 0.5 + (gain - each) / (2 * trifle))) for each in usual)
    rank = (beaten + 0.5) / (len(usual) + 1)
    return rank**2 * (3 - 2 * rank)  # An S-curve, so that a small, steady edge shows sooner.
