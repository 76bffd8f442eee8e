"""The one way to write a file: beside it, then rename. A reader sees all of the old or the new."""

import os
import re
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from secrets import token_hex
from typing import NamedTuple

from protocol.errors import WarroomError

# A page or an archive under one of these names would later be taken for what it is not.
STORED_SUFFIXES = (".sqlite", ".sc2replay", ".json", ".gz", ".yaml", ".yml", ".onnx", ".py")


class OutputError(WarroomError):
    """A file could not be written, or must not be."""


class FileKind(NamedTuple):
    """What an output may replace."""

    name: str
    matches: Callable[[Path], bool]


def text_kind(name: str, beginning: str) -> FileKind:
    """Files whose first kilobyte matches the pattern `beginning`."""

    def matches(path: Path) -> bool:
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            return bool(re.match(beginning, file.read(1024), re.DOTALL))

    return FileKind(name, matches)


def check_output(path: Path, kind: FileKind) -> None:
    """Refuse a path that the user named, unless it is free or holds a file of the same kind."""
    with _explained(path):
        if not path.parent.is_dir():
            raise OutputError(f"Cannot write {path}: there is no folder {path.parent}.")
        if path.exists() and not (path.is_file() and (_is_empty(path) or kind.matches(path))):
            raise OutputError(
                f"{path} is not {kind.name}, and is left as it is. Name another file."
            )
        if path.suffix.lower() in STORED_SUFFIXES:
            raise OutputError(f"{path} is no name for {kind.name}. Name another file.")


def write_file(path: Path, content: bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(content)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a draft to write, which takes the place of `path` if the block ends well."""
    target = Path(os.path.realpath(path))  # A link stays a link.
    draft = draft_beside(target)
    try:
        with _explained(path):
            target.parent.mkdir(parents=True, exist_ok=True)
            yield draft
            with draft.open("r+b") as file:
                os.fsync(file.fileno())  # Or a power cut could leave the new name on an empty file.
            with suppress(OSError):  # It is new, or its drive has no permissions.
                shutil.copymode(target, draft)
            draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()


def draft_beside(target: Path) -> Path:
    return target.with_name(f".warroom-{token_hex(4)}.part")


def _is_empty(path: Path) -> bool:
    return not path.stat().st_size


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise OutputError(f"Cannot write {path}: {error.strerror or error}.") from error
