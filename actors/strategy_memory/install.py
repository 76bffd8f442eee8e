"""Strategy memory, where there are strategies to choose among."""

from dataclasses import dataclass

from actors.setup import BaseConfig, Setup
from actors.strategy_memory.memory import StrategyMemory
from protocol.strategy import StrategyFile


@dataclass(frozen=True, kw_only=True)
class MemoryConfig(BaseConfig):
    strategies: tuple[StrategyFile, ...] = ()


def install(setup: Setup[MemoryConfig]) -> None:
    config = setup.config
    if config.strategies:
        setup.actor("memory", StrategyMemory, config.strategies, config.opponent, seed=config.seed)
