"""The win model as it is stored. `bot.reading.leads` says what each name stands for."""

from functools import cache
from typing import Literal

from msgspec import Struct, json

from actors.config.folder import PACKAGED

WIN_WEIGHTS = "winning.json"


class WinWeights(Struct, frozen=True):
    """What one unit of each lead adds to the log-odds of winning."""

    format: Literal[1]
    leads: dict[str, tuple[float, float, float]]  # Early, in the middle and late in a game.
    units: dict[str, float]


@cache
def packaged_win_weights() -> WinWeights:
    return json.decode((PACKAGED / "classifier" / WIN_WEIGHTS).read_bytes(), type=WinWeights)
