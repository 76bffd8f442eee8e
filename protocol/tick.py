"""One tick: a turn for each plugin, intents for the game, then news for everyone else."""

from enum import StrEnum
from typing import ClassVar, Self

from msgspec import Struct
from msgspec.structs import replace

from protocol.advice import Advice
from protocol.geometry import Point
from protocol.intel import Intel
from protocol.message import GameMessage
from protocol.moments import Moment
from protocol.plan import Plan
from protocol.snapshot import Snapshot
from protocol.strategy import StrategyFile


class Stage(StrEnum):
    SCOUTING = "scouting"
    STRATEGY = "strategy"
    TACTICS = "tactics"
    ECONOMICS = "economics"


class Command(Struct, frozen=True, gc=False):
    """An order for one unit. `ability` is a burnysc2 name; a number as target is a tag."""

    unit: int
    ability: str
    target: Point | int | None = None
    queue: bool = False


class Orders(Struct, frozen=True, tag=True):
    commands: tuple[Command, ...] = ()
    claimed: tuple[int, ...] = ()  # Workers that later plugins must leave alone.


class Turn(GameMessage, frozen=True):
    """All that a plugin has to go on: the snapshot, and the latest from the plugins before it."""

    snapshot: Snapshot
    intel: Intel = Intel()
    plan: Plan = Plan()
    advice: tuple[Advice, ...] = ()  # Not yet ruled on, oldest first.
    claimed: tuple[int, ...] = ()
    strategy: StrategyFile | None = None  # What memory has chosen to play.


class TurnPlayed(GameMessage, frozen=True):
    stage: Stage
    loop: int
    output: Intel | Plan | Orders


class Intents(GameMessage, frozen=True):
    holds_up_the_game: ClassVar[bool] = True

    loop: int
    commands: tuple[Command, ...]


class Situation(GameMessage, frozen=True):
    """A tick's second signal, sent once its intents are on their way."""

    latest_only: ClassVar[bool] = True

    snapshot: Snapshot
    intel: Intel = Intel()
    plan: Plan = Plan()

    @property
    def loop(self) -> int:
        return self.snapshot.loop

    def replacing(self, older: Self) -> Self:
        return replace(self, snapshot=self.snapshot.replacing(older.snapshot))

    def must_precede(self, later: object) -> bool:
        return isinstance(later, Moment)
