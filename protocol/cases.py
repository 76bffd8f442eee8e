"""What the bot remembers of the games that it played, and the strategy that it draws from them."""

from protocol.catalogue import Race
from protocol.message import GameMessage
from protocol.playbook import Style
from protocol.strategy import StrategyFile
from protocol.trust import Subject


class Case(GameMessage, frozen=True):
    """One finished game."""

    opponent: str  # Whatever name we knew it by before the game.
    race: Race
    archetypes: tuple[str, ...]  # Each confident read, while there was still time to pivot.
    styles: tuple[Style, ...]
    opened: Subject
    played: Subject  # Not `opened`, after a pivot.
    value: float  # From 0, a quick defeat, to 1, a quick victory.


class Cases(GameMessage, frozen=True):
    """Sent when a game starts, after `Standings`. Oldest first."""

    cases: tuple[Case, ...]


class StrategyChosen(GameMessage, frozen=True):
    """Sent when a game starts, and again at a pivot."""

    loop: int
    strategy: StrategyFile
    why: str
