"""`warroom init`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from protocol.errors import WarroomError


def init(folder: Annotated[Path, Argument(metavar="DIR")]) -> None:
    """Write editable copies of the configs. Whatever is already in DIR is kept as it is."""
    from actors.config.folder import PACKAGED, own_or_packaged
    from actors.storage.folders import write_folder
    from actors.storage.outputs import write_file
    from bot.cli.terminal import console, plain

    out = console()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for source in sorted(PACKAGED.glob("[!.]*")):
            existing = own_or_packaged(source.name, folder)
            # A folder is a whole set: a file that the user removed from it must stay removed.
            if existing != source and (existing.is_file() or any(existing.iterdir())):
                out.print(plain(f"kept   {existing}", "dim"), soft_wrap=True)
                continue
            target = folder / source.name if existing == source else existing
            if source.is_dir():
                write_folder(target, {file.name: file.read_bytes() for file in source.iterdir()})
            else:
                write_file(target, source.read_bytes())
            out.print(plain(f"wrote  {target}"), soft_wrap=True)
    except OSError as error:
        raise WarroomError(f"Cannot write to {folder}: {error.strerror or error}") from error
    out.print(plain(f'Edit them, then run: warroom play --config "{folder}"'), soft_wrap=True)
