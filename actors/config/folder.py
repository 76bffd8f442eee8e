"""Where data is kept, and where configs come from: the user's folder, else the package."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Protocol, TypeVar

from platformdirs import user_data_path

from actors.config.flaws import Complaint, flaws_at, warn
from actors.config.misnamed import entries, has_name, is_yaml, misnamed_in_config, misnamed_in_set
from actors.config.yaml_file import ConfigError, read_with_source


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
    """The file or folder of this name in `folder`, or else the packaged one.

    Raises ConfigError if anything in `folder` was meant as a config, and would not be read.
    """
    if folder is None:
        return PACKAGED / name
    paths, known = entries(folder), [path.name for path in entries(PACKAGED)]
    complaint = next(misnamed_in_config(folder, known), None)
    has_known = any(has_name(path, each) for path in paths for each in known)
    if any(map(is_yaml, paths)) and not has_known:
        holds_none = f"--config {folder} holds none of {', '.join(known)}"
        advice = "For a folder of advisor files, use --advisors"
        raise ConfigError(". ".join(filter(None, (holds_none, complaint, advice))))
    if complaint:
        raise ConfigError(complaint)
    return own_or_packaged(name, folder)


def own_or_packaged(name: str, folder: Path) -> Path:
    """As `locate`, for a folder that is yet to be made a config folder and may hold anything."""
    own = [path for path in entries(folder) if has_name(path, name)]
    if len(own) > 1:
        raise ConfigError(f"{folder} holds both {own[0].name} and {own[1].name}: keep one")
    return own[0] if own else PACKAGED / name


def yaml_files(folder: Path) -> list[Path]:
    """Raises ConfigError if any other file there was meant to be among them."""
    if complaint := next(misnamed_in_set(folder), None):
        raise ConfigError(complaint)
    return list(filter(is_yaml, entries(folder)))


def read_named(
    folder: Path, shape: type[N], find_flaws: Callable[[N], Iterable[Complaint]] = lambda _: ()
) -> dict[str, N]:
    """One entry a file, in order of name, so that renaming a file changes nothing."""
    found: dict[str, N] = {}
    for path in yaml_files(folder):
        entry, source = read_with_source(path, shape)
        if found.setdefault(entry.name, entry) is not entry:
            raise source.error([], f"name: '{entry.name}' is already used by another file")
        warn(flaws_at(source, find_flaws(entry)))
    return dict(sorted(found.items()))
