"""Which of the Python files beside `plugins.yaml` it uses. Any other may be private."""

import ast
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib.machinery import PathFinder
from importlib.util import resolve_name
from pathlib import Path

from actors.config.yaml_file import read_yaml
from actors.plugins.schema import PluginsFile, extension_target
from protocol.tick import Stage

IMPORTERS = ("import_module", "__import__")


def plugin_modules(path: Path) -> dict[str, Path]:
    """By their paths from the folder of this `plugins.yaml`.

    Call it after `load_plugins`, so that a module whose name is worked out on import is found too.
    """
    folder, chosen = path.parent.resolve(), read_yaml(path, PluginsFile)
    names = (
        *(getattr(chosen, stage) for stage in Stage),
        *map(extension_target, chosen.extensions),
    )
    waiting = [name.partition(":")[0] for name in names] + _loaded_from(folder)
    seen, found = set(), {}
    while waiting:
        if (name := waiting.pop()) and name not in seen:
            seen.add(name)
            waiting.append(name.rpartition(".")[0])
            if (file := _file_of(name, folder)) and not _is_installed(name, folder):
                found[file.relative_to(folder).as_posix()] = file
                waiting += _imports(file, ".".join(file.relative_to(folder).parent.parts))
    return dict(sorted(found.items()))


def _loaded_from(folder: Path) -> list[str]:
    files = {
        name: getattr(each, "__dict__", {}).get("__file__")
        for name, each in sys.modules.copy().items()
    }
    inside = {name: file for name, file in files.items() if str(file).startswith(str(folder))}
    return [name for name, file in inside.items() if file == str(_file_of(name, folder))]


def _file_of(name: str, folder: Path) -> Path | None:
    stem = folder.joinpath(*name.split("."))
    return next(filter(Path.is_file, (stem / "__init__.py", Path(f"{stem}.py"))), None)


def _is_installed(name: str, folder: Path) -> bool:
    """Such a module is imported in place of the file of the same name."""
    elsewhere = [each for each in sys.path if Path(each).resolve() != folder]
    spec = PathFinder.find_spec(name.partition(".")[0], elsewhere)
    return bool(spec and spec.origin)


def _imports(file: Path, package: str) -> Iterator[str]:
    """Every name that may be a module's, also of those that are imported only in mid game."""
    try:
        tree = ast.parse(file.read_bytes())
    except (OSError, SyntaxError, ValueError):  # It will say so itself, if it is ever imported.
        return
    for node in ast.walk(tree):
        with suppress(ImportError):  # A relative import that leads out of its package.
            yield from (resolve_name(name, package) for name in _names_in(node))


def _names_in(node: ast.AST) -> list[str]:
    match node:
        case ast.Import():
            return [each.name for each in node.names]
        case ast.ImportFrom():
            stem = "." * node.level + (f"{node.module}." if node.module else "")
            return [stem + each.name for each in node.names]
        case ast.Call(
            func=ast.Name(id=called) | ast.Attribute(attr=called),
            args=[ast.Constant(value=str(name)), *_],
        ) if called in IMPORTERS and name.replace(".", "").isidentifier():
            return [name]
    return []
