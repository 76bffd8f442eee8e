"""A drill's summary as tables of text, for the terminal and the page alike."""

from collections.abc import Iterator

from bot.drill.summary import MOST, SITUATIONS, AdvisorGain, ArmGain, DrillSummary, Gain, in_order
from bot.league.bots.summary import quoted
from bot.league.call_log import OUT_OF_MONEY
from bot.league.tables import dollars, playing
from bot.pages.table import TextTable
from protocol.win_rate import Interval
from protocol.wording import counted

GAIN = ("positions", "gain", "95% interval")
SITUATION_NOTES = {
    "race": "The one that we played.",
    "phase": "",
    "standing": "Behind is under a 35% chance of winning, and ahead is over 65%.",
    "temper": "How the opponent seemed to be playing.",
}


def title(summary: DrillSummary) -> str:
    return (
        f"{counted(summary.arms[0].positions, 'position')} from "
        f"{counted(summary.games, 'simulated game')}{playing(summary.races)} "
        f"against {summary.difficulty} opponents"
    )


def overall(summary: DrillSummary) -> Iterator[TextTable]:
    note = (
        "Gain is in points of win chance for following one answer, against no advice. "
        "Latency is the median."
    )
    rows = [_workload(name, advisor) for name, advisor in _advisors(summary)]
    yield TextTable("Advisors", note, ("advisor", *GAIN, "latency", "cost"), rows)
    rows = [
        [_named(summary, arm, f"{each.name} - {each.against}"), *_figures(each), _verdict(each)]
        for arm in summary.arms
        for each in arm.rivalries
    ]
    if summary.arms[1:]:
        first, second = summary.arms
        lead = Gain(
            positions=first.positions, gain=summary.difference, gain_ci=summary.difference_ci
        )
        rows.append([f"{first.name} - {second.name}", *_figures(lead), _verdict(lead)])
    if rows:
        note = "In the same positions. Between equals, about one verdict in twenty is false."
        yield TextTable("Paired differences", note, ("who", *GAIN, "verdict"), rows)
    rows = [
        [_named(summary, arm, role), *_figures(gain)]
        for arm in summary.arms
        if arm.advisors
        for role, gain in (*arm.roles.items(), ("all", arm))
    ]
    yield TextTable("By role", "As if its advisors were drawn by lot.", ("role", *GAIN), rows)


def breakdowns(summary: DrillSummary) -> Iterator[TextTable]:
    """Only by what varied."""
    advisors = _advisors(summary)
    for situation in SITUATIONS:
        values = in_order(value for _, each in advisors for value in each.by[situation])
        if len(values) > 1:
            rows = [
                [name, *(_brief(each.by[situation].get(value)) for value in values)]
                for name, each in advisors
            ]
            note = f"Gain, its 95% margin, and positions. {SITUATION_NOTES[situation]}".strip()
            headings = ("advisor", *(value.replace("_", " ") for value in values))
            yield TextTable(f"By {situation}", note, headings, rows)


def examples(summary: DrillSummary) -> Iterator[TextTable]:
    rows = [
        [each.id, each.advisor, f"{each.gain:+z.1f}", f"{each.where} Advice: {each.advice}."]
        for each in (*summary.best, *summary.worst[::-1])
    ]
    if rows:
        note = (
            "One answer's gain is partly luck. To see it with and without the advice: "
            f"warroom drill --report {quoted(summary.out)} --watch {rows[0][0]}"
        )
        yield TextTable("Best and worst answers", note, ("id", "advisor", "gain", "what"), rows)


def remarks(summary: DrillSummary) -> Iterator[str]:
    for name, each in _advisors(summary):
        if each.failures:
            yield f"The model failed {name} in {each.failures} of {each.positions} positions."
    for text, games in summary.notices.items():
        yield f"In {games} of {summary.games} games: {text}"
    yield from (f"Crashed, and not counted: {each}" for each in summary.crashed)
    yield from (f"Not reproduced: {each}" for each in summary.differed or ())
    if summary.differed == []:
        yield "Every answer and its gain was reproduced."
    if stopped := summary.stopped:
        yield f"Stopped early: {'the budget is spent' if stopped == OUT_OF_MONEY else stopped}."


def _advisors(summary: DrillSummary) -> list[tuple[str, AdvisorGain]]:
    return [(_named(summary, arm, a.name), a) for arm in summary.arms for a in arm.advisors]


def _named(summary: DrillSummary, arm: ArmGain, text: str) -> str:
    return text if arm is summary.arms[0] else f"{arm.name}: {text}"


def _workload(name: str, advisor: AdvisorGain) -> list[str]:
    latency = "-" if advisor.latency_s is None else f"{advisor.latency_s:.2f} s"
    return [name, *_figures(advisor), latency, dollars(advisor.cost_usd)]


def _figures(gain: Gain) -> list[str]:
    span = "{:+z.1f} to {:+z.1f}".format(*ends) if (ends := _known(gain)) else "-"
    return [str(gain.positions), "-" if gain.gain is None else f"{gain.gain:+z.1f}", span]


def _brief(gain: Gain | None) -> str:
    if gain is None or gain.gain is None:
        return "-"
    ends = _known(gain)
    margin = f" ±{max(ends[1] - gain.gain, gain.gain - ends[0]):.1f}" if ends else ""
    return f"{gain.gain:+z.1f}{margin} ({gain.positions})"


def _known(gain: Gain) -> Interval | None:
    """One game says nothing of how games vary."""
    return None if gain.gain_ci == (-MOST, MOST) else gain.gain_ci


def _verdict(gain: Gain) -> str:
    low, high = gain.gain_ci or (0, 0)
    return "better" if low > 0 else "worse" if high < 0 else "could be chance"
