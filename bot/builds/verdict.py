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
    fell_behind: int | None  # The index into `steps` of the first that was late.
    departed: int | None  # And of the first that was left out, or taken out of order.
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
    behind = next((each for each in calm if each.timing is Timing.LATE), None)
    departure = next((each for each in calm if each.is_departure), None)
    cut_short = calm != planned or not planned[-1].is_judged
    if behind:
        summary = say(
            "You first fell behind at {what}: {gap}.", what=behind.step.called, gap=_gap(behind)
        )
        summary += _at_last(calm, behind)
    else:
        summary = _kept_up(calm, cut_short=cut_short)
    if departure:
        left = _departed(departure, planned, attempt)
        is_later = behind and calm.index(behind) < calm.index(departure)
        summary = summary + left if is_later else left + summary
    if attacked and calm != planned:
        when = Estimate(Side.US, attacked, "attack", 0)
        summary += say("You were attacked at about {when.time}, before it was over.", when=when)
    elif planned[-1].timing is Timing.NOT_REACHED:
        summary += _ended(attempt)
    if unknown := next((each for each in calm if each.timing is Timing.UNKNOWN), None):
        summary += say(
            "You may have started {what}: a replay shows no research or unit that was unfinished "
            "when the game ended.",
            what=unknown.step.called,
        )
    moved_from = None if build.suits(attempt.starting_workers) else build.starting_workers
    if moved_from and behind:
        summary += say("The build's timings are adjusted for this game's starting workers.")
    return Comparison(
        author=build.author,
        summary=summary,
        fell_behind=next((i for i, each in enumerate(results) if each is behind), None),
        departed=next((i for i, each in enumerate(results) if each is departure), None),
        attacked_loop=attacked if calm != planned else None,
        moved_from_workers=moved_from,
        steps=results,
        unread=build.unread,
    )


def _departed(result: StepResult, planned: Sequence[StepResult], attempt: Attempt) -> Sentence:
    step, lead = result.step, "You left the build at {what}"
    if result.overtaken_by is not None:
        other = planned[result.overtaken_by]
        return say(
            lead + ": you started it at {yours.time}, after {other} at {first.time}.",
            what=step.called,
            yours=_yours(result),
            other=other.step.called,
            first=_yours(other),
        )
    made = Counter(order.kind for order in attempt.orders if order.kind in step.kinds)
    how = "did not make in full" if result.started else "skipped"
    return say(
        lead + "{due}, which you {how}.",
        Started(Side.US, -1, attempt.end, step.kinds, dict(made)),
        what=result.step.called,
        due=_due(result, ", due at "),
        how=how,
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
    done = [each for each in calm if each.timing in (Timing.ON_TIME, Timing.EARLY, Timing.DONE)]
    departed = any(each.is_departure for each in calm)
    if not done:
        return Sentence() if departed else say("No step of the build can be judged.")
    grounds = [_yours(each) for each in done]
    timed = any(each.late_s is not None or each.late_supply is not None for each in done)
    how_far = f"as far as {done[-1].step.called}" if cut_short or departed else "to its end"
    if departed:
        return say("Otherwise you kept up {far}.", *grounds, far=how_far) if timed else Sentence()
    did = "kept up with the build" if timed else "made every step of the build, which has no times,"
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
