"""What the opponent seems to be doing, and what to do about it."""

from enum import StrEnum

from msgspec import Struct

from protocol.advice import Directive
from protocol.message import GameMessage
from protocol.moments import Phase

UNKNOWN = "unknown"
CONFIDENT = 0.5


class Style(StrEnum):
    RUSH = "rush"  # An early attack that the economy was given up for.
    PRESSURE = "pressure"  # Harassment or a timed attack, with a game behind it.
    STANDARD = "standard"
    GREEDY = "greedy"


class Tier(StrEnum):
    RULES = "rules"
    ONNX = "onnx"
    MODEL = "model"
    NONE = "none"


class Transition(Struct, frozen=True):
    archetype: str
    title: str
    odds: float | None = None  # How often it followed in the training games.
    counter: Directive = Directive()  # The answer to it, for one who would be ready.


class Read(Struct, frozen=True):
    """The default is no read at all: too little has been seen."""

    archetype: str = UNKNOWN
    title: str = "Unknown"
    confidence: float = 0
    tier: Tier = Tier.NONE
    phase: Phase = Phase.OPENING
    style: Style = Style.STANDARD
    because: str = ""  # The tell that fired, or the model's reason.
    response: str = ""  # The counter for our race, as an order to a player.
    counter: Directive = Directive()  # The same counter, for a plugin.
    strong: tuple[str, ...] = ()  # The units of our builds that do well against it,
    weak: tuple[str, ...] = ()  # and of those that do badly.
    next: Transition | None = None

    @property
    def confident(self) -> bool:
        """Whether to act on it. Anything less is only the best guess."""
        return self.confidence >= CONFIDENT

    def __str__(self) -> str:
        if self.archetype == UNKNOWN:
            return "Unknown: too little seen."
        if not self.confident:
            return f"Perhaps {self.title}, {self.confidence:.0%}."
        return f"{self.title}, {self.confidence:.0%}: {self.response}"


class OpponentRead(GameMessage, frozen=True):
    """Sent when the read changes."""

    loop: int
    read: Read
