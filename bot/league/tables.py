"""A league's summary as tables of text, for the terminal and the page alike."""

from collections.abc import Iterator, Mapping, Sequence

from bot.game.options import GameKind, Match
from bot.league.bots import tables as bot_tables
from bot.league.summary import AdvisorRow, ArmSummary, Difference, LeagueSummary, Record
from bot.pages.table import TextTable
from protocol.trust import TrustPhase
from protocol.win_rate import Interval

RECORD = ("games", "wins", "ties", "win rate", "95% interval")


def title(summary: LeagueSummary) -> str:
    where = "Simulated games" if summary.game == GameKind.SIM else "StarCraft II games"
    where += playing(_races(summary))
    return f"{where} against {', '.join(summary.rivals) or f'{summary.difficulty} opponents'}"


def overall(summary: LeagueSummary) -> Iterator[TextTable]:
    note = "A tie is not a win."
    if summary.arms[0].bot:
        rows = [[*_record(arm), str(_failures(arm))] for arm in summary.arms]
        yield TextTable("Results", note, ("arm", *RECORD, "crashes and hangs"), rows)
    else:
        rows = [
            [*_record(arm), percent(arm.model_share), dollars(arm.llm.cost_usd)]
            for arm in summary.arms
        ]
        yield TextTable("Results", note, ("arm", *RECORD, "model's advice", "cost"), rows)
    if summary.differences:
        note = "In points of win rate, over the seeds that both arms played."
        headings = ("arms", "pairs", "difference", "95% interval", "verdict")
        yield TextTable(
            "Paired differences", note, headings, [*map(_difference, summary.differences)]
        )


def bots(summary: LeagueSummary) -> Iterator[TextTable]:
    if by_arm := {arm.name: arm.bot for arm in summary.arms if arm.bot}:
        yield from bot_tables.bots(by_arm)


def breakdowns(summary: LeagueSummary) -> Iterator[TextTable]:
    yield _by("opponent", {arm.name: arm.opponents for arm in summary.arms})
    if len(_races(summary)) > 1:
        yield _by("race", {arm.name: arm.races for arm in summary.arms})


def playing(races: Sequence[str]) -> str:
    """Such as " as Terran and Zerg". The usual race goes without saying."""
    if list(races) in ([], [Match.race]):
        return ""
    *others, last = (race.title() for race in races)
    return f" as {', '.join(others)} and {last}" if others else f" as {last}"


def details(arm: ArmSummary, *, named: bool) -> Iterator[TextTable]:
    suffix = f": {arm.name}" if named else ""
    if arm.bot:
        yield from bot_tables.shortfalls(arm.bot, suffix)
    if arm.advisors:
        rows = [[role, _verdict(arm, role)] for role in arm.best]
        yield TextTable(f"Who did best{suffix}", "", ("role", "verdict"), rows)
        note = "Share is of the role's requests, and latency is the median."
        headings = ("advisor", "requests", "share", "latency", "cost")
        yield TextTable(f"Advisors{suffix}", note, headings, [*map(_workload, arm.advisors)])
        note = "From this league's games alone. 0.50 is as things usually go with no advice."
        headings = ("advisor", "games", "quality", "95% interval", "phase")
        yield TextTable(
            f"Quality of advice{suffix}", note, headings, [*map(_quality, arm.advisors)]
        )
    if len(arm.strategies) > 1:
        note = f"By the one that memory opened with. It pivoted in {arm.pivots} of {arm.games}."
        rows = [_record(each) for each in arm.strategies]
        yield TextTable(f"Strategies{suffix}", note, ("strategy", *RECORD), rows)


def remarks(summary: LeagueSummary) -> Iterator[str]:
    if summary.format == 1:
        yield (
            "An earlier Warroom began this league. Its prompts, play and simulator were not "
            "today's, and it scored advice before it had a baseline, which flatters the first "
            "games' quality."
        )
    for arm in summary.arms:
        if not arm.fresh:
            yield _inheritance(arm)
        for text, games in arm.notices.items():
            yield f"In {games} of {arm.games} games of {arm.name}: {text}"
        if arm.bot and (given := sum(len(each.games) for each in arm.bot.crashes if each.rival)):
            yield f"In {given} of {arm.games} games of {arm.name}, its opponent crashed or hung."
    yield from (f"Crashed, and not counted: {each}" for each in summary.crashed)
    yield from (f"Not reproduced: {each}" for each in summary.differed or ())
    if summary.differed == []:
        yield "Every game was reproduced, order for order."
    if summary.stopped:
        yield f"Stopped early: {summary.stopped}."


def percent(share: float | None) -> str:
    return "-" if share is None else f"{share:.0%}"


def _races(summary: LeagueSummary) -> list[str]:
    """Those that Warroom's own bot played."""
    return sorted({each.name for arm in summary.arms if not arm.bot for each in arm.races})


def _by(what: str, arms: Mapping[str, Sequence[Record]]) -> TextTable:
    if len(arms) == 1:
        rows = [_record(each) for arm in arms.values() for each in arm]
        return TextTable(f"By {what}", "", (what, *RECORD), rows)
    records = [{each.name: each for each in arm} for arm in arms.values()]
    rows = [
        [name, *(_brief(arm[name]) if name in arm else "-" for arm in records)]
        for name in sorted({name for arm in records for name in arm})
    ]
    note = "Wins of games, with the 95% interval of the win rate."
    return TextTable(f"By {what}", note, (what, *arms), rows)


def _failures(arm: ArmSummary) -> int:
    return sum(len(each.games) for each in arm.bot.crashes if not each.rival) if arm.bot else 0


def _workload(advisor: AdvisorRow) -> list[str]:
    latency = "-" if advisor.latency_s is None else f"{advisor.latency_s:.2f} s"
    share, cost = percent(advisor.share), dollars(advisor.cost_usd)
    return [advisor.name, str(advisor.requests), share, latency, cost]


def _quality(advisor: AdvisorRow) -> list[str]:
    quality = "-" if advisor.quality is None else f"{advisor.quality:.2f}"
    span = "-".join(f"{end:.2f}" for end in advisor.quality_ci or ()) or "-"
    return [advisor.name, str(advisor.scored_games), quality, span, advisor.phase]


def _verdict(arm: ArmSummary, role: str) -> str:
    rivals = [each for each in arm.advisors if each.role == role]
    if best := arm.best[role]:
        return f"{best} did best, by more than chance."
    if len(rivals) == 1:
        return f"{rivals[0].name} had no rival."
    if unscored := [each.name for each in rivals if each.quality is None]:
        if not arm.learning and arm.fresh:
            return "No scores: a frozen arm with an empty ledger has nothing to compare with."
        return f"Too early to say: no score yet for {', '.join(unscored)}."
    return "Too early to say: the lead could be chance."


def _inheritance(arm: ArmSummary) -> str:
    excluded = [each.name for each in arm.advisors if each.starting_phase is TrustPhase.EXCLUDED]
    return (
        f"The ledger of {arm.name} held earlier games. They are in no figure here, but they "
        "shaped who was asked and how it opened."
    ) + (f" Excluded from the start: {', '.join(excluded)}." if excluded else "")


def _record(record: Record) -> list[str]:
    counts = map(str, (record.games, record.wins, record.ties))
    return [record.name, *counts, percent(record.win_rate), _span(record.win_rate_ci)]


def _brief(record: Record) -> str:
    return f"{record.wins}/{record.games} ({_span(record.win_rate_ci)})"


def _span(interval: Interval) -> str:
    return f"{100 * interval[0]:.0f}-{interval[1]:.0%}"


def _difference(each: Difference) -> Sequence[str]:
    low, high = each.difference_ci
    verdict = "better" if low > 0 else "worse" if high < 0 else "could be chance"
    points = "-" if each.difference is None else f"{100 * each.difference:+.1f}"
    span = f"{100 * low:+.1f} to {100 * high:+.1f}"
    return [f"{each.arm} - {each.against}", str(each.pairs), points, span, verdict]


def dollars(usd: float) -> str:
    return f"${usd:,.{2 if usd >= 1 else 4}f}" if usd else "-"
