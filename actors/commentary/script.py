"""Cues that were written ahead, as a replay's are."""

from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

from actors.commentary.cues import Cue
from protocol.game import Result
from protocol.moments import Moment
from protocol.tick import Situation


class Script(NamedTuple):
    cues: tuple[Cue, ...]
    closing: tuple[Cue, ...]


class ScriptedCues:
    def __init__(self, script: Script) -> None:
        self._to_come, self._closing = deque(script.cues), script.closing

    def note(self, moment: Moment) -> None:
        """A script has already taken in all that happens."""

    def cue(self, now: Situation) -> Cue | None:
        due = self._to_come and self._to_come[0].loop <= now.loop
        return self._to_come.popleft() if due else None

    def closing(self, now: Situation, result: Result) -> Iterable[Cue]:
        return (*self._to_come, *self._closing)
