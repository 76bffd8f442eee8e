"""A review as one self-contained page: no script, and no request for anything else."""

from collections.abc import Sequence
from pathlib import Path

from actors.storage.outputs import check_output, text_kind, write_file
from bot.builds import tables as builds
from bot.builds.verdict import Comparison
from bot.pages.rendering import render
from bot.review import charts, folder_tables, goals, tables, trends, words
from bot.review.report import Review
from bot.review.summary import ReviewSummary
from protocol.wording import about

REVIEW_PAGE = text_kind("a Warroom review", r"\s*<!doctype html>.*Warroom review</title>")


def page(
    review: Review,
    games: Sequence[ReviewSummary] = (),
    against: Comparison | None = None,
    comparisons: Sequence[Comparison] = (),
) -> str:
    """With several `games`, their trends come first, and `review` is the latest of them.

    `against` compares `review` with a build, and `comparisons` all the games.
    """
    modules = {"charts": charts, "goals": goals, "tables": tables, "trends": trends, "words": words}
    modules |= {"folder_tables": folder_tables, "builds": builds}
    shown = {
        "review": review,
        "games": games,
        "latest_against": against,
        "comparisons": comparisons,
    }
    return render("bot.review", "review.html", **modules, **shown, about=about)


def write_page(path: Path, html: str) -> None:
    check_output(path, REVIEW_PAGE)
    write_file(path, html.encode(errors="replace"))
