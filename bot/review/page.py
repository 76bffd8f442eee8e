"""A review as one self-contained page: no script, and no request for anything else."""

from collections.abc import Sequence
from pathlib import Path

from bot.pages.rendering import render
from bot.review import charts, goals, sheets, trends, words
from bot.review.report import Review
from protocol.errors import WarroomError


def page(review: Review, games: Sequence[trends.Summary] = ()) -> str:
    """With several `games`, their trends come first, and `review` is the latest of them."""
    modules = {"charts": charts, "goals": goals, "sheets": sheets, "trends": trends, "words": words}
    return render("bot.review", "review.html", **modules, review=review, games=games)


def write_page(path: Path, review: Review, games: Sequence[trends.Summary] = ()) -> None:
    try:
        path.write_text(page(review, games), encoding="utf-8")
    except OSError as error:
        raise WarroomError(f"Cannot write {path}: {error.strerror}") from error
