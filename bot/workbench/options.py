"""What can be chosen about a game of someone's bot. Light to import."""

from dataclasses import dataclass
from pathlib import Path

from bot.game.options import Difficulty, OpponentChoice
from sc2sim.launch import ServerSettings

LADDER_MINUTES = 60  # AI Arena calls a tie then,
STEP_LIMIT_S = 30  # and a loss after this much silence.
START_LIMIT_S = 120


@dataclass(frozen=True, kw_only=True)
class BotMatch:
    """Whatever is None is left to the bot's script, or else to the simulator."""

    map: str | None = None
    opponent: OpponentChoice | None = None
    difficulty: Difficulty | None = None
    seed: int | None = None
    patch: str | None = None
    workers: int = 12
    max_minutes: float = LADDER_MINUTES
    start_limit_s: float | None = START_LIMIT_S  # To join, and as long again for `on_start`.
    step_limit_s: float | None = STEP_LIMIT_S
    logs: Path | None = None  # The folder for the game's log, if it is to have one.

    def settings(self) -> ServerSettings:
        opponent = self.opponent or OpponentChoice()
        chosen = {
            "seed": self.seed,
            "race": self.opponent,
            "build": self.opponent,
            "difficulty": self.difficulty,
        }
        return ServerSettings(
            stand_ins=True,
            map=self.map,
            seed=self.seed,
            patch=self.patch,
            workers=self.workers,
            max_minutes=self.max_minutes,
            race=opponent.race.title(),
            build=opponent.api_build,
            difficulty=(self.difficulty or Difficulty.MEDIUM).title(),
            overrides=tuple(name for name, choice in chosen.items() if choice is not None),
            start_limit_s=self.start_limit_s,
            step_limit_s=self.step_limit_s,
            spectated=self.logs is not None,
        )
