"""Finding files and folders that were meant as configs, and that their names would keep out."""

import re
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from functools import lru_cache
from pathlib import Path

from actors.config.kinds import EXPERIMENT, Kind, kind_with
from actors.config.yaml_file import ConfigError, content_of
from actors.config.yaml_tree import YamlError, parse

YAML_SUFFIXES = (".yaml", ".yml")
# What an editor or a browser adds to a name. Anything else after `.yaml` marks a backup.
ADDED_SUFFIXES = ("", ".txt", ".text", ".rtf", ".doc", ".docx", ".odt", ".md", ".json")
SETTINGS_SUFFIXES = ("", ".json", ".toml", ".ini", ".cfg", ".conf", ".config")
_MISSPELT_YAML = re.compile(r"(\.(y[aml]{1,4}|aml|ayml|[tu]aml|ya[nm][kl])|[ ,_-]ya?ml|yaml)\Z")
_COPY = re.compile(r"[ _-]*(\bcopy\b|\(\d+\))")
_SET_ASIDE = re.compile(r"(?<![a-z])(old|bak|backups?|archived?|disabled|unused)(?![a-z])|^_")
RENAME = "rename it to {}, or move it out of the folder"


def entries(folder: Path) -> list[Path]:
    try:
        # Editors and archivers leave hidden files behind.
        return sorted(path for path in folder.iterdir() if not path.name.startswith((".", "~$")))
    except OSError as error:
        raise ConfigError(f"Cannot read the folder {folder}: {error.strerror}") from error


def is_yaml(path: Path) -> bool:
    return path.suffix.lower() in YAML_SUFFIXES


def has_name(path: Path, name: str) -> bool:
    return path.name.lower() in (name, name.replace(".yaml", ".yml"))


def misnamed_in_set(folder: Path) -> Iterator[str]:
    """Complaints about a folder such as `advisors`, where every YAML file is one of a set."""
    for path in entries(folder):
        if path.is_dir():
            if inner := next(_yaml_within(path), None):
                yield (
                    f"{inner} would be ignored, because it is in a subfolder: move it into "
                    f"{folder}, or begin the subfolder's name with _ to set it aside"
                )
        elif not is_yaml(path) and (_looks_like_yaml(path) or _kind_of(path)):
            yield f"{path} would be ignored: {RENAME.format(f'{_stem(path)}.yaml')}"


def misnamed_in_config(folder: Path, known: Collection[str]) -> Iterator[str]:
    """Complaints about the top of a config folder, where only the `known` names are read."""
    paths = entries(folder)
    present = {name for name in known for path in paths if has_name(path, name)}
    for path in paths:
        if name := next((name for name in known if has_name(path, name)), None):
            if path.is_dir() and is_yaml(Path(name)):
                yield f"{path} is a folder, where a file is wanted"
            elif path.is_file() and not is_yaml(Path(name)):
                yield f"{path} is a file, where a folder is wanted"
        elif meant := _meant_as(path, known, present):
            into = f"move it into a folder named {meant}, or out of this one"
            is_misplaced = not path.is_dir() and not is_yaml(Path(meant))
            yield f"{path} would be ignored: {into if is_misplaced else RENAME.format(meant)}"
    if not present:
        for inner in (each for path in paths for each in _within(path)):
            if any(has_name(inner, name) for name in known) and _holds_configs(inner):
                yield f"{inner} would be ignored: it is one folder too deep. Give {inner.parent}"


def _meant_as(path: Path, known: Collection[str], present: Collection[str]) -> str | None:
    """A second version beside the real one, such as `models - Copy.yaml`, is no mistake."""
    stem, kind = _stem(path).lower(), _kind_of(path)
    if kind is EXPERIMENT or _SET_ASIDE.search(path.name.lower()):
        return None
    for name in known:
        is_near = _is_typo(stem if name in present else _COPY.sub("", stem), Path(name).stem)
        is_settings = is_yaml(Path(name)) and path.suffix.lower() in SETTINGS_SUFFIXES
        if is_near and (_holds_configs(path) or (is_settings and path.is_file())):
            return kind.home if kind else name
    is_spare = kind and kind.home in present and is_yaml(Path(kind.home or ""))
    return kind.home if kind and not is_spare else None


def _is_typo(stem: str, known: str) -> bool:
    if known in stem and stem not in (known, f"{known}s"):
        return False  # `advisors-b` is another set, for an experiment or for `--advisors`.
    singular = re.sub("(?<=ch)es$|s$", "", known.replace("ies", "y"))
    return bool(get_close_matches(re.sub(r"[\W_]", "", stem), (known, singular), 1, cutoff=0.8))


def _holds_configs(path: Path) -> bool:
    """Which a plugin's module or package does not, nor notes, nor a folder of weights."""
    if not path.is_dir():
        return _looks_like_yaml(path) or bool(_kind_of(path))
    inside = _within(path)
    names = [each.name for each in inside]
    has_configs = "manifest.json" in names or any(map(_looks_like_yaml, inside))
    return not inside or (has_configs and "__init__.py" not in names)


def _yaml_within(folder: Path) -> Iterator[Path]:
    """Two levels down at most: a data folder keeps its leagues' configs deeper than that."""
    if not _SET_ASIDE.search(folder.name.lower()):
        for path in _within(folder):
            yield from filter(_looks_like_yaml, (path, *_within(path)))


def _within(path: Path) -> list[Path]:
    try:
        return entries(path)
    except ConfigError:
        return []  # It is a file, or not ours to read.


def _looks_like_yaml(path: Path) -> bool:
    name = Path(path.name.lower().rstrip(". ") or "_")
    was_added_to = name.suffix in ADDED_SUFFIXES and is_yaml(Path(name.stem))
    return was_added_to or bool(_MISSPELT_YAML.search(name.name))


def _stem(path: Path) -> str:
    return re.sub(r"(?i)[ ,_-]*ya?ml\Z", "", path.name.partition(".")[0]).strip()


def _kind_of(path: Path) -> Kind | None:
    may_be_config = path.suffix.lower() in (*SETTINGS_SUFFIXES, ".txt") or _looks_like_yaml(path)
    try:
        return _kind_written(content_of(path)) if may_be_config and path.is_file() else None
    except ConfigError:
        return None


@lru_cache(maxsize=64)  # The advisors' folder is looked over before every question.
def _kind_written(content: bytes) -> Kind | None:
    try:
        _, data = parse(content)
    except YamlError:
        return None
    return kind_with(data) if isinstance(data, dict) else None
