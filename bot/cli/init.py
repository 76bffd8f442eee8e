"""`warroom init`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from protocol.errors import WarroomError


def init(folder: Annotated[Path, Argument(metavar="DIR")]) -> None:
    """Write editable copies of the configs. Whatever is already in DIR is kept as it is."""
    import shutil

    from actors.config.folder import PACKAGED, locate
    from bot.cli.terminal import console, plain

    out = console()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for source in sorted(PACKAGED.iterdir()):
            existing, target = locate(source.name, folder), folder / source.name
            # A folder is a whole set: a file that the user removed from it must stay removed.
            if existing != source and (existing.is_file() or any(existing.iterdir())):
                out.print(plain(f"kept   {existing}", "dim"), soft_wrap=True)
                continue
            if source.is_dir():
                shutil.copytree(source, target, copy_function=shutil.copyfile, dirs_exist_ok=True)
            else:
                shutil.copyfile(source, target)
            out.print(plain(f"wrote  {target}"), soft_wrap=True)
    except OSError as error:
        raise WarroomError(f"Cannot write to {folder}: {error.strerror or error}") from error
    out.print(plain(f'Edit them, then run: warroom play --config "{folder}"'), soft_wrap=True)
