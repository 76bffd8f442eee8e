"""What tournament players have at each time, from `scripts/derive_percentiles.py`."""

from functools import cache
from importlib.resources import files
from itertools import pairwise
from statistics import mean
from typing import Literal, NamedTuple

from msgspec import Struct, json

from protocol.clock import loops, timestamp
from protocol.pace import USUAL_WORKERS, Pace

STEP_LOOPS = 960
MEASURES = ("workers", "income", "bank", "army")
PERCENTILES = (10, 25, 50, 75, 90)
EXAMPLE = loops(5 * 60)


class Band(NamedTuple):
    p10: float
    p25: float
    p50: float
    p75: float
    p90: float

    def percentile(self, value: float) -> str:
        """To the nearest five, as the table is no finer."""
        if not self.p10 <= value <= self.p90:
            return "<p10" if value < self.p10 else ">p90"
        ranks = [
            first + (last - first) * ((value - low) / (high - low) if high > low else 0.5)
            for (first, low), (last, high) in pairwise(zip(PERCENTILES, self, strict=True))
            if low <= value <= high
        ]
        return f"p{5 * round(mean(ranks) / 5)}"


class Matchup(Struct, frozen=True):
    players: int
    bands: dict[str, list[Band]]  # By measure, then one each `STEP_LOOPS` while enough games last.


class Peers(NamedTuple):
    """The tournament players of a match-up, at the pace of the game that is held against them."""

    name: str
    matchup: Matchup
    pace: Pace

    def __str__(self) -> str:
        return f"{self.matchup.players} {self.name} tournament players of 2019-2020"

    def band(self, measure: str, loop: int) -> Band | None:
        step, past = divmod(self.pace.usual(loop), STEP_LOOPS)
        bands = self.matchup.bands[measure]
        if step + 1 >= len(bands):
            return None
        pairs = zip(bands[step], bands[step + 1], strict=True)
        return Band(*(low + (high - low) * past / STEP_LOOPS for low, high in pairs))


class Percentiles(Struct, frozen=True):
    format: Literal[1]
    matchups: dict[str, Matchup]


def peers(matchup: str, starting_workers: int) -> Peers | None:
    found = _table().matchups.get(matchup)
    return Peers(matchup, found, Pace(starting_workers)) if found else None


def pace_note(starting_workers: int) -> str:
    """What a review owes its reader where the game's clock is not the tournaments'."""
    pace = Pace(starting_workers)
    if pace.is_usual:
        return ""
    return (
        f"This game starts with {starting_workers} workers, and the tournament games with "
        f"{USUAL_WORKERS}. Benchmarks and the names of builds allow for that by resources "
        f"gathered, so your {timestamp(pace.actual(EXAMPLE))} is their {timestamp(EXAMPLE)}. "
        "No tournament game with this start is in the data, so take them as rough."
    )


@cache
def _table() -> Percentiles:
    return json.decode(
        files(__package__).joinpath("tournament.json").read_bytes(), type=Percentiles
    )
