"""The base of everything that actors say to each other."""

from typing import ClassVar

from msgspec import Struct


class Message(Struct, frozen=True, tag=True):
    # Whether a newer one replaces this in a mailbox. No other message is ever dropped.
    latest_only: ClassVar[bool] = False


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
