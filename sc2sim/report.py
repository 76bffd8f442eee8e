"""A game's closing report: how it ended, and where each bot or the simulator fell short."""

import sys
from collections import Counter
from collections.abc import Iterator
from enum import StrEnum

from msgspec import Struct

from protocol.catalogue import Race
from protocol.clock import timestamp
from protocol.game import Result
from protocol.geometry import Point
from protocol.wording import printable

__all__ = [
    "Crash",
    "Departure",
    "RefusalGroup",
    "RefusedOrder",
    "RunReport",
    "SideReport",
    "StepTimes",
    "say",
]

REFUSALS_SHOWN = 6


class Departure(StrEnum):
    """How a bot came to leave a game that was not over."""

    LEFT = "left the game"
    VANISHED = "lost its connection"
    CRASHED = "crashed"
    HUNG = "hung"
    STOPPED = "was stopped"
    MALFORMED = "sent a malformed request"
    FAULT = "was cut off by a fault in the simulator"


class RefusedOrder(Struct, frozen=True):
    """`tag` and `place` are the unit's. `target` is where it was sent, or its target stood."""

    loop: int
    tag: int | None
    place: Point | None
    target: Point | None

    def __str__(self) -> str:
        parts = [timestamp(self.loop), f"unit {self.tag}" if self.tag else ""]
        for word, point in (("at", self.place), ("aimed at", self.target)):
            parts.append(f"{word} ({point.x:g}, {point.y:g})" if point else "")
        return " ".join(filter(None, parts))


class RefusalGroup(Struct):
    """One ability, refused to one kind of unit for one reason, in the API's words."""

    ability: str
    kind: str | None  # None if the bot has no such unit.
    reason: str
    count: int = 0
    examples: list[RefusedOrder] = []  # The first, the last, and some spread evenly between.

    def __str__(self) -> str:
        first, last = self.examples[0], self.examples[-1]
        what = f"{self.ability} by {self.kind}" if self.kind else self.ability
        when = f"first {first}; last {last}" if self.count > 1 else str(first)
        return f"{what}: {self.reason} x{self.count:,} ({when})"


class StepTimes(Struct, frozen=True, kw_only=True):
    """The wall time for which the simulator waited for a bot. Loop 0, with `on_start`, is apart."""

    start_ms: float
    count: int
    median_ms: float
    p99_ms: float
    worst_ms: float
    worst_loop: int

    def __str__(self) -> str:
        return (
            f"median {self.median_ms:,.1f} ms, p99 {self.p99_ms:,.1f} ms, "
            f"worst {self.worst_ms:,.1f} ms at {timestamp(self.worst_loop)} "
            f"({self.count:,} steps, after {self.start_ms:,.0f} ms to start)"
        )


class Crash(Struct, frozen=True):
    """Or a hang, for which `traceback` says where the bot stood. Failing one, it is its output."""

    cause: str
    traceback: str = ""
    loop: int = 0

    def lines(self) -> Iterator[str]:
        yield f"at {timestamp(self.loop)}: {self.cause}"
        yield from (f"  {line}" for line in self.traceback.splitlines())


class SideReport(Struct, frozen=True, kw_only=True):
    player: int
    name: str  # As a bot joined, or such as "built-in hard rush".
    race: Race = Race.UNKNOWN
    bot: bool = True
    result: Result
    departure: Departure | None = None
    crash: Crash | None = None  # One after the end of the game leaves its result alone.
    steps: StepTimes | None = None
    unmodelled: dict[str, int] = {}  # What the game would have done, and the simulator cannot.
    withheld: dict[str, tuple[str, ...]] = {}  # By kind owned: abilities that it lacks here.
    refusals: tuple[RefusalGroup, ...] = ()  # What broke the rules, commonest first.

    @property
    def outcome(self) -> str:
        return self.departure or self.result

    @property
    def refused(self) -> Counter[str]:
        """As "ABILITY: Reason"."""
        counts = Counter[str]()
        for group in self.refusals:
            counts[f"{group.ability}: {group.reason}"] += group.count
        return counts

    def lines(self) -> Iterator[str]:
        race = "" if self.race is Race.UNKNOWN else self.race
        title = ", ".join(filter(None, (self.name, race) if self.bot else (race, self.name)))
        yield f"Player {self.player} ({title}): {self.outcome}"
        if self.crash:
            yield from (f"  {line}" for line in self.crash.lines())
        if self.steps:
            yield f"  step times: {self.steps}"
        for what, count in Counter(self.unmodelled).most_common():
            yield f"  not modelled: {what} x{count}"
        for kind, abilities in self.withheld.items():
            yield f"  withheld from {kind}: {', '.join(abilities)}"
        for group in self.refusals[:REFUSALS_SHOWN]:
            yield f"  refused: {group}"
        if others := sum(group.count for group in self.refusals[REFUSALS_SHOWN:]):
            yield f"  refused: other orders x{others:,}"


class RunReport(Struct, frozen=True, kw_only=True, tag=True):
    game: str = ""  # Its id, as in its log. Empty if a bot failed before the game began.
    map: str
    seed: int
    patch: str = ""
    loops: int
    sides: tuple[SideReport, ...]
    log: str | None = None  # The file for `warroom watch`, if one was written.

    def __str__(self) -> str:
        time = timestamp(self.loops)
        lines = [f"The simulated game on {self.map} (seed {self.seed}) ended at {time}."]
        lines += [line for side in self.sides for line in side.lines()]
        if any(side.withheld for side in self.sides):
            lines.append("What is withheld is in the game, but was never offered to the bot here.")
        elif self.game and not any(side.unmodelled for side in self.sides):
            lines.append("Everything that was asked for is modelled.")
        return "\n".join(lines)


def say(news: object) -> None:
    """Print a note or a report to standard error, marked off from a bot's own output.

    Example::

        say("The map Highlands stands in for AcropolisLE.")
    """
    for line in str(news).split("\n"):
        print(f"sc2sim: {printable(line)}", file=sys.stderr, flush=True)
