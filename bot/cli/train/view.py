"""What came of a training, in the terminal."""

from collections.abc import Iterator

from rich.console import RenderableType, group

from bot.cli.terminal import plain, table
from bot.training.comparison import Comparison, ModelScores


@group()
def comparison_report(comparison: Comparison | None) -> Iterator[RenderableType]:
    if comparison is None:
        yield plain("No comparison: these are the old models' own games, with too few new ones.")
        return
    games, seen = comparison.games, comparison.seen_by_old
    if seen:
        yield plain(f"On {games} held-out games. The old models trained on {seen}, which flatters:")
    else:
        yield plain(f"On {games} games that neither was trained on:")
    headings = ["", "trained on", "models", "builds named rightly", "Brier (lower is better)"]
    yield table(headings, [_row("old", comparison.old), _row("new", comparison.new)])
    if comparison.worse:
        yield plain(f"The new models {', and '.join(comparison.worse)}.")


def _row(name: str, merit: ModelScores) -> list[object]:
    accuracy = "-" if merit.accuracy is None else f"{merit.accuracy:.1%}"
    return [name, merit.games, merit.models, accuracy, f"{merit.brier:.4f}"]
