"""The tables of a folder's review, in the words that the terminal and the page share."""

from collections.abc import Sequence

from bot.pages.table import TextTable
from bot.review.trends import ReviewSummary, recurring
from bot.review.words import day
from protocol.clock import timestamp
from protocol.wording import about


def habits(games: Sequence[ReviewSummary]) -> TextTable:
    return TextTable(
        "Recurring mistakes",
        "How often each was among a game's three dearest, and its estimated cost in those games.",
        ("mistake", "games", "cost", "the latest advice"),
        [
            (
                each.title,
                f"{each.games} of {len(games)}",
                f"~{about(each.cost)}",
                each.instead,
            )
            for each in recurring(games)
        ],
    )


def results(games: Sequence[ReviewSummary], *, most: int) -> TextTable:
    return TextTable(
        "Games",
        f"The latest {most}." if len(games) > most else "",
        ("played", "game", "result", "against", "dearest mistake"),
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
