"""One actor: messages in, messages out, on a clock that the test moves."""

from collections.abc import Callable
from typing import Self, TypeVar

from actors.runtime import Actor, InlineHost, hears
from actors.runtime.cell import Cell
from protocol.message import ActorFailed, Message, Notice

M = TypeVar("M", bound=Message)


class Harness:
    """Runs one actor as the inline host does. Whatever a host would report fails the test.

    `latency` sets how long real work, such as a model call, seems to take. Example::

        with Harness(Miser()) as miser:
            miser.receive(snapshot(minerals=2000))
            assert miser.only(Notice).text == "Spend your money."
    """

    def __init__(
        self, actor: Actor, *, latency: Callable[[float], float] = float, name: str = "tested"
    ) -> None:
        self._hears = hears(type(actor))
        self._name = name
        self._host = _RecordingHost(latency=latency)
        self._host.spawn(name, lambda: actor)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def receive(self, *messages: Message) -> None:
        """Hand each message to the actor, and wait until it has dealt with it."""
        for message in messages:
            if not isinstance(message, self._hears):
                raise TypeError(f"the actor does not hear {type(message).__name__}")
            self._host.hand_over(message, self._name)
            self.advance(0)

    def advance(self, seconds: float) -> None:
        """Move the clock, and deliver the timers that fall due."""
        self._host.skip(seconds)
        failures, self._host.failures = self._host.failures, []
        if failures:
            raise AssertionError(f"the actor failed: {failures[0]}")

    def sent(self, kind: type[M], *, to: str | None = None) -> list[M]:
        """What the actor has sent of this type, oldest first."""
        return [
            message
            for message, recipient in self._host.sent
            if isinstance(message, kind) and to in (None, recipient)
        ]

    def only(self, kind: type[M]) -> M:
        found = self.sent(kind)
        if len(found) != 1:
            raise AssertionError(f"expected one {kind.__name__}, but the actor sent {found}")
        return found[0]

    def forget(self) -> None:
        """Start `sent` afresh."""
        self._host.sent.clear()

    def close(self) -> None:
        self._host.stop()


class _RecordingHost(InlineHost):
    def __init__(self, *, latency: Callable[[float], float]) -> None:
        super().__init__(latency=latency)
        self.sent: list[tuple[Message, str | None]] = []
        self.failures: list[str] = []

    def hand_over(self, message: Message, name: str) -> None:
        super().send(message, to=name)

    def send(self, message: Message, *, to: str | None = None) -> None:
        """The host speaks only to report a quarantine or a dead letter."""
        match message:
            case ActorFailed(error=text) | Notice(text=text):
                self.failures.append(text)

    def relay(self, sender: Cell, message: Message, to: str | None) -> None:
        if isinstance(message, ActorFailed):
            self.failures.append(message.error)
        else:
            self.sent.append((message, to))
        super().relay(sender, message, to)

    def _nobody_named(self, sender: Cell | None, message: Message, to: str) -> None:
        """The rest of the room is absent, so `sent` is where such a message is meant to end."""
