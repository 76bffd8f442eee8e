"""Importing what a config file names: a module that is installed, or that lies beside the file."""

import importlib
import pkgutil
import sys
from pathlib import Path
from typing import Any

_config_folders: set[Path] = set()


def import_name(name: str, beside: Path) -> Any:
    """`name` is `module:attribute`. Whatever the module raises is passed on."""
    folder, module = beside.resolve(), name.partition(":")[0].partition(".")[0]
    if folder not in _config_folders:
        importlib.invalidate_caches()
    for other in _config_folders - {folder}:
        if _holds(folder, module) and _holds(other, module):
            _forget(other)
    _config_folders.add(folder)
    if str(folder) not in sys.path:
        sys.path.append(str(folder))
    return pkgutil.resolve_name(name)


def _holds(folder: Path, module: str) -> bool:
    return (folder / f"{module}.py").is_file() or (folder / module).is_dir()


def _forget(folder: Path) -> None:
    """Two config folders in one process may each have a module of the same name."""
    for name in [name for name in sys.modules if was_found_in(folder, name)]:
        del sys.modules[name]
    sys.path[:] = [each for each in sys.path if each != str(folder)]
    _config_folders.discard(folder)


def was_found_in(folder: Path, name: str) -> bool:
    """By its name, since an installed library may lie somewhere under the folder too."""
    spec = getattr(sys.modules[name], "__spec__", None)
    places = (spec.origin, *(spec.submodule_search_locations or ())) if spec else ()
    stem = str(folder.joinpath(*name.split(".")))
    return stem in places or f"{stem}.py" in places
