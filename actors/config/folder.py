"""Where data is kept, and where configs come from: the user's folder, else the package."""

from pathlib import Path
from typing import Protocol, TypeVar

from platformdirs import user_data_path

from actors.config.yaml_file import ConfigError, read_yaml


class Named(Protocol):
    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=Named)

_ACTORS = Path(__file__).parent.parent
# A wheel carries the configs inside this package; a checkout has them beside it.
PACKAGED = _ACTORS / "configs" if (_ACTORS / "configs").is_dir() else _ACTORS.parent / "configs"


def data_folder(chosen: Path | None = None) -> Path:
    return chosen or user_data_path("warroom", appauthor=False)


def locate(name: str, folder: Path | None = None) -> Path:
    """The file or folder of this name in `folder`, or else the packaged one."""
    if folder is None:
        return PACKAGED / name
    entries, known = _entries(folder), [path.name for path in _entries(PACKAGED)]
    if yaml_files(folder) and not any(_same_name(path, each) for path in entries for each in known):
        raise ConfigError(
            f"--config {folder} holds none of {', '.join(known)}. "
            "For a folder of advisor files, use --advisors"
        )
    own = [path for path in entries if _same_name(path, name)]
    if len(own) > 1:
        raise ConfigError(f"{folder} holds both {own[0].name} and {own[1].name}: keep one")
    return own[0] if own else PACKAGED / name


def yaml_files(folder: Path) -> list[Path]:
    return [path for path in _entries(folder) if path.suffix.lower() in (".yaml", ".yml")]


def read_named(folder: Path, shape: type[N]) -> dict[str, N]:
    """One entry a file, in order of name, so that renaming a file changes nothing."""
    found: dict[str, N] = {}
    for path in yaml_files(folder):
        entry = read_yaml(path, shape)
        if found.setdefault(entry.name, entry) is not entry:
            raise ConfigError(f"{path}: name: '{entry.name}' is already used by another file")
    return dict(sorted(found.items()))


def _entries(folder: Path) -> list[Path]:
    try:
        # Editors and archivers leave hidden files behind.
        return sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    except OSError as error:
        raise ConfigError(f"Cannot read the folder {folder}: {error.strerror}") from error


def _same_name(path: Path, name: str) -> bool:
    return path.name.lower() in (name, name.replace(".yaml", ".yml"))
