"""Each archetype's statistics in the training games: frequency, timings and what follows."""

from collections import Counter
from typing import NamedTuple

from msgspec import Struct

from protocol.catalogue import Race

UNMEASURED = 0.75  # A new tell is taken on trust, until `warroom train` has measured it.
PRIOR_GAMES = 2


class Timing(NamedTuple):
    """The median loop by which there were this many of a kind."""

    loop: int
    kind: str
    number: int


class WinTally(NamedTuple):
    right: int = 0
    fired: int = 0

    def shrunk_to(self, prior: float) -> float:
        return (self.right + PRIOR_GAMES * prior) / (self.fired + PRIOR_GAMES)


class ArchetypeFigures(Struct, frozen=True):
    """Whatever is keyed by race is keyed by the race that it was played against."""

    games: dict[Race, int] = {}
    share: float = 0  # Of its race's games that reached its phase.
    timings: tuple[Timing, ...] = ()
    followed_by: dict[Race, dict[str, int]] = {}
    tells: dict[str, dict[Race, WinTally]] = {}

    def tally(self, tell: str) -> WinTally:
        return WinTally(*map(sum, zip(*self.tells.get(tell, {}).values(), strict=True)))

    def confidence(self, tell: str, against: Race) -> float:
        """How often the tell was right. A match-up with few games leans on the other two."""
        here, total = self.tells.get(tell, {}).get(against, WinTally()), self.tally(tell)
        elsewhere = WinTally(total.right - here.right, total.fired - here.fired)
        return here.shrunk_to(elsewhere.shrunk_to(UNMEASURED))

    def transitions(self, against: Race | None = None) -> dict[str, float]:
        """The odds of each next archetype, likeliest first."""
        counts: Counter[str] = Counter()
        for race, following in self.followed_by.items():
            if against in (race, None):
                counts.update(following)
        return {name: number / counts.total() for name, number in counts.most_common()}
