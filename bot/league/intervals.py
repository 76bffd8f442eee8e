"""95% intervals for quality, and for differences in it and in win rates."""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

from protocol.win_rate import Interval, Z

POWER = 0.8
DISAGREEMENT = 0.5  # The share of seeds that two even, unrelated arms split.
STRAY = 0.5  # From a middling score to an extreme one.
FEWEST_GAMES = 5  # With scores for each of two advisors, before either is called the better.


class GameScores(NamedTuple):
    """The scores from 0 to 1 that an advisor had in one game, weighted and added up."""

    total: float = 0
    weight: float = 0


def paired(differences: Sequence[int]) -> Interval:
    """Agresti and Min's, for differences of -1, 0 or 1. It is sound even when all of them are 0."""
    lead, split, pairs = sum(differences), sum(map(abs, differences)), len(differences) + 2
    margin = Z * sqrt(split + 1 - lead**2 / pairs) / pairs
    return max(-1, lead / pairs - margin), min(1, lead / pairs + margin)


def smallest_detectable(pairs: int) -> float:
    """The true difference in win rate that four leagues in five of this size would show."""
    return min(1, (Z + NormalDist().inv_cdf(POWER)) * sqrt(DISAGREEMENT / pairs))


def mean_of(games: Sequence[GameScores]) -> float | None:
    total, weight = _sum(games)
    return total / weight if weight else None


def scored(games: Sequence[GameScores]) -> int:
    return sum(game.weight > 0 for game in games)


def clustered(games: Sequence[GameScores]) -> Interval:
    """For the mean score. A game's answers rise and fall together, so games are the samples."""
    if (mean := mean_of(games)) is None or scored(games) < 2:
        return 0, 1
    margin = clustered_margin(games)
    return max(0, mean - margin), min(1, mean + margin)


def clustered_margin(games: Sequence[GameScores], *, stray: float = STRAY) -> float:
    """Of two scored games or more. `stray` is how far from the rest one more score might lie."""
    return _margin(_shifts(games), [games], risk=0.05, stray=stray)


def surely_above(
    ours: Sequence[GameScores], theirs: Sequence[GameScores], *, comparisons: int
) -> bool:
    """Both list the same games. The 5% risk of a false verdict is shared among `comparisons`."""
    if min(scored(ours), scored(theirs)) < FEWEST_GAMES:
        return False
    shifts = [a - b for a, b in zip(_shifts(ours), _shifts(theirs), strict=True)]
    lead = (mean_of(ours) or 0) - (mean_of(theirs) or 0)
    return lead > _margin(shifts, [ours, theirs], risk=0.05 / comparisons)


def _sum(games: Sequence[GameScores]) -> GameScores:
    return GameScores(sum(game.total for game in games), sum(game.weight for game in games))


def _shifts(games: Sequence[GameScores]) -> list[float]:
    """The jackknife: how far the mean moves when each game is left out."""
    total, weight = _sum(games)
    return [(total - game.total) / (weight - game.weight) - total / weight for game in games]


def _margin(
    shifts: Sequence[float],
    samples: Sequence[Sequence[GameScores]],
    risk: float,
    stray: float = STRAY,
) -> float:
    from scipy.special import stdtrit  # Slow to import, and not needed until the games are over.

    weights = [[game.weight for game in games] for games in samples]
    # Room for one more answer at an extreme, so that a few equal scores do not pass for certainty.
    variance = sum(shift**2 for shift in shifts) + sum((stray / sum(each)) ** 2 for each in weights)
    # Kish's effective number: games of unequal weight count as fewer.
    games = min(sum(each) ** 2 / sum(weight**2 for weight in each) for each in weights)
    return float(stdtrit(max(1, games - 1), 1 - risk / 2)) * sqrt(variance)
