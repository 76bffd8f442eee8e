"""A game in the terminal: a progress line, advice as it lands, and a closing summary."""

from collections import Counter
from collections.abc import Iterator
from typing import Self

from rich.console import Group, RenderableType
from rich.live import Live
from rich.text import Text

from actors.journal import AdviceRecord
from bot.cli.terminal import console, plain, table
from bot.game.match import Report
from bot.game.options import GameKind, Match
from protocol.advice import RULES, Role, Status
from protocol.catalogue import Category
from protocol.clock import loops, seconds, timestamp
from protocol.game import Result
from protocol.message import Notice
from protocol.snapshot import Snapshot
from protocol.wording import describe

ROLE_STYLES = {Role.CRISIS: "red", Role.STRATEGIC: "cyan", Role.ECONOMIC: "green"}
RESULT_STYLES = {Result.VICTORY: "bold green", Result.DEFEAT: "bold red"}
VENUES = {GameKind.SIM: "simulated", GameKind.SC2: "StarCraft II"}
LOG_EVERY = loops(120)


class GameView:
    """Everything here goes to standard error."""

    def __init__(self, match: Match, *, show_advice: bool = True) -> None:
        self._match = match
        self._show_advice = show_advice
        self._console = console(stderr=True)
        self._latest: Snapshot | None = None
        self._next_log = LOG_EVERY
        self._live = Live(
            console=self._console,
            get_renderable=self._progress,
            transient=True,
            redirect_stdout=False,
        )

    def __enter__(self) -> Self:
        if self._console.is_terminal:
            self._live.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._live.stop()

    def see(self, snapshot: Snapshot) -> None:
        if self._latest is None:
            match = self._match
            heading = f"Protoss against {match.opponent.title}, {match.difficulty}"
            where = f" ({VENUES[match.game]}, seed {match.seed})"
            self._console.print(Text.assemble((heading, "bold"), where), soft_wrap=True)
        self._latest = snapshot
        if not self._console.is_terminal and snapshot.loop >= self._next_log:
            self._next_log += LOG_EVERY
            self._console.print(self._progress(), soft_wrap=True)

    def hear(self, event: AdviceRecord | Notice) -> None:
        if isinstance(event, Notice):
            self._console.print(plain(event.text, "yellow"), soft_wrap=True)
        elif self._show_advice and event.status is not Status.FAILED:  # A notice told of that.
            self._show(event)

    def _show(self, record: AdviceRecord) -> None:
        margin = f"{timestamp(record.answered_loop):>5}  "
        for paragraph in _advice(record):
            for line in paragraph.wrap(self._console, max(20, self._console.width - len(margin))):
                line.rstrip()
                self._console.print(Text(margin) + line, soft_wrap=True)
                margin = " " * len(margin)

    def _progress(self) -> Text:
        if (state := self._latest) is None:
            return Text("Starting the game...", "dim")
        return Text(
            f"{timestamp(state.loop):>5}  supply {state.supply_used:.0f}/{state.supply_cap}, "
            f"workers {state.workers}, bases {len(state.ours(Category.TOWNHALL))}, "
            f"killed {state.score.killed:.0f}, lost {state.score.lost:.0f}",
            "dim",
        )


def summary(report: Report) -> RenderableType:
    speed = seconds(report.loops) / max(report.wall_s, 0.01)
    ticks, llm = report.tick_ms, report.llm
    lines: list[RenderableType] = [
        Text(),
        plain(
            f"{report.result.title()} at {timestamp(report.loops)}",
            RESULT_STYLES.get(report.result, "bold"),
        )
        + plain(
            f" on {report.map} ({VENUES[report.game]}, seed {report.seed})", "not bold default"
        ),
        f"Played in {report.wall_s:.1f} s, {speed:.0f} times real time. {report.ticks} ticks: "
        f"p50 {ticks.p50:.1f} ms, p99 {ticks.p99:.1f} ms, {report.late_ticks} late.",
    ]
    if llm.calls:
        cost = f", about ${llm.cost_usd:.4f}" if llm.cost_usd else ""
        tokens = f"{llm.input_tokens} tokens in, {llm.output_tokens} out{cost}"
        lines.append(f"{llm.calls} model calls, {llm.failures} failed: {tokens}.")
    if report.advice:
        counts = Counter((each.advisor, each.source, each.status) for each in report.advice)
        voices = sorted({(advisor, source) for advisor, source, _ in counts})
        seen = [status for status in Status if any(each.status is status for each in report.advice)]
        rows = ([*voice, *(counts[*voice, status] for status in seen)] for voice in voices)
        lines += [Text(), table(["advisor", "source", *seen], rows)]
        lines += [Text(), plain("`warroom trust` shows where each advisor now stands.", "dim")]
    return Group(*lines)


def _advice(record: AdviceRecord) -> Iterator[Text]:
    source = "" if record.source == RULES else f" ({record.source})"
    heading = Text.assemble(
        plain(record.advisor + source, f"bold {ROLE_STYLES[record.role]}"),
        ": ",
        plain(describe(record.directive), "bold"),
    )
    if record.status is not Status.APPLIED:
        verdict = ": ".join(filter(None, (record.status, record.status_reason)))
        heading += plain(f" [{verdict}]", "yellow")
    yield heading
    yield plain(f'{record.news} "{record.why}"')
    yield plain(f"Chosen: {'; '.join(record.chosen_because)}.", "dim")
