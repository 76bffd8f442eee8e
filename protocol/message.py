"""The base of everything that actors say to each other."""

from typing import ClassVar, Self

from msgspec import Struct


class Message(Struct, frozen=True, tag=True):
    # Whether a newer one replaces this in a mailbox. No other message is ever dropped.
    latest_only: ClassVar[bool] = False
    # Whether the game waits for it, so that its sender lets the driver have it before going on.
    holds_up_the_game: ClassVar[bool] = False

    def replacing(self, older: Self) -> Self:
        """This message, with whatever must not be lost of an older one that goes unread."""
        return self

    def must_precede(self, later: object) -> bool:
        """Whether a message that waits behind this one needs it, so that it is not replaced."""
        return False


class GameMessage(Message, frozen=True, kw_only=True):
    game: str


class Notice(Message, frozen=True):
    """Something that the user should be told."""

    text: str


class ActorFailed(Message, frozen=True):
    """From the host: a handler raised or hung. A quarantined actor hears nothing more."""

    actor: str
    error: str
    quarantined: bool = False
