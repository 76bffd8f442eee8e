"""What one game of a drill is handed: all the arms, since they share its positions and rollouts."""

from typing import NamedTuple

from actors.advisors.schema import AdvisorFile
from actors.llm.models import Model
from bot.league.config_bundle import ConfigBundle
from bot.league.design import Arm, DrillPlan


class DrillBundle(NamedTuple):
    """The arms differ only in their advisors. To a league, this is the first of them."""

    arms: tuple[ConfigBundle, ...]
    plan: DrillPlan
    positions: int  # The most to take from this game.
    rehearsal: bool = False  # It is played only to be timed.

    @property
    def arm(self) -> Arm:
        return self.arms[0].arm

    @property
    def digest(self) -> str:
        return self.arms[0].digest

    @property
    def advisors(self) -> list[AdvisorFile]:
        return [advisor for arm in self.arms for advisor in arm.advisors]

    @property
    def model(self) -> Model | None:
        return self.arms[0].model

    @property
    def packaged(self) -> tuple[str, ...]:
        return self.arms[0].packaged
