"""Writing a league's files, so that being killed never leaves half of one."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import msgspec

from bot.league.design import LeagueError

T = TypeVar("T")


def write(path: Path, content: bytes) -> None:
    draft = path.with_name(f".{path.name}.part")
    with explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(content)
        draft.replace(path)


def write_json(path: Path, value: object) -> None:
    write(path, msgspec.json.encode(value) + b"\n")


def read_json(path: Path, shape: type[T]) -> T:
    with explained(path):
        return msgspec.json.decode(path.read_text("utf-8-sig"), type=shape)


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise LeagueError(f"Cannot use {path}: {error.strerror}") from error
    except (msgspec.DecodeError, UnicodeError) as error:
        raise LeagueError(f"{path} is damaged, or from another Warroom ({error})") from error
