"""Build orders and comparisons as tables, in the words that the terminal and the page share."""

from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import median

from bot.builds.comparison import StepResult, Timing
from bot.builds.verdict import Comparison
from bot.pages.table import TextTable
from protocol.clock import loops, timestamp
from protocol.facts import Began
from protocol.wording import duration

ESTIMATE = "~"
BUILD_ORDER_NOTE = (
    f"The first six minutes. A time marked {ESTIMATE} is estimated from when the thing finished. "
    "Workers, and most repeats of units and supply, are left out."
)


def build_order_rows(steps: Iterable[Began]) -> list[tuple[str, str, str]]:
    return [
        (
            str(step.supply),
            _time(step.loop, estimated=step.estimated),
            f"{step.name} x{step.count}" if step.count > 1 else step.name,
        )
        for step in steps
    ]


def title(comparison: Comparison) -> str:
    return f"Against {comparison.author}'s build" if comparison.author else "Against the build"


def steps(comparison: Comparison) -> TextTable:
    tally = Counter(each.timing for each in comparison.steps)
    notes = [", ".join(f"{tally[timing]} {timing}" for timing in Timing if tally[timing]) + "."]
    if workers := comparison.moved_from_workers:
        notes.append(
            f"The build starts with {workers} workers and this game did not, so its supplies and "
            "times are moved to where this start has mined as much. That is an estimate."
        )
    rows = [
        (each.step.label, _planned(each), _played(each), outcome(each)) for each in comparison.steps
    ]
    return TextTable(title(comparison), " ".join(notes), ("step", "build", "you", "result"), rows)


def outcome(result: StepResult) -> str:
    if result.timing is Timing.PARTLY:
        return f"{len(result.started)} of {result.step.count}"
    if result.timing not in (Timing.EARLY, Timing.LATE):
        return result.timing
    if result.late_s is None:
        return f"{abs(result.late_supply or 0)} supply {result.timing}"
    return f"{duration(loops(abs(result.late_s)))} {result.timing}"


def over_games(comparisons: Sequence[Comparison]) -> TextTable:
    """They are of one build, though each has extras of its own."""
    planned = ([r for r in each.steps if r.timing is not Timing.EXTRA] for each in comparisons)
    slips = [
        each.steps[min(found)]
        for each in comparisons
        if (found := [i for i in (each.fell_behind, each.departed) if i is not None])
    ]
    rows = []
    for results in zip(*planned, strict=True):
        reached = [each for each in results if each.is_judged]
        kept = sum(not each.is_behind for each in reached)
        first = sum(any(each is slip for slip in slips) for each in results)
        label = results[-1].step.label
        rows.append((label, f"{kept} of {len(reached)}", _usual_gap(reached), str(first or "")))
    return TextTable(
        f"{title(comparisons[-1])}, in {len(comparisons)} games",
        "For each step: the games in which you were not behind, your median gap (+ is late), and "
        "how often it was where you first fell behind or left the build.",
        ("step", "kept up", "gap", "first slip"),
        rows,
    )


def _usual_gap(results: Sequence[StepResult]) -> str:
    if by_time := [each.late_s for each in results if each.late_s is not None]:
        return f"{round(median(by_time)):+} s"
    by_supply = [each.late_supply for each in results if each.late_supply is not None]
    return f"{round(median(by_supply)):+} supply" if by_supply else ""


def _planned(result: StepResult) -> str:
    step = result.step
    when = step.cue if step.loop is None else timestamp(step.loop)
    return f"{step.supply or ''} {when}".strip()


def _played(result: StepResult) -> str:
    if not result.started:
        return ""
    order = result.order
    return f"{order.supply} {_time(order.loop, estimated=order.estimated)}"


def _time(loop: int, *, estimated: bool) -> str:
    return f"{ESTIMATE if estimated else ''}{timestamp(loop)}"
