"""A review in the terminal."""

from collections.abc import Iterator
from functools import partial
from itertools import zip_longest

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.text import Text

from bot.builds.tables import BUILD_ORDER_NOTE, build_order_rows
from bot.builds.verdict import Comparison
from bot.cli.review.comparison_view import comparison_view
from bot.cli.review.parts import Fitted, heading, table_view
from bot.cli.terminal import RESULT_STYLES, plain
from bot.pages.table import TextTable
from bot.review import goals, tables
from bot.review.report import Review
from bot.review.words import span
from protocol.wording import about

GOAL_STYLES = {True: "green", False: "red", None: "dim"}


def review_view(review: Review, against: Comparison | None = None) -> Group:
    top = (*_header(review), *(comparison_view(against) if against else ()), *goals_view(review))
    return Group(*top, *_mistakes(review), *_details(review))


def _header(review: Review) -> Iterator[RenderableType]:
    yield Text.assemble(
        plain(f"{review.name} ({review.race}) v {review.opponent_name} ({review.opponent_race}): "),
        plain(tables.RESULTS[review.result], RESULT_STYLES.get(review.result, "")),
        style="bold",
    )
    yield from (
        plain(line, "dim") for line in (tables.setting(review), tables.openings(review)) if line
    )


def _mistakes(review: Review) -> Iterator[RenderableType]:
    yield from heading(*tables.verdict(review))
    for rank, mistake in enumerate(review.mistakes, 1):
        yield Text.assemble(
            "\n",
            plain(f"{rank}. {mistake.title}, {span(mistake.loop, mistake.end)}  ", "bold"),
            plain(f"{tables.ESTIMATE}{about(mistake.cost)}", "bold red"),
        )
        lines = [plain(mistake.evidence), plain(f"Instead: {mistake.instead}", "green")]
        if mistake.hindsight:
            lines.append(plain(f"Hindsight: {mistake.hindsight}", "dim"))
        yield Padding(Group(*lines), (0, 0, 0, 3), expand=False)


def _details(review: Review) -> Iterator[RenderableType]:
    yield from table_view(tables.episodes(review))
    yield from table_view(tables.turning_points(review))
    if review.build_order or review.opponent_build_order:
        yield from heading("Build orders", BUILD_ORDER_NOTE)
        yield Fitted(partial(_build_orders, review))
    if review.goal:
        yield from heading("Supply", "")
        yield plain(tables.supply(review))
    for text_table in (tables.comparison, _battles, tables.reads, tables.advice):
        yield from table_view(text_table(review))


def _build_orders(review: Review, room: int) -> Iterator[RenderableType]:
    """Never wrapped, so that the lines can be pasted into a build file, which reads to "||"."""
    ours, theirs = (
        [f"{supply:>3} {time:>5} {order}" for supply, time, order in build_order_rows(steps)]
        for steps in (review.build_order, review.opponent_build_order)
    )
    ours, theirs = ["You", *ours], [f"|| {line}" for line in ("Your opponent", *theirs)]
    width = max(map(len, ours))
    if width + max(map(len, theirs)) < room:
        pairs = zip_longest(ours, theirs, fillvalue="||")
        blocks = [[f"{left.strip('|'):{width}} {right}" for left, right in pairs]]
    else:
        blocks = [ours, theirs]
    for title, *lines in blocks:
        yield plain(title, "bold")
        yield from (Text(line, no_wrap=True) for line in lines)


def _battles(review: Review) -> TextTable:
    """Three columns of prose do not fit side by side in a terminal."""
    text_table = tables.battles(review)
    rows = [
        (time, trade, f"{place.capitalize()}. Lost {lost}. Killed {killed}.")
        for time, trade, place, lost, killed in text_table.rows
    ]
    return text_table._replace(headings=("time", "trade", "what fell"), rows=rows)


def goals_view(review: Review) -> Iterator[RenderableType]:
    if review.goal:
        yield from heading("Your goal for the next game", "")
        yield Text.assemble(plain(review.goal.text, "bold"), " ", goals.baseline(review.goal))
    if last := review.previous_goal:
        yield from heading("Your last goal", "")
        yield Text.assemble(plain(last.goal.text), " ", plain(last.text, GOAL_STYLES[last.met]))
