"""`warroom cast`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit

from bot.cli.options import Budget, Config, Data, Json, Llm, ReplaysAtOnce, Viewpoint
from protocol.errors import WarroomError

if TYPE_CHECKING:
    from bot.commentary.casting import ReplayCast


def cast(
    paths: Annotated[list[Path], Argument(metavar="PATH...", help="Replays, or folders of them.")],
    player: Viewpoint = None,
    jobs: ReplaysAtOnce = None,
    llm: Llm = "off",
    budget_usd: Budget = None,
    config: Config = None,
    data: Data = None,
    json: Json = False,
) -> None:
    """Commentate replays. With --json, each line comes with the state that it describes."""
    from functools import partial

    from bot.cli.spending import metered
    from bot.cli.terminal import tell
    from bot.commentary.casting import cast_file, commentary_room_config
    from bot.replay.files import find_replays, map_files

    files, failures = find_replays(paths), 0
    if not commentary_room_config(config).commentators:
        raise WarroomError(f"The commentators folder in {config} holds no commentator files")
    with metered(llm, config, budget_usd) as meter:
        work = partial(cast_file, player=player, config=config, meter=meter)
        for path, result in map_files(work, files, jobs=jobs, on_threads=meter is not None):
            if isinstance(result, WarroomError):
                failures += 1
                tell(f"{path}: {result}")
            else:
                _show(path, result, json=json)
    if failures == len(files):
        raise Exit(1)


def _show(path: Path, cast: "ReplayCast", *, json: bool) -> None:
    from bot.cli.terminal import console, plain, print_json, tell
    from protocol.commentary import Seat

    for notice in cast.notices:
        tell(notice)
    if json:
        for line in cast.lines:
            print_json(line)
        return
    out = console()
    out.print(plain(path, "bold") + plain(" (machine-written)", "not bold dim"), soft_wrap=True)
    for line in cast.lines:
        who = plain(f"{line.time:>5}  {line.persona:<11} ", "dim")
        said = plain(line.text, "cyan" if line.seat is Seat.NARRATOR else "")
        out.print(who, said, sep="", soft_wrap=True)
