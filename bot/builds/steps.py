"""Steps, as they are put together from a text or from a replay."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from bot.builds.names import Meaning
from protocol.builds import GIVEN, BuildStep
from protocol.catalogue import UNITS, Category
from protocol.clock import loops

FIRST_SUPPLY_BY = loops(25)  # With 12 workers. With 8 it cannot be needed so soon.


class StepList:
    """Keeps count, so that each step knows which of its kind it is."""

    def __init__(self) -> None:
        self._steps: list[BuildStep] = []
        self._totals: Counter[str] = Counter()

    def __len__(self) -> int:
        return len(self._steps)

    def add(
        self,
        meaning: Meaning,
        count: int,
        ordinal: int | None = None,
        supply: int | None = None,
        loop: int | None = None,
        after: Meaning | None = None,
        bank: str = "",
    ) -> None:
        first = meaning.kinds[0]
        if first == "ZERGLING":
            count += count % 2
        elif first not in UNITS:
            count, ordinal = 1, None
        earlier = sum(self._totals[kind] for kind in meaning.kinds)
        unlisted = max(0, (ordinal or 0) - (first in GIVEN) - 1 - earlier)
        self._totals[first] += unlisted + count
        step = BuildStep(
            name=meaning.title,
            kinds=meaning.kinds,
            count=count,
            total=earlier + unlisted + count if first in UNITS else 1,
            supply=supply,
            loop=loop,
            cue=f"@100% {after.title}" if after else bank and f"@{bank}",
            after=self._latest(after) if after else None,
        )
        self._steps.append(step)

    def finished(self) -> tuple[BuildStep, ...]:
        """In the order of their times, if all have one: a build may be pasted in columns."""
        steps = self._steps
        if any(step.loop is None or step.after is not None for step in steps):
            return tuple(steps)
        ordered = sorted(steps, key=lambda step: step.loop or 0)
        if ordered == steps:
            return tuple(steps)
        again = StepList()
        for step in ordered:
            again.add(Meaning(step.name, step.kinds), step.count, None, step.supply, step.loop)
        return tuple(
            replace(new, cue=old.cue) for new, old in zip(again._steps, ordered, strict=True)
        )

    def _latest(self, meaning: Meaning) -> int | None:
        alike = (i for i, step in enumerate(self._steps) if set(step.kinds) & set(meaning.kinds))
        return max(alike, default=None)


def guess_starting_workers(steps: Sequence[BuildStep]) -> int | None:
    """From its first step, where only one start could have it."""
    first = steps[0]
    is_supply = first.kinds[0] in UNITS and UNITS[first.kinds[0]].category is Category.SUPPLY
    if first.supply is None or first.total > first.count:
        return None
    if first.loop is not None and first.loop <= FIRST_SUPPLY_BY and first.supply >= 12:
        return 12
    if first.supply < 12 or (is_supply and first.supply <= 13 and first.loop):
        return 8
    overlord_at_13 = first.kinds == ("OVERLORD",) and first.supply == 13
    return 12 if first.supply >= 14 or overlord_at_13 else None
