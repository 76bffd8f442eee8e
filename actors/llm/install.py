"""The gateway, where any actor has a model to ask."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

from actors.llm.gateway import Gateway
from actors.llm.meter import Meter
from actors.llm.models import Model
from actors.llm.outcome import LlmClient
from actors.setup import BaseConfig, Setup

GATEWAY = "gateway"


@dataclass(frozen=True, kw_only=True)
class ModelConfig(BaseConfig):
    model: Model | None = None
    meter: Meter | None = None  # Shared by all of a command's games. Without it, no budget.
    warm_up: bool = True  # Pointless where the game does not feel how long a reply takes.
    connect: Callable[[Model], LlmClient] | None = None  # In place of the SDK's client.

    def asking(self, meter: Meter | None) -> Self:
        """The same config, with the meter's model to ask."""
        return replace(self, model=meter.model, meter=meter) if meter else self


def install(setup: Setup[ModelConfig]) -> None:
    config = setup.config
    if config.model and setup.reply_shapes:
        setup.actor(
            GATEWAY, Gateway, config.model, setup.reply_shapes, config.connect, config.meter
        )
