"""A game in the terminal: a progress line, advice as it lands, and a closing summary."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any, Self

from rich.console import Group, RenderableType
from rich.live import Live
from rich.text import Text

from actors.journal import AdviceRecord
from bot.cli.terminal import RESULT_STYLES, console, plain, table
from bot.game.match import Report
from bot.game.options import GameKind, Match
from protocol.advice import RULES, Role, Status
from protocol.cases import StrategyChosen
from protocol.catalogue import Category
from protocol.clock import loops, seconds, timestamp
from protocol.message import Message, Notice
from protocol.playbook import OpponentRead
from protocol.snapshot import Snapshot
from protocol.wording import describe

ROLE_STYLES = {Role.CRISIS: "red", Role.STRATEGIC: "cyan", Role.ECONOMIC: "green"}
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
        self._introduced = False
        self._reads_shown: set[str] = set()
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

    @property
    def interests(self) -> dict[type[Message], Callable[[Any], object]]:
        return {OpponentRead: self._hear_read, StrategyChosen: self._hear_strategy}

    def see(self, snapshot: Snapshot) -> None:
        self._introduce()
        self._latest = snapshot
        if not self._console.is_terminal and snapshot.loop >= self._next_log:
            self._next_log += LOG_EVERY
            self._console.print(self._progress(), soft_wrap=True)

    def hear(self, event: AdviceRecord | Notice) -> None:
        if isinstance(event, Notice):
            self._console.print(plain(event.text, "yellow"), soft_wrap=True)
        elif event.status is not Status.FAILED:  # A notice has told of that.
            self._show(event.answered_loop, *_advice(event))

    def _hear_read(self, news: OpponentRead) -> None:
        read = news.read
        if read.confident and read.archetype not in self._reads_shown:
            self._reads_shown.add(read.archetype)
            name = plain(f"{read.title} ({read.confidence:.0%})", "bold")
            self._show(news.loop, Text.assemble(("They are playing", "bold magenta"), ": ", name))

    def _hear_strategy(self, news: StrategyChosen) -> None:
        name = plain(news.strategy.name, "bold")
        heading = Text.assemble(("We are playing", "bold blue"), ": ", name)
        self._show(news.loop, heading, plain(f"Chosen: {news.why}.", "dim"))

    def _introduce(self) -> None:
        if not self._introduced:
            self._introduced, match = True, self._match
            heading = f"Protoss against {match.opponent.title}, {match.difficulty}"
            where = f" ({VENUES[match.game]}, seed {match.seed})"
            self._console.print(Text.assemble((heading, "bold"), where), soft_wrap=True)

    def _show(self, loop: int, *paragraphs: Text) -> None:
        if not self._show_advice:
            return
        self._introduce()
        clock = f"{timestamp(loop):>5}  "
        width = max(20, self._console.width - len(clock))
        lines = [line for each in paragraphs for line in each.wrap(self._console, width)]
        for line in lines:
            line.rstrip()
        block = Text(clock) + Text("\n" + " " * len(clock)).join(lines)
        self._console.print(block, soft_wrap=True)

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
        f"Played in {report.wall_s:.1f} s, {speed:.0f} times real time.",
        f"{report.ticks} ticks, {report.late_ticks} late: p50 {ticks.p50} ms, p99 {ticks.p99} ms.",
    ]
    if report.game is GameKind.SC2:
        lines.append(plain(f"Replay: {report.replay or 'it could not be saved'}"))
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
