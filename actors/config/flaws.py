"""A flaw is a part of a valid config that cannot work as meant. It is told, and the file plays."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from multiprocessing import parent_process
from pathlib import Path
from typing import NamedTuple

from actors.config.mistakes import Key, spell
from actors.config.secrets import mask_secrets
from actors.config.yaml_file import Source
from protocol.wording import printable

Complaint = tuple[tuple[Key, ...], str]  # The keys that lead to a flaw, and a sentence about it.


class Flaw(NamedTuple):
    path: Path
    line: int
    text: str

    def __str__(self) -> str:
        return f"{self.path}, line {self.line}: {self.text}"

    @property
    def notice(self) -> str:
        """With no folder, because each game of a league has its own copy of the file."""
        return f"{self.path.name}, line {self.line}: {self.text}."


_collected: ContextVar[list[Flaw] | None] = ContextVar("collected", default=None)


def flaws_at(source: Source, complaints: Iterable[Complaint]) -> tuple[Flaw, ...]:
    found = (
        Flaw(source.path, source.line(keys, text), mask_secrets(f"{spell(keys)}: {text}"))
        for keys, text in complaints
    )
    return tuple(sorted(set(found)))


def warn(flaws: Iterable[Flaw]) -> None:
    """Each once, to the `warroom` logger, which writes to standard error unless it is set up."""
    if (collected := _collected.get()) is not None:
        collected += (flaw for flaw in flaws if flaw not in collected)
    elif parent_process() is None:  # A worker reads what its parent has already warned of.
        for flaw in flaws:
            _log_once(flaw.notice)


@contextmanager
def collecting_flaws() -> Iterator[list[Flaw]]:
    """The flaws of the files that are read in the block, which are then not logged."""
    flaws: list[Flaw] = []
    token = _collected.set(flaws)
    try:
        yield flaws
    finally:
        _collected.reset(token)


@cache
def _log_once(notice: str) -> None:
    logging.getLogger("warroom").warning(printable(notice))
