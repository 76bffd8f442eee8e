"""The maps that games are played on: generated ones, and recordings of real ones."""

from pathlib import Path

from protocol.errors import WarroomError
from sc2sim.launch import GENERATED_MAPS
from sc2sim.maps.generated import generate
from sc2sim.maps.layout import Layout
from sc2sim.maps.recorded import layout_of
from sc2sim.maps.recording import RecordingError, read_recording

__all__ = ["Layout", "MapError", "load_map"]


class MapError(WarroomError):
    """There is no such map, or its file cannot be used."""


def load_map(name: str) -> Layout:
    """The layout of a generated map, by name, or of a `.sc2rec` file. Raises `MapError`.

    Example::

        print(load_map("Highlands").starts)
    """
    for known in GENERATED_MAPS:
        if name.lower() == known.lower():
            return generate(known)
    path = Path(name)
    if path.suffix.lower() != ".sc2rec":
        raise MapError(
            f"The simulator has no map '{name}'. "
            f"Give one of {', '.join(GENERATED_MAPS)}, or a .sc2rec file"
        )
    try:
        return layout_of(read_recording(path))
    except RecordingError as error:
        raise MapError(str(error)) from error
    except ValueError as error:
        raise MapError(f"{path} cannot be played on: {error}") from error
