"""Many views of each real build: at different times, and scouted in different ways."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from actors.opponent.cascade import FEWEST_CLUES
from actors.opponent.features import features
from actors.opponent.observed_build import Clue, ObservedBuild, PhaseWindow
from bot.training.corpus import TrainingBuild
from bot.training.views import thinned, visited
from protocol.clock import loops
from protocol.moments import Phase

VIEWS = {Phase.OPENING: 48, Phase.MID_GAME: 20, Phase.LATE_GAME: 24}
EARLIEST = loops(20)
RAREST_KIND = 0.005  # Of builds. A model could only learn by heart what is rarer.


class Examples(NamedTuple):
    rows: NDArray[np.float32]
    builds: NDArray[np.int_]  # Which build each row is a view of.


def kinds_in(builds: Sequence[TrainingBuild], window: PhaseWindow) -> tuple[str, ...]:
    counts = Counter(kind for b in builds for kind in {clue.kind for clue in b.until(window.end)})
    return tuple(sorted(kind for kind in counts if counts[kind] >= RAREST_KIND * len(builds)))


def examples(
    builds: Sequence[TrainingBuild], window: PhaseWindow, kinds: Sequence[str]
) -> Examples:
    rows, owners = [], []
    for index, build in enumerate(builds):
        random = Random(build.seed)
        for _ in range(VIEWS[window.phase]):
            last = min(window.end, build.loops)
            now = PhaseWindow.ending(int(random.triangular(window.start + EARLIEST, last, last)))
            observed = ObservedBuild(build.race, _view(build.until(now.end), now.end, random))
            if observed.telling(now) >= FEWEST_CLUES[window.phase]:
                rows.append(features(observed, now, build.against, kinds))
                owners.append(index)
    return Examples(np.array(rows), np.array(owners, int))


def _view(clues: list[Clue], now: int, random: Random) -> list[Clue]:
    """Live play sees things late and reviews see everything, so the models must know both."""
    share = random.choices([None, 0.5, 1, random.random()], weights=[5, 10, 3, 2])[0]
    if share is None:
        return visited(clues, now, random)
    return thinned(clues, random.getrandbits(32), share)
