"""A queue of news to respond to. The router keeps one for each role, and the caster has one."""

from collections.abc import Sequence
from typing import Generic, Protocol, TypeVar


class QueueItem(Protocol):
    @property
    def kind(self) -> str: ...

    @property
    def loop(self) -> int: ...


N = TypeVar("N", bound=QueueItem)


class NewsQueue(Generic[N]):
    """Holds only the most pressing news, by the order of `kinds`, and for `patience` loops."""

    def __init__(self, kinds: Sequence[str], patience: int) -> None:
        self.free_at = 0
        self._kinds = kinds
        self._patience = patience
        self._waiting: N | None = None

    def note(self, news: N) -> None:
        if news.kind in self._kinds and (
            (waiting := self._waiting) is None
            or max(news.loop, self.free_at) - waiting.loop > self._patience
            or self._kinds.index(news.kind) <= self._kinds.index(waiting.kind)
        ):
            self._waiting = news

    def take(self, loop: int) -> N | None:
        if self._waiting is None or loop < self.free_at:
            return None
        news, self._waiting = self._waiting, None
        return news if loop - news.loop <= self._patience else None
