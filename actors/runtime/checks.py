"""What a user's actor sends is checked, so that a mistake fails its sender and not its hearers."""

import msgspec

from protocol.message import GameMessage, Message


def is_built_in(message: object) -> bool:
    return isinstance(message, Message) and type(message).__module__.startswith("protocol.")


def check_sent(message: object, game: str | None) -> None:
    """Structs do not check their own fields. A user's own kinds of message may hold anything."""
    kind = type(message)
    if not is_built_in(message):
        return
    try:
        msgspec.json.decode(msgspec.json.encode(message), type=kind)
    except (TypeError, ValueError) as error:
        raise TypeError(f"this {kind.__name__} has a field of the wrong type: {error}") from None
    if game and isinstance(message, GameMessage) and message.game != game:
        raise ValueError(f"this {kind.__name__} is of another game: give game=message.game")
