"""How long a bot takes over each step."""

from array import array
from math import ceil

from sc2sim.report import StepTimes


class StepClock:
    def __init__(self) -> None:
        self._loop = 0
        self._spent_ms = 0.0  # On the step that is under way.
        self._start_ms: float | None = None
        self._steps = array("f")
        self._worst = (0.0, 0)
        self._told = 0

    def waited(self, seconds: float, loop: int) -> None:
        """For one request, from a bot that had last been answered at this loop."""
        if loop != self._loop:
            self._end_step()
            self._loop = loop
        self._spent_ms += 1000 * seconds

    def take_new(self) -> list[float]:
        """The steps since the last call, in milliseconds."""
        new, self._told = self._steps[self._told :], len(self._steps)
        return [round(each, 1) for each in new]

    def times(self) -> StepTimes | None:
        """Of whole steps only."""
        if self._start_ms is None or not self._steps:
            return None
        ordered, count = sorted(self._steps), len(self._steps)
        return StepTimes(
            start_ms=round(self._start_ms, 1),
            count=count,
            median_ms=round(ordered[count // 2], 2),
            p99_ms=round(ordered[ceil(0.99 * count) - 1], 2),
            worst_ms=round(ordered[-1], 2),
            worst_loop=self._worst[1],
        )

    def _end_step(self) -> None:
        spent, self._spent_ms = self._spent_ms, 0.0
        if self._start_ms is None:
            self._start_ms = spent
        else:
            self._steps.append(spent)
            self._worst = max(self._worst, (spent, self._loop))
