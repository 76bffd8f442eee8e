"""An extension that is installed here, as files for an upload's `vendor` folder."""

from importlib.machinery import EXTENSION_SUFFIXES
from importlib.metadata import entry_points
from importlib.util import find_spec
from pathlib import Path

from actors.config.yaml_file import ConfigError
from actors.plugins.schema import ENTRY_POINTS, extension_target

COMPILED = (*EXTENSION_SUFFIXES, ".so", ".pyd")


def installed_files(name: str) -> dict[str, Path]:
    """Its top-level package's code, and whatever else its distribution put in that package."""
    package = extension_target(name).partition(":")[0].partition(".")[0]
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ConfigError(f"The extension {name} cannot be packed: give '{package}' an __init__.py")
    origin, is_package = Path(spec.origin), bool(spec.submodule_search_locations)
    code = [*origin.parent.rglob("*")] if is_package else [origin]
    if any(path.name.endswith(COMPILED) for path in code):
        raise ConfigError(f"The extension {name} cannot be packed: it is not pure Python")
    root = origin.parent.parent if is_package else origin.parent
    files = {path.relative_to(root).as_posix(): path for path in code if path.suffix == ".py"}
    for point in entry_points(group=ENTRY_POINTS):
        if point.dist and point.module.partition(".")[0] == package:
            for path in point.dist.files or ():
                inside = path.parts[0] == package and path.suffix != ".pyc"
                if inside or path.name in ("METADATA", "entry_points.txt"):
                    files[path.as_posix()] = Path(path.locate())
    return files
