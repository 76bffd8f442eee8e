"""A coached game in the terminal: each piece of advice, what came of it, and a closing tally."""

from collections import Counter

from rich.console import Group, RenderableType
from rich.text import Text

from actors.room import Room
from bot.cli.play.view import GAME_NAMES
from bot.cli.review.comparison_view import comparison_view
from bot.cli.terminal import RESULT_STYLES, console, plain, table
from bot.coaching.coached_game import CoachingReport
from protocol.builds import BuildEnded
from protocol.clock import timestamp
from protocol.coaching import (
    COMPLIANCE,
    CoachCommand,
    Outcome,
    Resolution,
    Topic,
    Urgency,
    VoiceChosen,
)
from protocol.message import Message, Notice

URGENCY_STYLES = {Urgency.CRISIS: "red", Urgency.STRATEGIC: "cyan", Urgency.ECONOMIC: "green"}
OUTCOME_STYLES = {Outcome.ENDORSED: "green", Outcome.PARTIAL: "yellow", Outcome.CHALLENGED: "red"}


def observe(room: Room) -> None:
    for kind in (VoiceChosen, CoachCommand, Resolution, BuildEnded, Notice):
        room.subscribe(kind, _show)


def _show(event: Message) -> None:
    """On standard error."""
    match event:
        case VoiceChosen():
            line = plain(f"Voice: {event.voice} ({event.reason})", "dim")
        case CoachCommand():
            line = Text.assemble(
                f"{timestamp(event.loop):>5}  ",
                (f"{event.urgency:<10} ", URGENCY_STYLES[event.urgency]),
                plain(event.text, "bold"),
            )
        case Resolution(command=command, outcome=outcome):
            line = Text.assemble(
                (f"{timestamp(event.loop):>5}  ", "dim"),
                (f"{outcome:<10} ", f"dim {OUTCOME_STYLES.get(outcome, '')}"),
                plain(f"{_spaced(command.topic)}: {event.detail}", "dim"),
            )
        case BuildEnded():
            line = plain(f"{timestamp(event.loop):>5}  {event.text}", "bold cyan")
        case Notice():
            line = plain(event.text, "yellow")
        case _:
            return
    console(stderr=True).print(line, soft_wrap=True)


def summary(report: CoachingReport) -> RenderableType:
    ending = f"{report.result.title()} at {timestamp(report.loops)}"
    heading = plain(ending, RESULT_STYLES.get(report.result, "bold")) + plain(
        f" ({GAME_NAMES[report.game]}, seed {report.seed}, profile {report.profile})",
        "not bold default",
    )
    if report.replay:
        heading += plain(f'\nFor a review: warroom review "{report.replay}"', "not bold default")
    build = list(comparison_view(report.build)) if report.build else []
    raised = Counter(row.topic for row in report.advice if row.topic is not Topic.BUILD)
    if not raised:
        return Group(Text(), heading, *(build or ["The coach had nothing to say."]))
    ended = Counter((row.topic, row.outcome) for row in report.advice)
    rows = (
        [_spaced(topic), times, *(ended[topic, outcome] for outcome in COMPLIANCE)]
        for topic, times in raised.most_common()
    )
    headings = ["topic", "raised", "done", "partly", "not done", "declined"]
    return Group(Text(), heading, Text(), table(headings, rows), *build)


def _spaced(name: str) -> str:
    return name.replace("_", " ")
