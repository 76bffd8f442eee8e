"""Errors in one line, pointing at the code that the user can change."""

import sysconfig
import traceback
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from protocol.errors import WarroomError

_OURS = [Path(__file__).parents[2] / name for name in ("actors", "bot", "protocol", "sc2sim")]
_STANDARD_LIBRARY = Path(sysconfig.get_path("stdlib"))


class _Place(NamedTuple):
    file: Path
    line: int
    package: str = ""

    @property
    def installed(self) -> bool:
        return not {"site-packages", "dist-packages"}.isdisjoint(self.file.parts)

    @property
    def built_in(self) -> bool:
        """Whether this is Warroom's own code, or Python's."""
        standard = self.file.is_relative_to(_STANDARD_LIBRARY) and not self.installed
        generated = self.file.name.startswith("<")
        return standard or generated or any(map(self.file.is_relative_to, _OURS))


def describe_error(error: BaseException) -> str:
    """The error's type and message, and the deepest line of the user's own code that led to it.

    Example::

        describe_error(error)  # "KeyError: 'nexus' (mine.py, line 12)"
    """
    places = [
        _Place(Path(frame.f_code.co_filename), line, frame.f_globals.get("__name__", ""))
        for frame, line in traceback.walk_tb(error.__traceback__)
    ]
    name, text = type(error).__name__, _text_of(error)
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        places.append(_Place(Path(error.filename), error.lineno))
        text = error.msg
    if isinstance(error, WarroomError):
        places = [place for place in places if not place.built_in and not place.installed]
    else:
        places = _users(places) or places
        text = f"{name}: {text}" if text else name
    return f"{text} ({places[-1].file.name}, line {places[-1].line})" if places else text


def _users(places: list[_Place]) -> list[_Place]:
    outside = [place for place in places if not place.built_in]
    # An installed extension lies among the libraries, but it is the first that Warroom calls.
    called = next((after for before, after in pairwise(places) if _enters(before, after)), None)
    package = called.package.partition(".")[0] if called else None
    return [p for p in outside if not p.installed or p.package.partition(".")[0] == package]


def _enters(before: _Place, after: _Place) -> bool:
    return before.built_in and not after.built_in


def _text_of(error: BaseException) -> str:
    try:
        return str(error)
    except Exception:  # A user's `__str__` must not break the report of a failure.
        return ""
