"""`warroom train`."""

import signal
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

from typer import Option

from bot.cli.options import Config, Data, Jobs, Json, Replays, Skip
from protocol.errors import WarroomError


def train(
    replays: Replays,
    out: Annotated[
        Path | None,
        Option(metavar="DIR", help="The config folder to write to.  [default: --config's]"),
    ] = None,
    force: Annotated[
        bool, Option("--force", help="Write the new models even if they do worse than the old.")
    ] = False,
    skip: Skip = None,
    jobs: Jobs = None,
    config: Config = None,
    data: Data = None,
    json: Json = False,
) -> None:
    """Fit the opponent classifiers and win probability to replays, and measure the playbook."""
    from actors.config.folder import data_folder
    from actors.opponent.classifier_models import models_folder, playbook_in
    from bot.cli.terminal import console, plain, print_json, tell
    from bot.cli.train.view import comparison_report
    from bot.training.destination import Destination
    from bot.training.folders import read_games, replays_except
    from bot.training.run import TrainingJob, run_training

    paths, playbook = replays_except(replays, skip or ()), playbook_in(config)
    if not (find_spec("sklearn") and find_spec("skl2onnx")):
        remedy = 'in the Warroom folder, run pip install ".[train]"'
        raise WarroomError(f"Training needs an extra: {remedy}")
    out = out or config or data_folder(data) / "trained"
    destination = Destination(out)
    games = read_games(paths, playbook, cache=data_folder(data) / "replays", jobs=jobs, tell=tell)
    old = destination.present or models_folder(config)
    in_use = destination.present or (config and config.resolve() == out.resolve())
    comparison, classifiers = run_training(
        TrainingJob(games, playbook, old, force or not in_use, tell)
    )
    report = {"games": len(games), "config": str(out), "comparison": comparison}
    if not json:
        console().print(comparison_report(comparison))
    if classifiers is None:
        if json:
            print_json(report | {"written": False, "unplayed": None, "old": None})
        raise WarroomError(
            f"The new models are worse than those in {old}, so nothing was changed. "
            "Train on more games, or add --force to use them anyway."
        )
    for stop in (signal.SIGINT, signal.SIGTERM):  # A command that stops must have changed nothing.
        signal.signal(stop, signal.SIG_IGN)
    kept = destination.install(classifiers.files())
    unplayed = [name for name in playbook if not classifiers.figures(name).games]
    if json:
        print_json(report | {"written": True, "unplayed": unplayed, "old": kept and str(kept)})
        return
    lines = [f"Trained {len(classifiers.names)} models on {len(games)} games."]
    lines += [f"No game fits: {', '.join(unplayed)}."] if unplayed else []
    lines += [f"The old models are kept in {kept}."] if kept else []
    for line in (*lines, f'To use the new ones, add --config "{out}" to a command.'):
        console().print(plain(line), soft_wrap=True)
