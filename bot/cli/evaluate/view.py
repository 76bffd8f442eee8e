"""The models' scores in the terminal."""

from collections.abc import Iterator

from rich.console import RenderableType, group

from bot.cli.terminal import plain, table
from bot.training.scoring import Evaluation

VIEW_TITLES = {
    "thinned": "Half of their units and buildings unseen",
    "full": "Everything seen",
    "visited": "Seen late and in part, on scouts' visits",
}


@group()
def evaluation_report(result: Evaluation) -> Iterator[RenderableType]:
    headings = ["at", "players", "accuracy", "macro-F1", "ECE", "rules", "ONNX", "commonest"]
    for view, title in VIEW_TITLES.items():
        scores = result if view == "thinned" else getattr(result, view)
        by_minute = {**scores.openings, **scores.mid_game, **scores.late_game}
        rows = (
            [
                f"{minute}:00",
                each.samples,
                f"{each.accuracy:.1%}",
                f"{each.macro_f1:.3f}",
                f"{each.ece:.3f}",
                f"{each.rules_accuracy:.1%}",
                f"{each.onnx_accuracy:.1%}",
                f"{each.majority_accuracy:.1%}",
            ]
            for minute, each in by_minute.items()
        )
        yield from (plain(title, "bold"), table(headings, rows), "")
    if headline := result.openings.get("4"):
        rows = (
            [c.name, c.support, f"{c.recall:.2f}", f"{c.precision:.2f}"] for c in headline.classes
        )
        yield plain("Each opening at 4:00, half unseen", "bold")
        yield from (table(["archetype", "players", "recall", "precision"], rows), "")
    if win := result.win_probability:
        low, high = win.difference_ci
        yield (
            f"Win probability over {win.games} games: Brier {win.brier:.4f}, against "
            f"{win.baseline_brier:.4f} for the baseline (difference {low:+.4f} to {high:+.4f})."
        )
