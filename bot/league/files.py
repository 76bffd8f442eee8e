"""Reading and writing a league's JSON files, with one message for whatever goes wrong."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import msgspec

from actors.storage.outputs import write_file
from bot.league.design import LeagueError

T = TypeVar("T")


def write_json(path: Path, value: object) -> None:
    write_file(path, msgspec.json.encode(value) + b"\n")


def read_json(path: Path, shape: type[T]) -> T:
    with explained(path):
        return msgspec.json.decode(path.read_text("utf-8-sig"), type=shape)


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise LeagueError(f"Cannot use {path}: {error.strerror}") from error
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise LeagueError(f"{path} is damaged, or from another Warroom ({error})") from error
