"""Wins and losses, and how much can be read into them."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple, Self

from bot.review.summary import ReviewSummary
from protocol.game import Result
from protocol.win_rate import Interval, wilson

FEWEST_FOR_A_RATE = 5

Games = Sequence[ReviewSummary]


class Record(NamedTuple):
    """Ties and unknown results are neither."""

    won: int
    lost: int

    @classmethod
    def of(cls, games: Games) -> Self:
        results = [game.result for game in games]
        return cls(results.count(Result.VICTORY), results.count(Result.DEFEAT))

    def __str__(self) -> str:
        return f"{self.won}-{self.lost}"

    @property
    def decided(self) -> int:
        return self.won + self.lost

    @property
    def rate(self) -> float:
        return self.won / self.decided

    @property
    def likely(self) -> Interval:
        return wilson(self.won, self.decided)

    def change_to(self, later: Self) -> int:
        """1 or -1 if the rate surely rose or fell, by Newcombe's interval for a difference."""

        def is_above(high: Record, low: Record) -> bool:
            slack = (high.rate - high.likely[0]) ** 2 + (low.likely[1] - low.rate) ** 2
            return bool(high.rate - low.rate > slack**0.5)

        return is_above(later, self) - is_above(self, later)


def halves(games: Games) -> tuple[Record, Record] | None:
    """The earlier half of the decided games and the later, if each is enough for a rate."""
    decided = [game for game in games if game.result in (Result.VICTORY, Result.DEFEAT)]
    half = len(decided) // 2
    if half < FEWEST_FOR_A_RATE:
        return None
    return Record.of(decided[:half]), Record.of(decided[half:])


def grouped(games: Games, by: Callable[[ReviewSummary], Hashable]) -> list[Games]:
    """The largest group first, and of equal ones the latest. Games stay oldest first."""
    groups = defaultdict[Hashable, list[ReviewSummary]](list)
    for game in games:
        groups[by(game)].append(game)
    return sorted(groups.values(), key=lambda group: (len(group), group[-1].played), reverse=True)
