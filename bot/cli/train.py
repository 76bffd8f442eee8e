"""`warroom train`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from bot.cli.common import Config, Data, Jobs, Json, Replays, Skip
from protocol.errors import WarroomError


def train(
    replays: Replays,
    out: Annotated[
        Path | None,
        Option(metavar="DIR", help="The config folder to write to.  [default: --config's]"),
    ] = None,
    skip: Skip = None,
    jobs: Jobs = None,
    config: Config = None,
    data: Data = None,
    json: Json = False,
) -> None:
    """Fit the opponent classifiers and win probability to replays, and measure the playbook."""
    from actors.config.folder import data_folder
    from actors.reading.library import FOLDER, playbook_in
    from bot.cli.terminal import console, plain, print_json, tell
    from bot.training.folders import read_games, replays_except

    paths, playbook = replays_except(replays, skip or ()), playbook_in(config)
    try:
        from bot.training import fitting
    except ImportError as error:
        remedy = 'in the Warroom folder, run pip install ".[train]"'
        raise WarroomError(f"Training needs an extra: {remedy}") from error
    out = out or config or data_folder(data) / "trained"
    try:
        out.mkdir(parents=True, exist_ok=True)  # Now, so that no training is wasted.
        games = read_games(
            paths, playbook, cache=data_folder(data) / "replays", jobs=jobs, tell=tell
        )
        library = fitting.train(games, playbook, tell)
        library.save(out / FOLDER)
    except OSError as error:
        raise WarroomError(f"Cannot write to {out}: {error.strerror}") from error
    unplayed = [name for name in playbook if not library.figures(name).games]
    if json:
        print_json({"games": len(games), "config": str(out), "unplayed": unplayed})
        return
    lines = [f"Trained {len(library.models)} models on {len(games)} games."]
    lines += [f"No game fits: {', '.join(unplayed)}."] if unplayed else []
    for line in (*lines, f'To use them, add --config "{out}" to a command.'):
        console().print(plain(line), soft_wrap=True)
