"""Messages that wait for one actor."""

from collections import deque

from protocol.message import Message

# Nothing that must be kept is ever dropped: an actor this far behind is quarantined instead.
CAPACITY = 10_000


class Mailbox:
    def __init__(self) -> None:
        self._waiting: deque[Message] = deque()
        self._deepest = 0

    def __len__(self) -> int:
        return len(self._waiting)

    def put(self, message: Message) -> bool:
        """Add a message. False if it replaced an older one, so that the mailbox did not grow."""
        before = len(self._waiting)
        if message.latest_only and before:
            self._waiting = deque(old for old in self._waiting if type(old) is not type(message))
        self._waiting.append(message)
        self._deepest = max(self._deepest, len(self._waiting))
        return len(self._waiting) > before

    def take(self) -> Message | None:
        return self._waiting.popleft() if self._waiting else None

    def deepest(self) -> int:
        """The most that have waited at once since the last call."""
        deepest, self._deepest = self._deepest, len(self._waiting)
        return deepest

    def clear(self) -> None:
        self._waiting.clear()
