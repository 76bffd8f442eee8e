"""What an actor is, and all that it can do."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, Protocol

from protocol.message import Message


class Timer(Protocol):
    def cancel(self) -> None: ...


class Context(Protocol):
    def send(self, message: Message, *, to: str | None = None) -> None:
        """Tell every other actor that hears this type of message, or only the one named."""

    def later(self, seconds: float, message: Message) -> Timer:
        """Tell this same actor, after a time."""

    def when_done(self, work: Future[Any]) -> None:
        """Tell this same actor the message that `work` ends in, unless it is cancelled.

        If `work` raises, that counts as a failure of this actor.
        """

    def spawn(self, name: str, build: Callable[[], "Actor"]) -> None:
        """Start an actor in place of any of that name, and tell it how the game stands."""

    def now(self) -> float:
        """Seconds on the host's clock, which is not game time."""


class Actor(Protocol):
    """A plain class. It hears the types that `receive` is annotated to take, one at a time.

    It may also have a `close()` method, which is called when it stops or restarts; a
    `take_over(old)` method, to keep through a restart what must not be forgotten; and
    `foreign = True` if it runs other people's code, which the inline host must be able to abandon.

    Example::

        class Miser:
            def receive(self, message: Snapshot, ctx: Context) -> None:
                if message.minerals > 1000:
                    ctx.send(Notice("Spend your money."))
    """

    def receive(self, message: Any, ctx: Context) -> None: ...
