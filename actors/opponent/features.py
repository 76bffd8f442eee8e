"""The classifier's input, from an `ObservedBuild`. Training and live play share it."""

from bisect import bisect_right
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from actors.opponent.observed_build import ARMY_VALUES, PHASE_LOOPS, ObservedBuild, PhaseWindow
from protocol.catalogue import Race
from protocol.clock import loops
from protocol.moments import Phase

RACES = (Race.PROTOSS, Race.TERRAN, Race.ZERG)
# Seconds into the window. Openings part ways within seconds, and later phases within minutes.
_EARLY = (35, 60, 90, 110, 130, 150, 170, 190, 210, 240, 290, 360)
_LATER = (90, 210, 360)
CHECKPOINTS = {
    phase: tuple(map(loops, _EARLY if phase is Phase.OPENING else _LATER)) for phase in Phase
}


def features(
    observed: ObservedBuild, window: PhaseWindow, against: Race, kinds: Sequence[str]
) -> NDArray[np.float32]:
    """For each kind: how many came before the window, and how many by each checkpoint in it.

    Then each fighting unit's share of the new army, the time, and the match-up.
    """
    marks = [min(window.start + offset, window.end) for offset in CHECKPOINTS[window.phase]]
    counts = np.zeros((len(kinds), 1 + len(marks)), np.float32)
    for row, kind in enumerate(kinds):
        if known := observed.loops.get(kind):
            before = bisect_right(known, window.start)
            counts[row] = [before, *(bisect_right(known, mark) - before for mark in marks)]
    army = observed.army(window)
    total = sum(army.values()) or 1
    rest = [
        *(3 * army.get(kind, 0) / total for kind in kinds if kind in ARMY_VALUES),
        *(mark < window.end for mark in marks),
        3 * (window.end - window.start) / PHASE_LOOPS,
        *(2 * (race is against) for race in RACES),
    ]
    return np.concatenate([np.log1p(counts.ravel()), rest], dtype=np.float32)
