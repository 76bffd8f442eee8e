"""A digest of everything but the replay and the player that a review depends on."""

import hashlib
import os
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

import msgspec

from actors.config.folder import PACKAGED
from actors.config.misnamed import entries, has_name

ROOT = Path(__file__).parents[2]
PACKAGES = ("actors", "bot", "protocol")
# What no review reads, and a user often edits. A test holds that this stays so.
UNREAD_CONFIGS = ("advisors", "commentators", "models.yaml")
UNFINISHED_TRAINING = ".classifier-new"


def rules_digest(config: Path | None) -> str:
    own = _digest(_files(_configs(config) if config else ()), config or ROOT)
    return hashlib.sha256(f"{_installed()} {own}".encode()).hexdigest()[:16]


def installed_files() -> Iterator[str]:
    """The code, with its tables, models and configs."""
    return _files([*(ROOT / package for package in PACKAGES), *_configs(PACKAGED)])


@cache
def _installed() -> str:
    libraries = sorted(each.name for each in Path(msgspec.__file__).parents[1].glob("*.dist-info"))
    return f"{sys.version} {libraries} {_digest(installed_files(), ROOT)}"


def _configs(folder: Path) -> list[Path]:
    """A config folder may hold much else, such as the replays themselves."""
    names = [each.name for each in entries(PACKAGED) if each.name not in UNREAD_CONFIGS]
    own = [path for path in entries(folder) if any(has_name(path, name) for name in names)]
    return [*own, folder / UNFINISHED_TRAINING]


def _files(paths: Iterable[Path]) -> Iterator[str]:
    for path in paths:
        if path.is_file():
            yield str(path)
        for folder, folders, names in os.walk(path):
            folders[:] = sorted(set(folders) - {"__pycache__"})
            yield from (os.path.join(folder, name) for name in sorted(names))  # noqa: PTH118


def _digest(files: Iterable[str], root: Path) -> str:
    digest = hashlib.sha256()
    for name in files:
        try:
            with open(name, "rb", buffering=0) as file:  # noqa: PTH123 - It is twice as quick.
                content = file.read()
        except OSError:  # Such as an editor's lock, which no review can have read either.
            continue
        digest.update(f"{name.removeprefix(str(root))!a} {len(content)}\n".encode() + content)
    return digest.hexdigest()
