"""The maps that games are played on: generated ones, and recordings of real ones."""

from pathlib import Path

from protocol.errors import WarroomError
from sc2sim.launch import GENERATED_MAPS, MAP_FILES, is_map_file
from sc2sim.maps.generated import generate
from sc2sim.maps.layout import Layout
from sc2sim.maps.pickles import read_pickle
from sc2sim.maps.recorded import layout_of
from sc2sim.maps.recording import Recording, RecordingError, is_recording, packed, read_recording

__all__ = ["Layout", "MapError", "Recording", "is_recording", "layout_of", "load_map", "packed"]


class MapError(WarroomError):
    """There is no such map, or its file cannot be used."""


def load_map(name: str) -> Layout:
    """A generated map by name, a `.sc2rec` file, or a `.xz` map pickle. Raises `MapError`.

    Example::

        print(load_map("Highlands").starts)
    """
    for known in GENERATED_MAPS:
        if name.lower() == known.lower():
            return generate(known)
    if not is_map_file(name):
        raise MapError(
            f"The simulator has no map '{name}'. "
            f"Give one of {', '.join(GENERATED_MAPS)}, or {MAP_FILES}"
        )
    path = Path(name)
    read = read_pickle if path.suffix.lower() == ".xz" else read_recording
    try:
        return layout_of(read(path))
    except RecordingError as error:
        raise MapError(str(error)) from error
    except ValueError as error:
        raise MapError(f"{path} cannot be played on: {error}") from error
