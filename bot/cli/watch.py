"""`warroom watch`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from bot.cli.options import Budget, Config, Data, Llm, Viewpoint
from protocol.errors import WarroomError

if TYPE_CHECKING:
    from actors.llm.meter import Meter
    from bot.reading.winning import Chance


def watch(
    file: Annotated[
        Path | None,
        Argument(metavar="[FILE]", help="A game log or a replay.  [default: your last game]"),
    ] = None,
    player: Viewpoint = None,
    port: Annotated[
        int, Option(min=0, max=65535, metavar="N", show_default=False, help="[default: a free one]")
    ] = 0,
    llm: Llm = "off",
    budget_usd: Budget = None,
    config: Config = None,
    data: Data = None,
) -> None:
    """Open a game log or a replay in your browser. A game in play is followed live."""
    from tempfile import TemporaryDirectory

    from actors.recording.files import check_log
    from bot.cli.browser import invite, stay
    from bot.cli.spending import metered
    from bot.replay.files import SUFFIX
    from bot.web.server import PageServer

    log = file or _last_game(data)
    with TemporaryDirectory(prefix="warroom-") as scratch:
        chances: list[Chance] = []
        with PageServer(port) as server:  # First, so that no words are bought for a busy port.
            with metered(llm, config, budget_usd) as meter:
                if log.suffix.lower() == SUFFIX:
                    log, chances = _log_and_chances(log, player, config, meter, Path(scratch))
            check_log(log)
            server.show(log, chances=chances)
            invite(server.url, person=sys.stdout.isatty())
            stay()


def _last_game(data: Path | None) -> Path:
    from actors.recording.files import last_log
    from bot.game.room_config import logs_folder

    if log := last_log(logs_folder(data)):
        return log
    raise WarroomError(f"There is no game log in {logs_folder(data)}. Play a game, or name a file")


def _log_and_chances(
    path: Path, player: str | None, config: Path | None, meter: "Meter | None", folder: Path
) -> "tuple[Path, list[Chance]]":
    from actors.opponent.classifier_models import load_classifiers
    from bot.cli.terminal import tell
    from bot.commentary.casting import cast_replay, commentary_room_config
    from bot.reading.winning import win_curve
    from bot.replay import load
    from bot.review.identity import named

    commentary_room_config(config)  # A mistake in these is not the replay's.
    try:
        replay = load(path)
        cast = cast_replay(replay, path, player=player, config=config, meter=meter, logs=folder)
    except WarroomError as error:
        raise WarroomError(f"{path}: {error}") from error
    if cast.log is None:
        raise WarroomError(" ".join(cast.notices))
    for notice in cast.notices:
        tell(notice)
    me = named(replay, player) if player else replay.players[0]
    return cast.log, win_curve(replay, me.id, load_classifiers(config))
