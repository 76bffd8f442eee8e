"""A game in the terminal while it is played: a progress bar, and advice as it lands."""

from math import ceil
from textwrap import shorten
from typing import Self

from rich.console import RenderableType
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from actors.recording.summary import AdviceRecord
from actors.room import Room
from bot.cli.terminal import console, plain
from bot.game.options import GameKind, Match
from bot.game.story import Size, Story
from protocol.advice import RULES, Role, Status
from protocol.cases import StrategyChosen
from protocol.clock import LOOPS_PER_SECOND, loops, timestamp
from protocol.message import Notice
from protocol.playbook import OpponentRead
from protocol.snapshot import Snapshot
from protocol.tick import Situation
from protocol.wording import describe, describe_left_out

ROLE_STYLES: dict[str, str] = {Role.CRISIS: "red", Role.STRATEGIC: "cyan", Role.ECONOMIC: "green"}
GAME_NAMES = {GameKind.SIM: "simulated", GameKind.SC2: "StarCraft II"}
LOG_EVERY = loops(180)  # Progress, where there is no terminal to draw a bar on.
BAR_WIDTH = 14
INDENT = len("12:34  ")
SHORTEST_REASON = 24  # A reason that would be cut shorter than this is not begun.


class GameView:
    """Everything here goes to standard error."""

    def __init__(self, match: Match, *, show_advice: bool = True, verbose: bool = False) -> None:
        self.story = Story()
        self._match = match
        self._show_advice = show_advice
        self._verbose = verbose
        self._console = console(stderr=True)
        self._next_log = LOG_EVERY
        self._introduced = False
        self._carrying_on: dict[str, bool] = {}  # By role. That is told once, and not each time.
        self._reads_shown: set[str] = set()
        self._live = Live(
            console=self._console,
            get_renderable=self._progress_bar,
            transient=True,
            redirect_stdout=False,
        )

    def __enter__(self) -> Self:
        if self._console.is_interactive:
            self._live.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._live.stop()

    def observe(self, room: Room) -> None:
        room.subscribe(Situation, lambda now: self.see(now.snapshot))
        room.subscribe(AdviceRecord, self.hear)
        room.subscribe(Notice, self.hear)
        room.subscribe(OpponentRead, self._hear_read)
        room.subscribe(StrategyChosen, self._hear_strategy)

    def see(self, snapshot: Snapshot) -> None:
        self._introduce()
        self.story.see(snapshot)
        if not self._console.is_interactive and snapshot.loop >= self._next_log:
            self._next_log += LOG_EVERY
            self._console.print(_clock(snapshot.loop) + _figures(snapshot), soft_wrap=True)

    def hear(self, event: AdviceRecord | Notice) -> None:
        if isinstance(event, Notice):
            self._console.print(plain(event.text, "yellow"), soft_wrap=True)
        elif event.status is not Status.FAILED:  # A notice has told of that.
            if self._verbose or not (event.carries_on and self._carrying_on.get(event.role)):
                self._hear_advice(event)
            self._carrying_on[event.role] = event.carries_on

    def _hear_advice(self, record: AdviceRecord) -> None:
        line, why = _advice(record), record.why
        room = self._console.width - INDENT - line.cell_len - len(" - ")
        if self._is_cut and len(why) > room:
            why = shorten(why, room, placeholder="...") if room >= SHORTEST_REASON else ""
        line += plain(why and f" - {why}", "dim")
        chosen = f"Chosen: {'; '.join(record.chosen_because)}."
        self._show(record.answered_loop, line, f"Asked because: {record.news}", chosen)

    def _hear_read(self, news: OpponentRead) -> None:
        read = news.read
        if read.confident and read.archetype not in self._reads_shown:
            self._reads_shown.add(read.archetype)
            name = plain(f"{read.title} ({read.confidence:.0%} sure)")
            self._show(news.loop, Text.assemble(("They are playing", "bold magenta"), ": ", name))

    def _hear_strategy(self, news: StrategyChosen) -> None:
        line = Text.assemble(("We are playing", "bold blue"), ": ", plain(news.strategy.name))
        self._show(news.loop, line, f"Chosen: {news.why}.")

    def _introduce(self) -> None:
        if not self._introduced:
            self._introduced, match = True, self._match
            race = match.played_race.title()
            heading = f"Our {race} bot against {match.opponent.title}, {match.difficulty}"
            where = f" ({GAME_NAMES[match.game]}, seed {match.seed})"
            self._console.print(Text.assemble((heading, "bold"), where), soft_wrap=True)

    @property
    def _is_cut(self) -> bool:
        """Whether a line ends at the terminal's edge. A file gets all of it."""
        return self._console.is_terminal and not self._verbose

    def _show(self, loop: int, line: Text, *details: str) -> None:
        if not self._show_advice:
            return
        self._introduce()
        width, lines = max(20, self._console.width - INDENT), [line]
        if self._is_cut:
            line.truncate(width, overflow="ellipsis")
        elif self._verbose:
            paragraphs = (line, *(plain(each, "dim") for each in details))
            lines = [part for each in paragraphs for part in each.wrap(self._console, width)]
        for each in lines:
            each.rstrip()
        self._console.print(_clock(loop) + Text("\n" + " " * INDENT).join(lines), soft_wrap=True)

    def _progress_bar(self) -> RenderableType:
        """Of the time limit, since nothing tells how soon a game will end."""
        if (state := self.story.latest) is None:
            return Text("Starting the game...", "dim")
        limit = time_limit(self._match)
        row = Table.grid(padding=(0, 1))
        for _ in range(3):
            row.add_column(no_wrap=True)
        clock = f"{timestamp(state.loop):>5}/{timestamp(limit)}"
        row.add_row(clock, ProgressBar(limit, state.loop, BAR_WIDTH), _figures(state))
        return row


def time_limit(match: Match) -> int:
    """The first loop of the whole second at which a tie is called."""
    return ceil(round(match.max_minutes * 60) * LOOPS_PER_SECOND)


def _clock(loop: int) -> Text:
    return Text(f"{timestamp(loop):>5}  ")


def _figures(state: Snapshot) -> Text:
    return Text(
        f"workers {state.workers}, army {Size.of(state).army:.0f}, "
        f"destroyed {state.score.killed:,.0f}, lost {state.score.lost:,.0f}",
        "dim",
    )


def _advice(record: AdviceRecord) -> Text:
    """What was not followed is marked first, where no terminal cuts it off."""
    source = "" if record.source == RULES else f" ({record.source})"
    applied = record.status is Status.APPLIED
    mark = "in part" if record.left_out and applied else "" if applied else record.status
    cause = describe_left_out(record.left_out) if applied else record.status_reason
    return Text.assemble(
        plain(record.advisor + source, ROLE_STYLES.get(record.role, "blue")),
        ": ",
        plain(mark and f"[{mark}] ", "yellow"),
        plain(describe(record.directive, brief=True), "bold"),
        plain(cause and f" ({cause})", "yellow"),
    )
