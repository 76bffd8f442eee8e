"""The closing report: how a game ended, and which orders were refused or not modelled."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum

from protocol.clock import timestamp

REFUSALS_SHOWN = 8


class Departure(StrEnum):
    """How a bot came to leave a game that was not over."""

    LEFT = "left the game"
    VANISHED = "lost its connection"
    MALFORMED = "sent a malformed request"
    FAULT = "was cut off by a fault in the simulator"


@dataclass(frozen=True, kw_only=True)
class SideReport:
    player: int
    title: str
    outcome: str
    unmodelled: Counter[str]  # What the game would have done, and the simulator cannot.
    refused: Counter[str]  # What broke the rules, as it would have in the game.

    def lines(self) -> Iterator[str]:
        yield f"Player {self.player} ({self.title}): {self.outcome}"
        for what, count in self.unmodelled.most_common():
            yield f"  not modelled: {what} x{count}"
        commonest = self.refused.most_common(REFUSALS_SHOWN)
        for what, count in commonest:
            yield f"  refused: {what} x{count}"
        if others := self.refused.total() - sum(count for _, count in commonest):
            yield f"  refused: other orders x{others}"


@dataclass(frozen=True, kw_only=True)
class RunReport:
    map: str
    seed: int
    loops: int
    sides: tuple[SideReport, ...]

    def __str__(self) -> str:
        time = timestamp(self.loops)
        lines = [f"The simulated game on {self.map} (seed {self.seed}) ended at {time}."]
        lines += [line for side in self.sides for line in side.lines()]
        if not any(side.unmodelled for side in self.sides):
            lines.append("Everything that was asked for is modelled.")
        return "\n".join(lines)


Tell = Callable[[str | RunReport], None]
