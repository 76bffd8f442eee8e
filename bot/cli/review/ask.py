"""`review --ask`. The model is shown what the terminal would show, with labels for the names."""

import re
from collections.abc import Iterator

from msgspec import Struct
from rich.console import Console, Group, RenderableType

from actors.llm.meter import Meter
from bot.cli.review.tally import RunTally
from bot.cli.review.view import review_view
from bot.cli.terminal import console, plain, print_json
from bot.pages.table import TextTable
from bot.review import folder_tables
from bot.review.aliases import Aliases
from bot.review.question import FactSection, ask
from bot.review.records import Games, Record
from bot.review.report import RefusedReplay, Review
from bot.review.summary import ReviewSummary
from bot.review.words import day
from protocol.clock import timestamp
from protocol.llm import REVIEW
from protocol.wording import counted, joined, printable

MOST_GROUPS = 12
UNWRAPPED = 1000  # Columns.
GAMES_SHARE = 0.6  # The rest of the room is for whole reviews.


class AnswerReport(Struct, frozen=True, kw_only=True):
    question: str
    answer: str
    model: str
    machine_written: bool = True
    unsupported_figures: list[str]
    games: int
    left_out: list[str]
    refused: list[RefusedReplay]


def answer(question: str, tally: RunTally, meter: Meter, *, json: bool) -> None:
    aliases = Aliases(tally.games)
    said = ask(question, list(_sections(question, tally, aliases)), meter)
    report = AnswerReport(
        question=question,
        answer="\n".join(map(printable, aliases.restored(said.text).splitlines())),
        model=meter.model.id_for(REVIEW),
        unsupported_figures=said.unsupported,
        games=len(tally.games),
        left_out=said.left_out,
        refused=tally.refused,
    )
    if json:
        print_json(report)
    else:
        console().print(Group(*_view(report)))


def _view(report: AnswerReport) -> Iterator[RenderableType]:
    games = counted(report.games, "game")
    yield plain(f"A model, {report.model}, wrote this from the facts of {games}:", "bold cyan")
    yield from (plain(f"> {line}") for line in report.answer.splitlines())
    if figures := report.unsupported_figures:
        yield plain(f"Not in the facts, so check: {joined(figures)}.", "bold red")
    if report.left_out:
        yield plain(f"There was no room to tell it: {'; '.join(report.left_out)}.", "dim")


def _sections(question: str, tally: RunTally, aliases: Aliases) -> Iterator[FactSection]:
    games, meant = [aliases.summary(game) for game in tally.games], aliases.meant_in(question)
    records = {label: Record.of([g for g in games if label in _labels(g)]) for label in meant}
    lines = [
        f"{label} may be '{meant[label]}': you won {won} and lost {lost}"
        for label, (won, lost) in records.items()
    ]
    yield FactSection("Names in the question", lines, share=0.1)
    if games[1:]:
        yield from _overview(games)
        named_first = sorted(games, key=lambda game: len(meant.keys() & _labels(game)))[::-1]
        yield FactSection(
            "Games, the named and latest first", list(map(_game_line, named_first)), GAMES_SHARE
        )
    latest = [aliases.review(file.review(), file.summary) for file in tally.latest[::-1]]
    for review in latest:
        title = f"The review of {review.matchup} {timestamp(review.end)} on {day(review.played)}"
        yield FactSection(title, _review_lines(review))
    yield FactSection("The latest game, sample by sample", _sample_lines(latest[0]))


def _overview(games: Games) -> Iterator[FactSection]:
    yield FactSection(
        f"{len(games):,} games", [folder_tables.overall(games), folder_tables.RECORDS_NOTE]
    )
    records = folder_tables.records(games, most=MOST_GROUPS)
    for table in (folder_tables.habits(games), folder_tables.changes(games), *records):
        if table.rows:
            yield FactSection(table.title, _table_lines(table))


def _labels(game: ReviewSummary) -> tuple[str, str]:
    return game.opponent, game.map


def _table_lines(table: TextTable) -> list[str]:
    return [*filter(None, [table.note]), *map(" | ".join, (table.headings, *table.rows))]


def _game_line(game: ReviewSummary) -> str:
    openings = f"{game.opening or 'unnamed'} v {game.opponent_opening or 'unnamed'}"
    return (
        f"{day(game.played)} {game.matchup} {game.result} in {timestamp(game.end)} against "
        f"{game.opponent} on {game.map}; openings: {openings}; mistakes: "
        f"{', '.join(each.title for each in game.mistakes) or 'none'}"
    )


def _review_lines(review: Review) -> list[str]:
    rendered = Console(width=UNWRAPPED).render_lines(review_view(review), pad=False)
    lines = ("".join(part.text for part in line).strip() for line in rendered)
    return [re.sub(r"\s{2,}", " | ", line) for line in lines if re.search(r"\w", line)]


def _sample_lines(review: Review) -> list[str]:
    both = list(zip(review.economy, review.opponent_economy, strict=False))[::4]
    return [
        "time | workers | income | bank | army value | supply | town halls, each yours v theirs",
        *(
            f"{timestamp(a.loop)} | {a.workers} v {b.workers} | {a.income} v {b.income} | "
            f"{a.bank} v {b.bank} | {a.army} v {b.army} | {a.supply:.0f} v {b.supply:.0f} | "
            f"{a.townhalls} v {b.townhalls}"
            for a, b in both
        ),
    ]
