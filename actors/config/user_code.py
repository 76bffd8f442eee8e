"""Importing what a config file names: a module that is installed, or that lies beside the file."""

import importlib
import pkgutil
import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

# Each config folder, with the top-level modules that were first imported because it names them.
_named_by: dict[Path, set[str]] = {}


def import_name(name: str, beside: Path) -> Any:
    """`name` is `module:attribute`. Whatever the module raises is passed on."""
    folder, module = beside.resolve(), name.partition(":")[0].partition(".")[0]
    if folder not in _named_by:
        importlib.invalidate_caches()
    for other in _named_by.keys() - {folder}:
        if _holds(folder, module) and _holds(other, module):
            _forget(other)  # Two folders in one process may each have a module of the same name.
    _named_by.setdefault(folder, set()).update(() if module in sys.modules else [module])
    if str(folder) not in sys.path:
        sys.path.append(str(folder))
    return pkgutil.resolve_name(name)


@contextmanager
def forgetting(folder: Path) -> Iterator[Path]:
    """Afterwards, the code that a config folder brought in is imported afresh, with no state."""
    folder, search_path, known = folder.resolve(), sys.path[:], set(sys.modules)
    try:
        yield folder
    finally:
        _forget(folder, spare=known)
        sys.path[:] = search_path


def _holds(folder: Path, module: str) -> bool:
    return (folder / f"{module}.py").is_file() or (folder / module).is_dir()


def _forget(folder: Path, spare: Collection[str] = ()) -> None:
    named = _named_by.pop(folder, set())
    for name in sys.modules.keys() - spare:
        if _was_found_in(folder, name) or (name.partition(".")[0] in named and _is_source(name)):
            del sys.modules[name]
    sys.path[:] = [each for each in sys.path if each != str(folder)]
    sys.path_importer_cache.pop(str(folder), None)


def _is_source(name: str) -> bool:
    """A compiled module cannot be loaded twice."""
    return (getattr(sys.modules[name], "__file__", None) or ".py").endswith(".py")


def _was_found_in(folder: Path, name: str) -> bool:
    """By its name, since an installed library may lie somewhere under the folder too."""
    spec = getattr(sys.modules[name], "__spec__", None)
    places = (spec.origin, *(spec.submodule_search_locations or ())) if spec else ()
    stem = str(folder.joinpath(*name.split(".")))
    return stem in places or f"{stem}.py" in places
