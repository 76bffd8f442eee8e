"""What can be chosen about a game. Light to import, for the sake of `--help`."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from random import Random
from typing import NamedTuple, Self

from protocol.errors import WarroomError

BUILDS = ("rush", "timing", "power", "macro", "air", "random")


class GameError(WarroomError):
    """A game could not be set up or played to its end."""


class GameKind(StrEnum):
    SIM = "sim"
    SC2 = "sc2"


class PlayedRace(StrEnum):
    PROTOSS = "protoss"
    TERRAN = "terran"
    ZERG = "zerg"


class RaceChoice(StrEnum):
    PROTOSS = "protoss"
    TERRAN = "terran"
    ZERG = "zerg"
    RANDOM = "random"


RACES = tuple(each.value for each in RaceChoice)


class Difficulty(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


class Runtime(StrEnum):
    PYKKA = "pykka"
    INLINE = "inline"


class OpponentChoice(NamedTuple):
    race: str = "random"
    build: str = "random"

    @classmethod
    def parse(cls, text: str) -> Self:
        race, _, build = text.strip().lower().partition(":")
        if race not in RACES or (build and build not in BUILDS):
            raise GameError(
                f"--opponent: '{text}' is not RACE or RACE:BUILD. "
                f"Races: {', '.join(RACES)}. Builds: {', '.join(BUILDS)}"
            )
        return cls(race, build or "random")

    @property
    def title(self) -> str:
        race = "a random race" if self.race == "random" else self.race.title()
        return race if self.build == "random" else f"{race} {self.build}"

    @property
    def api_build(self) -> str:
        return "RandomBuild" if self.build == "random" else self.build.title()

    def __str__(self) -> str:
        return f"{self.race}:{self.build}"


@dataclass(frozen=True, kw_only=True)
class Match:
    game: GameKind = GameKind.SIM
    race: str = "protoss"  # Ours, as in `RACES`.
    opponent: OpponentChoice = OpponentChoice()  # noqa: RUF009 (a tuple)
    difficulty: Difficulty = Difficulty.MEDIUM
    map: str | None = None
    seed: int = 0
    max_minutes: float = 40
    realtime: bool = False
    runtime: Runtime = Runtime.PYKKA
    replay: Path | None = None  # Where to save it.

    @property
    def played_race(self) -> str:
        """A random race is drawn from the seed, and so is the same in every route and arm."""
        if self.race != "random":
            return self.race
        return Random(f"race {self.seed}").choice(list(PlayedRace)).value

    @property
    def limit_s(self) -> int:
        """Once a game has run for longer, it is a tie."""
        return max(1, round(self.max_minutes * 60))

    def saved_replay(self) -> str | None:
        return str(self.replay) if self.replay and self.replay.is_file() else None
