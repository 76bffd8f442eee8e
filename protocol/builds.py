"""A build to copy, and the orders of a game that are held against it."""

from collections import Counter
from collections.abc import Iterable
from math import sqrt
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from protocol.catalogue import UNITS, Race
from protocol.clock import loops
from protocol.message import GameMessage
from protocol.wording import plural

LONGEST_BUILD = loops(12 * 60)  # Later orders are not kept, so later steps are not judged.
WORKER_LOOPS = loops(12)
GIVEN = ("NEXUS", "COMMANDCENTER", "HATCHERY")  # So the third of these is the second to be built.
NTH = ("second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")


class Ordered(Struct, frozen=True, gc=False, array_like=True):
    """One thing that a player started, with the supply that they had just before."""

    loop: int
    kind: str
    supply: int
    estimated: bool = False


class BuildStep(Struct, frozen=True, kw_only=True):
    """It is done once the player has started `total` of `kinds`, since the game began."""

    name: str
    kinds: tuple[str, ...]  # More than one where the build leaves it open: "Reactor", "+1".
    count: int = 1
    total: int = 1
    supply: int | None = None
    loop: int | None = None
    cue: str = ""  # As in "@100 gas".
    after: int | None = None  # The index of the step whose finish is the cue.

    @property
    def label(self) -> str:
        return f"{self.name} x{self.count}" if self.count > 1 else self.name

    @property
    def called(self) -> str:
        """As in "Stimpack", "the Factory", "the second Pylon" or "the Zerglings"."""
        if (unit := UNITS.get(self.kinds[0])) is None:
            return self.name
        if self.count > 1:
            which = "later " if self.total > self.count else ""
            return f"the {which}{plural(replace(unit, title=self.name))}"
        nth = self.total + (unit.name in GIVEN)
        which = "" if nth == 1 else f"{NTH[nth - 2]} " if nth - 2 < len(NTH) else "next "
        return f"the {which}{self.name}"

    def among(self, orders: Iterable[Ordered]) -> list[Ordered]:
        """The orders that carried it out."""
        alike = [order for order in orders if order.kind in self.kinds]
        return alike[self.total - self.count : self.total]


class Build(Struct, frozen=True, kw_only=True):
    race: Race
    steps: tuple[BuildStep, ...]
    starting_workers: int | None = None  # None if the text does not show it.
    author: str | None = None  # The player, if it comes from a replay.
    unread: tuple[str, ...] = ()  # What was wrong with each line that was not understood.

    def suits(self, workers: int) -> bool:
        return self.starting_workers in (None, workers)

    def starting_with(self, workers: int) -> Self:
        """With each step moved to where a start with `workers` has mined as much.

        Income follows workers, and one more comes each 12 s. So what has been mined is in
        proportion to the square of the workers, less the square of those at the start.
        """
        written = self.starting_workers
        if written is None or written == workers:
            return self

        def as_rich(count: float) -> float:
            return sqrt(max(written, count) ** 2 - written**2 + workers**2)

        def moved(loop: int) -> int:
            return round((as_rich(written + loop / WORKER_LOOPS) - workers) * WORKER_LOOPS)

        steps = tuple(
            replace(
                step,
                supply=step.supply and round(as_rich(step.supply)),
                loop=step.loop and moved(step.loop),
            )
            for step in self.steps
        )
        return replace(self, steps=steps, starting_workers=workers)


def beyond_the_start(counts: Counter[str]) -> Counter[str]:
    """Without the town hall and the Overlord that a player is given."""
    return counts - Counter((*GIVEN, "OVERLORD"))


class BuildEnded(GameMessage, frozen=True):
    """The coach calls no more steps, and gives its usual advice from here."""

    loop: int
    text: str
