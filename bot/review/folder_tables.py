"""The tables of a folder's review, in the words that the terminal and the page share."""

from collections.abc import Callable
from typing import NamedTuple

from bot.pages.table import TextTable
from bot.review import trends
from bot.review.records import FEWEST_FOR_A_RATE, Games, Record, grouped, halves
from bot.review.summary import RATING, ReviewSummary
from bot.review.words import day, sentences
from protocol.clock import timestamp
from protocol.wording import about, counted

UNNAMED = "Not named"
CHANGES = {1: "up", -1: "down", 0: ""}
RECORDS_NOTE = (
    f"A win rate is given from {FEWEST_FOR_A_RATE} games, with the range that the true rate is "
    "95% likely to lie in. The earlier and later halves are marked up or down only where luck "
    "would give such a gap less than one time in twenty."
)


class Grouping(NamedTuple):
    heading: str
    name: Callable[[ReviewSummary], str]
    key: Callable[[ReviewSummary], str] | None = None  # Where two can share a name.


GROUPINGS = (
    Grouping("match-up", lambda game: game.matchup),
    Grouping("your opening", lambda game: f"{game.matchup} {game.opening or UNNAMED}"),
    Grouping("their opening", lambda game: f"{game.matchup} {game.opponent_opening or UNNAMED}"),
    Grouping("map", lambda game: game.map),
    Grouping("opponent", lambda game: game.opponent, lambda game: game.opponent_account),
)


def overall(games: Games) -> str:
    """As in "Ada won 7 and lost 5, from 2024-05-01 to 2024-05-09."."""
    record, names = Record.of(games), {game.account: game.name for game in games}
    who = games[-1].name if len({*names.values()}) == 1 else f"These {len(names)} players"
    first, last = day(games[0].played), day(games[-1].played)
    days = f"on {last}" if first == last else f"from {first} to {last}"
    undecided = len(games) - record.decided
    scored = [game.goal_met for game in games if game.goal_met is not None]
    return sentences(
        f"{who} won {record.won} and lost {record.lost}, {days}.",
        f"There was no winner in {counted(undecided, 'game')}." if undecided else None,
        f"Goals met: {sum(scored)} of {len(scored)}." if scored else None,
    )


def records(games: Games, *, most: int) -> list[TextTable]:
    """Of each grouping, the `most` commonest groups, and then the rest as one."""
    found = []
    for heading, name, key in GROUPINGS:
        groups = grouped(games, key or name)
        shown = groups if len(groups) <= most + 1 else groups[:most]
        names = [name(group[-1]) for group in shown]
        rows = [
            _record_row(
                f"{each} ({key(group[0])})" if key and names.count(each) > 1 else each, group
            )
            for each, group in zip(names, shown, strict=True)
        ]
        if rest := [game for group in groups[len(shown) :] for game in group]:
            rest.sort(key=lambda game: game.played)
            rows.append(_record_row(f"{len(groups) - most} others", rest))
        headings = (heading, "won-lost", "win rate", "range", "earlier, later")
        width = max(place for row in rows for place, cell in enumerate(row, 1) if cell)
        found.append(
            TextTable(f"By {heading}", "", headings[:width], [row[:width] for row in rows])
        )
    return found


def changes(games: Games) -> TextTable:
    found = trends.trends(games)
    has_rating = any(each.title.startswith(RATING) for each in found)
    return TextTable(
        "Trends",
        sentences(
            "The median of the earlier half of the games and of the later, marked up or down only "
            "if they differ by more than chance.",
            f"{RATING} is the first and the latest." if has_rating else None,
        ),
        ("measure", "games", "earlier, later"),
        [(each.title, str(len(each.values)), shift(each)) for each in found],
    )


def shift(trend: trends.Trend) -> str:
    return _then(f"{trend.earlier:,.0f}", f"{trend.later:,.0f}", trend.change)


def habits(games: Games) -> TextTable:
    return TextTable(
        "Recurring mistakes",
        "How often each was among a game's mistakes, and its estimated cost in those games.",
        ("mistake", "games", "cost", "the latest advice"),
        [
            (each.title, f"{each.games} of {len(games)}", f"~{about(each.cost)}", each.instead)
            for each in trends.recurring(games)
        ],
    )


def results(games: Games, *, most: int) -> TextTable:
    return TextTable(
        "Games",
        f"The latest {most}." if len(games) > most else "",
        ("played", "game", "result", "against", "first mistake"),
        [
            (
                day(game.played),
                f"{game.matchup} {timestamp(game.end)}",
                game.result,
                game.opponent,
                game.mistakes[0].title if game.mistakes else "",
            )
            for game in games[-most:]
        ],
    )


def _record_row(name: str, games: Games) -> tuple[str, ...]:
    record, rate, likely, trend = Record.of(games), "", "", ""
    if record.decided >= FEWEST_FOR_A_RATE:
        low, high = record.likely
        rate, likely = f"{record.rate:.0%}", f"{100 * low:.0f}-{high:.0%}"
    if both := halves(games):
        trend = _then(f"{both[0].rate:.0%}", f"{both[1].rate:.0%}", both[0].change_to(both[1]))
    return name, str(record), rate, likely, trend


def _then(earlier: str, later: str, change: int) -> str:
    return f"{earlier} to {later} {CHANGES[change]}".rstrip()
