"""How a game went against a build: in a sentence or two, and step by step."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from bot.builds.comparison import Attempt, StepResult, Timing, compare
from bot.builds.played import began
from protocol.builds import LONGEST_BUILD, Build
from protocol.facts import Began, Estimate, Sentence, Side, Started, say

IN_MINUTES_FROM_S = 150


class Comparison(Struct, frozen=True, kw_only=True):
    """As `--json` writes it."""

    author: str | None  # Of the build, if it came from a replay.
    summary: Sentence
    fell_behind: int | None  # An index into `steps`.
    attacked_loop: int | None  # Only if that was before the build's end.
    moved_from_workers: int | None  # If the build starts with other workers than the game did.
    steps: tuple[StepResult, ...]
    unread: tuple[str, ...]


def judge(build: Build, attempt: Attempt) -> Comparison:
    """Steps that were due after an attack are shown, but are not held against the player."""
    results = compare(build, attempt)
    planned = [each for each in results if each.timing is not Timing.EXTRA]
    attacked = attempt.attacked
    disturbed = (i for i, each in enumerate(planned) if attacked and (each.due or 0) > attacked)
    calm = planned[: next(disturbed, None)]
    behind = next((each for each in calm if each.is_behind), None)
    cut_short = calm != planned or planned[-1].timing is Timing.NOT_REACHED
    summary = _fell_behind(behind, attempt) + _at_last(calm, behind) if behind else None
    summary = summary or _kept_up(calm, cut_short=cut_short)
    if attacked and calm != planned:
        when = Estimate(Side.US, attacked, "attack", 0)
        summary += say("You were attacked at about {when.time}, before it was over.", when=when)
    elif cut_short:
        summary += _ended(attempt)
    moved_from = None if build.suits(attempt.starting_workers) else build.starting_workers
    if moved_from and behind:
        summary += say("The build's timings are adjusted for this game's starting workers.")
    return Comparison(
        author=build.author,
        summary=summary,
        fell_behind=next((i for i, each in enumerate(results) if each is behind), None),
        attacked_loop=attacked if calm != planned else None,
        moved_from_workers=moved_from,
        steps=results,
        unread=build.unread,
    )


def _fell_behind(result: StepResult, attempt: Attempt) -> Sentence:
    step, lead = result.step, "You first fell behind at {what}"
    if result.timing is Timing.LATE:
        return say(lead + ": {gap}.", what=result.step.called, gap=_gap(result))
    made = Counter(order.kind for order in attempt.orders if order.kind in step.kinds)
    end = Estimate(Side.US, attempt.end, "end", 0)
    it = "them all" if step.count > 1 else "it"
    return say(
        lead + "{due}: you had not started {it} by {end.time}.",
        Started(Side.US, -1, attempt.end, step.kinds, dict(made)),
        what=result.step.called,
        due=_due(result, ", due at "),
        it=it,
        end=end,
    )


def _at_last(calm: Sequence[StepResult], behind: StepResult) -> Sentence | None:
    timed = [each for each in calm if each.late_s is not None or each.late_supply is not None]
    if not timed or calm.index(timed[-1]) <= calm.index(behind):
        return None
    last = timed[-1]
    if last.timing is Timing.LATE:
        return say("By {what} you were {late} behind.", what=last.step.called, late=_amount(last))
    left_out = any(each.timing in (Timing.MISSED, Timing.PARTLY) for each in calm)
    but = ", with steps left out" if left_out else ""
    return say("You had caught up by {what}{but}.", _yours(last), what=last.step.called, but=but)


def _kept_up(calm: Sequence[StepResult], *, cut_short: bool) -> Sentence:
    done = [each for each in calm if each.timing is not Timing.NOT_REACHED]
    if not done:
        return say("No step of the build can be judged.")
    grounds = [_yours(each) for each in done]
    timed = any(each.timing is not Timing.DONE for each in done)
    did = "kept up with the build" if timed else "made every step of the build, which has no times,"
    how_far = f"as far as {done[-1].step.called}" if cut_short else "to its end"
    return say("You {did} {how_far}.", *grounds, did=did, how_far=how_far)


def _ended(attempt: Attempt) -> Sentence:
    end = Estimate(Side.US, attempt.end, "end", 0)
    if attempt.end == LONGEST_BUILD:
        return say("Steps after {end.time} are not judged.", end=end)
    return say("The game ended at about {end.time}, before the build did.", end=end)


def _gap(result: StepResult) -> Sentence:
    it = "it" if result.step.count == 1 else "the last" if result.is_spread else "them"
    if result.late_s is None:
        template = "you started {it} at {yours.supply} supply, {late} later than the build"
        return say(template, it=it, yours=_yours(result), late=_amount(result))
    return say(
        "you started {it} at {about}{yours.time}, {late} after {due}",
        it=it,
        about="about " if result.started[0].estimated else "",
        yours=_yours(result),
        late=_amount(result),
        due=_due(result, "the build's ") if result.step.loop else "its cue",
    )


def _amount(result: StepResult) -> Sentence:
    late, unit = (result.late_s, "s") if result.late_s else (result.late_supply, "supply")
    lead = ""
    if result.late_s and result.late_s >= IN_MINUTES_FROM_S:
        lead, late, unit = "about ", round(result.late_s / 60), "min"
    amount = Estimate(Side.US, result.started[0].loop, f"{unit} behind the build", late or 0)
    return say("{lead}{amount} {unit}", _yours(result), lead=lead, amount=amount, unit=unit)


def _due(result: StepResult, lead: str) -> Sentence:
    step = result.step
    planned = Estimate(Side.US, step.loop or 0, "the build's supply", step.supply or 0)
    if step.loop is not None:
        return say("{lead}{planned.time}", lead=lead, planned=planned)
    return say("{lead}{planned} supply" if step.supply else "", lead=lead, planned=planned)


def _yours(result: StepResult) -> Began:
    return began([result.order], Side.US)
