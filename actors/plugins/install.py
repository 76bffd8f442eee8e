"""An actor for each plugin, and the tick that chains them."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from actors.plugins.plugin import PluginActor, PluginClass
from actors.setup import BaseConfig, Setup
from actors.tick.tick import BUDGET_S, Tick
from protocol.tick import Stage


@dataclass(frozen=True, kw_only=True)
class PluginConfig(BaseConfig):
    plugins: Mapping[Stage, PluginClass] = field(default_factory=dict)
    tick_budget_s: float = BUDGET_S


def install(setup: Setup[PluginConfig]) -> None:
    for stage, plugin in setup.config.plugins.items():
        setup.actor(stage.value, PluginActor, stage, plugin)
    setup.actor("tick", Tick, tuple(setup.config.plugins), setup.config.tick_budget_s)
