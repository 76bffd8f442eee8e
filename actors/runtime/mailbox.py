"""Messages that wait for one actor, where a `latest_only` one replaces the one before it."""

from collections import deque
from dataclasses import dataclass
from typing import Any

from actors.runtime.storms import Cause
from protocol.message import Message

# Nothing that must be kept is ever dropped: an actor this far behind is quarantined instead.
CAPACITY = 10_000


@dataclass(slots=True)
class Letter:
    message: Message
    cause: Cause[Any] | None = None
    envelope: Any = None  # pykka's, on threads.

    @property
    def awaited(self) -> bool:
        """Whether somebody waits on pykka's `ask` or `stop`, so that it must not be dropped."""
        return self.envelope is not None and self.envelope.reply_to is not None


class Mailbox:
    def __init__(self) -> None:
        self.waiting: deque[Letter] = deque()
        self._deepest = 0

    def __len__(self) -> int:
        return len(self.waiting)

    def put(self, letter: Letter) -> bool:
        """Add a letter. False if it replaced an older one, so that the mailbox did not grow."""
        waiting = self.waiting
        before = len(waiting)
        if before and not letter.awaited and letter.message.latest_only:
            self._replace_older(letter)
        waiting.append(letter)
        after = len(waiting)
        if after > self._deepest:
            self._deepest = after
        return after > before

    def take(self) -> Letter | None:
        return self.waiting.popleft() if self.waiting else None

    def deepest(self) -> int:
        """The most that have waited at once since the last call."""
        deepest, self._deepest = self._deepest, len(self.waiting)
        return deepest

    def clear(self) -> None:
        self.waiting = deque(letter for letter in self.waiting if letter.awaited)

    def _replace_older(self, new: Letter) -> None:
        behind: list[Message] = []
        for old in reversed(self.waiting):
            if type(old.message) is type(new.message):
                if not old.awaited and not any(map(old.message.must_precede, behind)):
                    new.message = new.message.replacing(old.message)
                    del self.waiting[-1 - len(behind)]
                return
            behind.append(old.message)
