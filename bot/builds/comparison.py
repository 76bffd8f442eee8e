"""A game held against a build, step by step."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from bot.builds.played import SAME_ROW_WITHIN, is_repeated
from protocol.builds import LONGEST_BUILD, Build, BuildStep, Ordered
from protocol.catalogue import PRODUCTS, UNITS, Category, Patch
from protocol.clock import loops, seconds

ON_TIME_S = 10
ON_TIME_IF_MOVED_S = 20  # Where the times were worked out for another start.
ON_SUPPLY_SHARE = 0.08
MISSED_AFTER = loops(30)


class Timing(StrEnum):
    ON_TIME = "on time"
    EARLY = "early"
    LATE = "late"
    DONE = "done"  # The build does not say when.
    OUT_OF_ORDER = "out of order"  # Only where the build gives no time.
    PARTLY = "partly"
    MISSED = "missed"
    NOT_REACHED = "not reached"
    UNKNOWN = "unknown"  # It was due, and may have been under way when the game ended.
    EXTRA = "extra"


class Attempt(NamedTuple):
    """One game's try at a build."""

    orders: Sequence[Ordered]
    supplies: Sequence[tuple[int, float]]  # With the loop of each, to the end of the game.
    starting_workers: int
    patch: Patch
    attacked: int | None = None  # When a fight first came to the player's bases.
    shows_production: bool = True  # A replay tells of a unit or an upgrade only once it is done.

    @property
    def end(self) -> int:
        return min(LONGEST_BUILD, self.supplies[-1][0] if self.supplies else 0)


class StepResult(Struct, frozen=True, kw_only=True):
    step: BuildStep
    timing: Timing
    due: int | None = None  # The loop of its time, of its cue, or at which its supply was reached.
    started: tuple[Ordered, ...] = ()
    late_s: int | None = None  # Below zero if it was early.
    late_supply: int | None = None  # Only where the build gives no time.
    overtaken_by: int | None = None  # The index in the build of a later step that came first.

    @property
    def is_spread(self) -> bool:
        """Structures that share a step go down together, or else the last of them is judged."""
        took = self.started[-1].loop - self.started[0].loop
        return took > SAME_ROW_WITHIN and not is_repeated(self.step.kinds[0])

    @property
    def order(self) -> Ordered:
        """The one that is judged."""
        return self.started[-1 if self.is_spread else 0]

    @property
    def is_behind(self) -> bool:
        return self.timing is Timing.LATE or self.is_departure

    @property
    def is_departure(self) -> bool:
        return self.timing in (Timing.PARTLY, Timing.MISSED) or self.overtaken_by is not None

    @property
    def is_judged(self) -> bool:
        return self.timing not in (Timing.NOT_REACHED, Timing.UNKNOWN)


def compare(build: Build, attempt: Attempt) -> tuple[StepResult, ...]:
    """The build's steps in its order, with the player's extras among them."""
    leeway_s = ON_TIME_S if build.suits(attempt.starting_workers) else ON_TIME_IF_MOVED_S
    results: list[StepResult] = []
    for step in build.starting_with(attempt.starting_workers).steps:
        results.append(_result(step, results, attempt, leeway_s))
    _mark_swaps(results)
    for extra in list(_extras(results, attempt.orders)):
        later = (i for i, each in enumerate(results) if _when(each) > _when(extra))
        results.insert(next(later, len(results)), extra)
    return tuple(results)


def _result(
    step: BuildStep, earlier: Sequence[StepResult], attempt: Attempt, leeway_s: int
) -> StepResult:
    started = tuple(step.among(attempt.orders))
    time = step.loop if step.loop is not None else _cued(step, earlier, attempt.patch)
    due = time if time is not None else _reached(step.supply, attempt)
    if len(started) < step.count:
        is_untimed = time is None and step.supply is None
        turn = _turn(earlier) if is_untimed else due
        if turn is None or turn + MISSED_AFTER > attempt.end:
            timing = Timing.NOT_REACHED
        elif turn + MISSED_AFTER + _unseen_for(step, attempt) > attempt.supplies[-1][0]:
            timing = Timing.UNKNOWN
        else:
            timing = Timing.PARTLY if started else Timing.MISSED
        return StepResult(step=step, timing=timing, due=due, started=started)
    result = StepResult(step=step, timing=Timing.DONE, due=due, started=started)
    order = result.order
    if time is not None:
        late_s = round(seconds(order.loop - time))
        return replace(result, timing=_timing(late_s, leeway_s), late_s=late_s)
    if step.supply is not None:
        late, leeway = order.supply - step.supply, max(1, ON_SUPPLY_SHARE * step.supply)
        return replace(
            result, timing=_timing(late, leeway * leeway_s / ON_TIME_S), late_supply=late
        )
    return result


def _mark_swaps(results: list[StepResult]) -> None:
    """Supply alone cannot tell Hatchery first from Pool first: a Drone is used up by either."""
    placed = {
        index: each
        for index, each in enumerate(results)
        if each.timing in (Timing.ON_TIME, Timing.EARLY, Timing.LATE, Timing.DONE)
        and each.late_s is None
        and not (each.order.estimated or is_repeated(each.order.kind))
    }
    for index, each in placed.items():
        sooner = [
            (other.order.loop, later)
            for later, other in placed.items()
            if later > index
            and other.order.loop < each.order.loop - SAME_ROW_WITHIN
            and (each.step.supply is None or other.step.supply != each.step.supply)
        ]
        if sooner and each.timing is not Timing.LATE:
            _, first = min(sooner)
            results[index] = replace(each, timing=Timing.OUT_OF_ORDER, overtaken_by=first)
            if results[first].timing in (Timing.ON_TIME, Timing.DONE):
                results[first] = replace(results[first], timing=Timing.OUT_OF_ORDER)


def _timing(late: float, leeway: float) -> Timing:
    return Timing.LATE if late > leeway else Timing.EARLY if late < -leeway else Timing.ON_TIME


def _cued(step: BuildStep, earlier: Sequence[StepResult], patch: Patch) -> int | None:
    """When the player's own Barracks finished, for a step "@100% Barracks"."""
    if step.after is None or not (started := earlier[step.after].started):
        return None
    return started[0].loop + patch.product(started[0].kind).build_loops


def _reached(supply: int | None, attempt: Attempt) -> int | None:
    return next((loop for loop, used in attempt.supplies if supply and used >= supply), None)


def _turn(earlier: Sequence[StepResult]) -> int | None:
    """A step with no time of its own follows the one before."""
    if earlier and not earlier[-1].is_judged:
        return None
    return max(map(_when, earlier), default=0)


def _unseen_for(step: BuildStep, attempt: Attempt) -> int:
    product = attempt.patch.product(step.kinds[0])
    unit = UNITS.get(product.name)
    shows_at_once = attempt.shows_production or (unit and unit.is_structure and not unit.morph)
    return 0 if shows_at_once else product.build_loops


def _when(result: StepResult) -> int:
    return result.due if result.due is not None else result.started[0].loop if result.started else 0


def _extras(results: Sequence[StepResult], orders: Sequence[Ordered]) -> Iterator[StepResult]:
    """What was started while the build ran and is not in it. More of its units is no departure."""
    end = max(map(_when, results), default=0)
    planned = {
        id(order)
        for each in results
        for order in [order for order in orders if order.kind in each.step.kinds][: each.step.total]
    }
    named = {kind for each in results for kind in each.step.kinds}
    for order in orders:
        if order.loop > end or id(order) in planned:
            continue
        if is_repeated(order.kind):
            if order.kind in named or UNITS[order.kind].category is Category.SUPPLY:
                continue
            named.add(order.kind)
        step = BuildStep(name=PRODUCTS[order.kind].title, kinds=(order.kind,))
        yield StepResult(step=step, timing=Timing.EXTRA, started=(order,))
