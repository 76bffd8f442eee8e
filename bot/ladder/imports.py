"""The source files that some modules need, found by following their imports."""

import ast
from collections.abc import Collection, Iterable, Iterator
from importlib.util import find_spec, resolve_name
from pathlib import Path

from protocol.errors import WarroomError

WARROOM = Path(__file__).parent.parent.parent
PACKAGES = ("actors", "bot", "protocol", "sc2sim")


def source_of(module: str, plugins: Path) -> Path | None:
    """Its file, if it is Warroom's, or if Python takes it from the folder `plugins`."""
    top = module.partition(".")[0]
    if top not in PACKAGES and not _comes_from(top, plugins):
        return None
    path = (WARROOM if top in PACKAGES else plugins).joinpath(*module.split("."))
    return next(filter(Path.is_file, (path / "__init__.py", path.with_suffix(".py"))), None)


def needed_sources(
    modules: Iterable[str], plugins: Path, *, without: Collection[str] = ()
) -> dict[str, Path]:
    """By module. An import counts wherever it stands, so those inside functions do too."""
    found: dict[str, Path] = {}
    waiting, seen = list(modules), {"", *without}
    while waiting:
        if (module := waiting.pop()) in seen:
            continue
        seen.add(module)
        parent = module.rpartition(".")[0]
        waiting.append(parent)
        if path := source_of(module, plugins):
            found[module] = path
            waiting += _imports(path, module if path.stem == "__init__" else parent)
    return found


def _comes_from(top: str, folder: Path) -> bool:
    """A `secrets.py` in the folder is not what `import secrets` loads."""
    if not (top and ((folder / top).is_dir() or (folder / f"{top}.py").is_file())):
        return False
    spec = None if top == "__main__" else find_spec(top)
    places = (spec.submodule_search_locations or [spec.origin]) if spec else []
    return any(place and Path(place).parent.resolve() == folder for place in places)


def _imports(path: Path, package: str) -> Iterator[str]:
    try:
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                base = resolve_name("." * node.level + (node.module or ""), package)
                yield from (f"{base}.{alias.name}" for alias in node.names)
    except (SyntaxError, ImportError) as error:
        raise WarroomError(f"Cannot follow the imports of {path}: {error}") from error
