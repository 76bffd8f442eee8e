"""What a league plays: its fixtures, and the arms that each play all of them."""

from collections.abc import Sequence
from math import lcm
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, Protocol, TypeVar

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import asdict, replace

from actors.config.yaml_file import read_yaml
from bot.game.options import (
    BUILDS,
    RACES,
    Difficulty,
    GameKind,
    Match,
    OpponentChoice,
    RaceChoice,
    Runtime,
)
from protocol.catalogue import Race
from protocol.errors import WarroomError

if TYPE_CHECKING:
    from actors.advisors.schema import AdvisorFile
    from actors.llm.models import Model

T = TypeVar("T")

SEEDS = 2**32
SEATS = 2
USUAL_RACES = (RaceChoice(Match.race),)

# Three races and five builds in step, so that even a short league meets each of them.
EVERY_OPPONENT = tuple(OpponentChoice(RACES[n % 3], BUILDS[n % 5]) for n in range(15))

Routing = Literal["trust", "uniform"]
Latency = Annotated[float, Meta(ge=0, le=20)]
ArmName = Annotated[str, Meta(pattern=r"^[\w-]{1,40}\Z")]


class LeagueError(WarroomError):
    """A league cannot start, or cannot go on."""


class DrillPlan(Struct, frozen=True, kw_only=True):
    """How a drill plays each answer out."""

    rollout_minutes: Annotated[float, Meta(gt=0)] | None  # Or by how long the role's advice stands.
    repeats: Annotated[int, Meta(ge=1)]
    judge: str  # A digest of the weights that judge each end.


class Fixtures(Struct, frozen=True, kw_only=True):
    game: GameKind = GameKind.SIM
    races: Annotated[tuple[RaceChoice, ...], Meta(min_length=1)] = USUAL_RACES  # Ours.
    opponents: Annotated[tuple[OpponentChoice, ...], Meta(min_length=1)] = EVERY_OPPONENT
    difficulty: Difficulty = Difficulty.MEDIUM
    maps: tuple[str, ...] = ()
    seed: int = 0
    max_minutes: float = Match.max_minutes
    realtime: bool = False
    runtime: Runtime = Runtime.INLINE
    wave: Annotated[int, Meta(ge=1)] = 8
    map_by_map: bool = False  # As in format 1: every opponent on one map, and then the next map.
    # These two are for leagues of bots.
    rivals: tuple[str, ...] = ()  # The names of bots that take the opponents' place.
    step_limit_s: float | None = None
    drill: DrillPlan | None = None  # Given, the games are only where its positions come from.

    def match(self, number: int) -> Match:
        """Games are numbered from 0. Opponents and maps take turns; every race plays each turn."""
        if self.rivals:
            number //= SEATS
        turn, place = divmod(number, len(self.races))
        return Match(
            game=self.game,
            race=self.races[place].value,
            opponent=self.opponents[turn % len(self.opponents)],
            difficulty=self.difficulty,
            map=self.maps[self._map_turn(turn) % len(self.maps)] if self.maps else None,
            seed=(self.seed + number) % SEEDS,
            max_minutes=self.max_minutes,
            realtime=self.realtime,
            runtime=self.runtime,
        )

    def race_in(self, number: int) -> Race:
        return Race(self.match(number).played_race.title())

    def _map_turn(self, number: int) -> int:
        if self.map_by_map:
            return number // len(self.opponents)
        # When the same pairs would come round again, the maps skip a turn.
        return number + number // lcm(len(self.rivals or self.opponents), len(self.maps))


def seating(number: int, rivals: Sequence[T]) -> tuple[T, int]:
    """A game's rival, and which player meets it. Each seed is played from both seats and starts."""
    turn, seat = divmod(number, SEATS)
    return rivals[turn % len(rivals)], seat + 1


class Arm(Struct, frozen=True, kw_only=True):
    name: ArmName = "main"
    advisors: str | None = None
    config: str | None = None
    llm: str = "off"
    strategy: str | None = None
    routing: Routing = "trust"
    learning: bool = True
    latency_s: Latency | None = None
    fallback: bool = True


class LeagueBot(Struct, frozen=True, kw_only=True):
    """Someone's bot, as an arm or as a rival."""

    name: str
    folder: str  # Where it was copied from.
    script: str
    python: str | None  # None for Warroom's own.
    ladder: bool
    code: str  # A digest of its code, which a resume must match,
    archive: Annotated[str, Meta(pattern=r"^[0-9a-f]+\Z")]  # and one of all its files.

    @property
    def path(self) -> str:
        return str(Path(self.folder, self.script))


class Bundle(Protocol):
    """An arm, with all that it plays with: configs, or a bot."""

    @property
    def arm(self) -> Arm: ...
    @property
    def digest(self) -> str: ...
    @property
    def advisors(self) -> "Sequence[AdvisorFile]": ...
    @property
    def model(self) -> "Model | None": ...
    @property
    def packaged(self) -> tuple[str, ...]: ...


B = TypeVar("B", bound=Bundle)


class _ArmEntry(Struct, forbid_unknown_fields=True):
    name: ArmName
    advisors: str | UnsetType = UNSET
    config: str | UnsetType = UNSET
    llm: str | UnsetType = UNSET
    strategy: str | UnsetType = UNSET
    routing: Routing | UnsetType = UNSET
    learning: bool | UnsetType = UNSET
    latency_s: Latency | UnsetType = UNSET
    fallback: bool | UnsetType = UNSET


class _ExperimentFile(Struct, forbid_unknown_fields=True):
    arms: Annotated[tuple[_ArmEntry, ...], Meta(min_length=1)]
    format: Literal[1] = 1

    def __post_init__(self) -> None:
        names = [arm.name.casefold() for arm in self.arms]  # Each gets a folder.
        if twice := next((name for name in names if names.count(name) > 1), None):
            raise ValueError(f"arms: two are named '{twice}'")


def load_experiment(path: Path, usual: Arm) -> tuple[Arm, ...]:
    """What an arm leaves out is as in `usual`. Its folders are found from the file's own."""
    arms = []
    for entry in read_yaml(path, _ExperimentFile).arms:
        given = {key: value for key, value in asdict(entry).items() if value is not UNSET}
        for key in given.keys() & {"advisors", "config"}:
            if (key, given[key]) != ("advisors", "none"):
                given[key] = str(path.parent / given[key])
        arms.append(replace(usual, **given))
    return tuple(arms)
