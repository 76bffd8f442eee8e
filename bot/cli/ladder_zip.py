"""`warroom ladder-zip`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from bot.cli.common import Config


def ladder_zip(
    file: Annotated[Path, Argument(metavar="FILE", help="The zip to write.")], config: Config = None
) -> None:
    """Make an upload for the AI Arena ladder."""
    from bot.cli.terminal import console, plain, tell
    from bot.ladder.upload import build_upload

    tell("Fetching Linux wheels and packing the bot.")
    size = build_upload(file, config)
    advice = "Upload it as a Protoss bot of type Python, with bot data enabled."
    console().print(plain(f"Wrote {file} ({size / 1e6:.0f} MB). {advice}"), soft_wrap=True)
