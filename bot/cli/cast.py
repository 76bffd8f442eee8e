"""`warroom cast`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from bot.cli.common import Config, Data, Json, Llm, Viewpoint


def cast(
    paths: Annotated[list[Path], Argument(metavar="PATH...", help="Replays, or folders of them.")],
    player: Viewpoint = None,
    jobs: Annotated[
        int | None,
        Option(min=1, metavar="N", help="Processes.  [default: one a core, or one with --llm]"),
    ] = None,
    llm: Llm = "off",
    config: Config = None,
    data: Data = None,
    json: Json = False,
) -> None:
    """Commentate replays. With --json, each line comes with the state that it describes."""
    from functools import partial

    from bot.cli.terminal import console, plain, print_json, tell
    from bot.commentary.casting import booth_staff, cast_file
    from bot.replay.library import find_replays, map_files
    from protocol.commentary import Seat
    from protocol.errors import WarroomError

    files, out = find_replays(paths), console()
    if not booth_staff(config, llm).commentators:
        raise WarroomError(f"The commentators folder in {config} holds no commentator files")
    work = partial(cast_file, player=player, config=config, llm=llm)
    failures = 0
    for path, result in map_files(work, files, jobs=jobs or (None if llm == "off" else 1)):
        if isinstance(result, WarroomError):
            failures += 1
            tell(f"{path}: {result}")
            continue
        for notice in result.notices:
            tell(notice)
        if json:
            for line in result.lines:
                print_json(line)
            continue
        out.print(plain(path, "bold") + plain(" (machine-written)", "not bold dim"), soft_wrap=True)
        for line in result.lines:
            who = plain(f"{line.time:>5}  {line.persona:<11} ", "dim")
            said = plain(line.text, "cyan" if line.seat is Seat.NARRATOR else "")
            out.print(who, said, sep="", soft_wrap=True)
    if failures == len(files):
        raise Exit(1)
