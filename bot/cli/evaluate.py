"""`warroom evaluate`."""

from typing import TYPE_CHECKING

from bot.cli.common import Config, Data, Json
from bot.cli.train import Jobs, Replays, Skip

if TYPE_CHECKING:
    from bot.training.scoring import Evaluation

VIEW_TITLES = {
    "thinned": "Half of their units and buildings unseen",
    "full": "Everything seen",
    "visited": "Seen late and in part, on scouts' visits",
}


def evaluate(
    replays: Replays,
    skip: Skip = None,
    jobs: Jobs = None,
    config: Config = None,
    data: Data = None,
    json: Json = False,
) -> None:
    """Score the opponent reads and win probability on replays, against rule-made labels."""
    from actors.config.folder import data_folder
    from actors.reading.library import load_library
    from bot.cli.terminal import print_json, tell
    from bot.training.folders import read_games, replays_except
    from bot.training.scoring import evaluation

    paths, library = replays_except(replays, skip or ()), load_library(config)
    cache = data_folder(data) / "replays"
    games = read_games(paths, library.playbook, cache=cache, jobs=jobs, tell=tell)
    result = evaluation(games, library)
    if result.trained_on:
        tell(f"The models were trained on {result.trained_on} of these games: the scores flatter.")
    if json:
        print_json(result)
    else:
        _show(result)


def _show(result: "Evaluation") -> None:
    from bot.cli.terminal import console, plain, table

    out = console()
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
        out.print(plain(title, "bold"), table(headings, rows), "")
    if headline := result.openings.get("4"):
        rows = (
            [c.name, c.support, f"{c.recall:.2f}", f"{c.precision:.2f}"] for c in headline.classes
        )
        out.print(plain("Each opening at 4:00, half unseen", "bold"))
        out.print(table(["archetype", "players", "recall", "precision"], rows), "")
    if win := result.win_probability:
        low, high = win.difference_ci
        out.print(
            f"Win probability over {win.games} games: Brier {win.brier:.4f}, against "
            f"{win.baseline_brier:.4f} for the baseline (difference {low:+.4f} to {high:+.4f})."
        )
