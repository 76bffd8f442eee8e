"""A review as one self-contained page: no script, and no request for anything else."""

from collections.abc import Sequence
from pathlib import Path

from actors.storage.outputs import check_output, text_kind, write_file
from bot.pages.rendering import render
from bot.review import charts, folder_tables, goals, tables, trends, words
from bot.review.report import Review
from bot.review.summary import ReviewSummary
from protocol.wording import about

REVIEW_PAGE = text_kind("a Warroom review", r"\s*<!doctype html>.*Warroom review</title>")


def page(review: Review, games: Sequence[ReviewSummary] = ()) -> str:
    """With several `games`, their trends come first, and `review` is the latest of them."""
    modules = {"charts": charts, "goals": goals, "tables": tables, "trends": trends, "words": words}
    modules["folder_tables"] = folder_tables
    return render("bot.review", "review.html", **modules, about=about, review=review, games=games)


def write_page(path: Path, review: Review, games: Sequence[ReviewSummary] = ()) -> None:
    check_output(path, REVIEW_PAGE)
    write_file(path, page(review, games).encode(errors="replace"))
