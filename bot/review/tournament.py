"""What tournament players have at each time, from `scripts/derive_percentiles.py`."""

from functools import cache
from importlib.resources import files
from itertools import pairwise
from statistics import mean
from typing import Literal, NamedTuple

from msgspec import Struct, json

STARTING_WORKERS = 12  # The games' clock times say nothing of a game with any other start.
STEP_LOOPS = 960
MEASURES = ("workers", "income", "bank", "army")
PERCENTILES = (10, 25, 50, 75, 90)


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

    def band(self, measure: str, loop: int) -> Band | None:
        step, past = divmod(loop, STEP_LOOPS)
        bands = self.bands[measure]
        if step + 1 >= len(bands):
            return None
        pairs = zip(bands[step], bands[step + 1], strict=True)
        return Band(*(low + (high - low) * past / STEP_LOOPS for low, high in pairs))


class Percentiles(Struct, frozen=True):
    format: Literal[1]
    matchups: dict[str, Matchup]


def peers(matchup: str, starting_workers: int) -> Matchup | None:
    return _table().matchups.get(matchup) if starting_workers == STARTING_WORKERS else None


@cache
def _table() -> Percentiles:
    return json.decode(
        files(__package__).joinpath("tournament.json").read_bytes(), type=Percentiles
    )
