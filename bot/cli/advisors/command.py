"""The options of `warroom advisors`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from bot.cli.options import Config, Data, Json


def advisors(
    folder: Annotated[
        Path | None, Argument(metavar="[DIR]", help="Instead of the packaged advisors.")
    ] = None,
    on: Annotated[
        Path | None,
        Option(
            metavar="LOG", help="Say how often each rule would have fired in this game, or why not."
        ),
    ] = None,
    names: Annotated[
        bool, Option("--names", help="List the units, structures and upgrades that rules can name.")
    ] = False,
    config: Config = None,
    data: Data = None,
    json: Json = False,
) -> None:
    """Check the advisor files, and list them."""
    from bot.cli.advisors import view
    from bot.cli.advisors.logged_game import read_logged_game
    from bot.cli.terminal import prints_aside
    from bot.game.room_config import advisors_in

    if names:
        view.show_names(json=json)
        return
    with prints_aside():
        found = advisors_in(folder, config)
    if on:
        view.show_dry_run(found, read_logged_game(on), json=json)
    else:
        view.show_advisors(found, json=json)
