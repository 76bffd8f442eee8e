"""`warroom ladder-zip`."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from bot.cli.options import Config
from bot.game.options import RaceChoice


def ladder_zip(
    file: Annotated[Path, Argument(metavar="FILE", help="The zip to write.")],
    race: Annotated[
        RaceChoice, Option(case_sensitive=False, help="The bot's race.")
    ] = RaceChoice.PROTOSS,
    config: Config = None,
) -> None:
    """Make an upload for the AI Arena ladder. It fetches Linux wheels over the network."""
    from bot.cli.terminal import console, plain, tell
    from bot.ladder.upload import build_upload

    packed = build_upload(file, config, tell, race=race.value)
    advice = f"Upload it as a {race.title()} bot of type Python, with bot data enabled."
    for line in (*_listing(packed), f"Wrote {file} ({file.stat().st_size / 1e6:.0f} MB). {advice}"):
        console().print(plain(line), soft_wrap=True)


def _listing(packed: Iterable[str]) -> Iterator[str]:
    configs: dict[str, list[str]] = {}
    for path in sorted(packed):
        folder, _, name = path.rpartition("/")
        if path.startswith(("configs/", "vendor/")):
            configs.setdefault(folder, []).append(name)
    yield "Packed Warroom's own code, the wheels, and these:"
    yield from (f"  {folder}/: {', '.join(names)}" for folder, names in sorted(configs.items()))
