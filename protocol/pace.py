"""Times in a game that starts with fewer workers, on the clock of one that starts with twelve.

The playbook and the tournament games are all timed from twelve. Two moments match when a player who
never stops making workers would be as rich at both: all that was gathered, plus the price of the
workers that were given. Nothing here is fitted to games with another start.
"""

from math import sqrt

from msgspec import Struct

from protocol.catalogue import UNITS
from protocol.clock import loops

USUAL_WORKERS = 12
MINED_A_MINUTE = 55  # By one worker, at a base that is not yet full.
_WORKER = UNITS["PROBE"]  # Each race's costs the same and takes as long.
_PAYBACK = loops(60 * _WORKER.minerals / MINED_A_MINUTE) / _WORKER.build_loops  # In build times.


class Pace(Struct, frozen=True):
    """Converts between a game's own loops and those of a 12-worker game.

    >>> from protocol.clock import timestamp
    >>> timestamp(Pace(8).actual(loops(180)))
    '3:38'
    """

    workers: int = USUAL_WORKERS  # At the start.

    @property
    def is_usual(self) -> bool:
        return self.workers == USUAL_WORKERS

    def usual(self, loop: int) -> int:
        """When a 12-worker game is as far on as this one is at `loop`."""
        return _matching(loop, self.workers, USUAL_WORKERS)

    def actual(self, loop: int) -> int:
        """When this game is as far on as a 12-worker one is at `loop`."""
        return _matching(loop, USUAL_WORKERS, self.workers)


USUAL_PACE = Pace()


def _matching(loop: int, workers: int, others: int) -> int:
    """Loop 0 stays 0 and no other becomes it, for it marks what a game began with."""
    if workers == others or loop <= 0:
        return loop
    # Workers grow in a straight line, so all that they gather goes by their number squared.
    now = workers + loop / _WORKER.build_loops
    wealth = now**2 - workers**2 + 2 * _PAYBACK * (workers - others)
    return max(1, round((sqrt(max(0, wealth) + others**2) - others) * _WORKER.build_loops))
