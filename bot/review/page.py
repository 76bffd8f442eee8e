"""A review as one self-contained page: no script, and no request for anything else."""

from collections.abc import Sequence
from pathlib import Path

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from bot.review import charts, goals, sheets, trends, words
from bot.review.report import Review
from protocol.errors import WarroomError


def templates(*packages: str) -> Environment:
    """Those of the packages named, which can use the review's parts and style sheet."""
    return Environment(
        loader=ChoiceLoader([PackageLoader(each) for each in (*packages, "bot.review")]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def page(review: Review, games: Sequence[trends.Summary] = ()) -> str:
    """With several `games`, their trends come first, and `review` is the latest of them."""
    modules = {"charts": charts, "goals": goals, "sheets": sheets, "trends": trends, "words": words}
    return templates().get_template("review.html").render(modules, review=review, games=games)


def write_page(path: Path, review: Review, games: Sequence[trends.Summary] = ()) -> None:
    try:
        path.write_text(page(review, games), encoding="utf-8")
    except OSError as error:
        raise WarroomError(f"Cannot write {path}: {error.strerror}") from error
