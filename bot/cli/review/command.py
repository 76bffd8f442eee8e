"""`warroom review`."""

import gc
import os
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from bot.cli.options import Budget, BuildPlayer, Config, Data, Json, Llm, ReplaysAtOnce

YOUNG_OBJECTS = 300_000  # Between collections: more than the imports and one review make.


def review(
    paths: Annotated[
        list[Path] | None,
        Argument(
            metavar="[PATH]...",
            help="Replays, or folders of them.  [default: the newest that the game has saved]",
        ),
    ] = None,
    player: Annotated[
        str | None,
        Option(metavar="ID|NAME", help="Whom to coach.  [default: you, if that can be told]"),
    ] = None,
    html: Annotated[
        Path | None, Option(metavar="FILE", help="Also write a self-contained page with charts.")
    ] = None,
    follow: Annotated[
        bool, Option("--follow", help="Wait, and review each new replay as it is saved.")
    ] = False,
    against: Annotated[
        Path | None,
        Option(metavar="REPLAY|FILE", help="Compare with this build: a replay's, or written out."),
    ] = None,
    build_player: BuildPlayer = None,
    ask: Annotated[
        str | None,
        Option(
            metavar="TEXT",
            help="Have --llm answer this from the games' facts, for at most $0.50 or --budget-usd.",
        ),
    ] = None,
    jobs: ReplaysAtOnce = None,
    llm: Llm = "off",
    budget_usd: Budget = None,
    config: Config = None,
    data: Data = None,
    json: Json = False,
) -> None:
    """Find what cost you most in your replays, and set a goal for the next game."""
    gc.set_threshold(YOUNG_OBJECTS)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Or numpy starts a spinning thread a core.
    from bot.cli.review.run import ReviewCommand
    from bot.cli.spending import metered
    from bot.cli.terminal import tell
    from bot.review.folders import newest, usual_folders
    from protocol.wording import printable

    build = None
    if against or build_player:
        from bot.cli.builds import chosen_build

        build = chosen_build(against, build_player)
    with metered(llm, config, budget_usd) as meter:
        command = ReviewCommand(
            player=player,
            html=html,
            jobs=jobs,
            meter=meter,
            config=config,
            data=data,
            json=json,
            build=build,
            question=ask and printable(ask).strip(),
        )
        if follow:
            command.follow(paths or usual_folders())
        elif not command.review(paths or [newest(usual_folders(), tell)]):
            raise Exit(1)
