"""`warroom sim record-map`: a real map, kept for the simulator."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option


def record_map(
    name: Annotated[
        str, Argument(metavar="NAME", help="An installed map's name, or a .SC2Map file.")
    ],
    out: Annotated[
        Path | None, Option(metavar="FILE", help="Where to keep it.  [default: NAME.sc2rec]")
    ] = None,
) -> None:
    """Record a map from an installed StarCraft II, for use with --map."""
    from bot.game import record_map as recorder  # burnysc2 is slow to import.

    file = Path(name)
    out = out or Path(f"{file.stem if file.suffix.lower() == '.sc2map' else file.name}.sc2rec")
    layout = recorder.record_map(name, out)
    print(f"Recorded {len(layout.starts)} starts and {len(layout.bases)} bases in {out}")
