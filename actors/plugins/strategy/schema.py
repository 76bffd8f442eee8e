"""Strategy files: one way to play each, and a folder is the whole set."""

from pathlib import Path

from actors.config.folder import read_named
from actors.config.yaml_file import ConfigError
from actors.plugins.strategy.flaws import strategy_flaws
from protocol.catalogue import Race
from protocol.strategy import DEFAULT_STRATEGIES, StrategyFile


def load_strategies(folder: Path) -> dict[str, StrategyFile]:
    """By name, in order of name."""
    found = read_named(folder, StrategyFile, strategy_flaws)
    if not found:
        raise ConfigError(f"{folder} holds no strategy files")
    return found


def choose_strategy(folder: Path, name: str | None = None) -> StrategyFile:
    """With no name, the default, or the first where the folder has none of that name."""
    strategies = load_strategies(folder)
    if name is None:
        return strategies.get(DEFAULT_STRATEGIES[Race.PROTOSS]) or next(iter(strategies.values()))
    if name not in strategies:
        raise ConfigError(f"There is no strategy '{name}'. Give one of {', '.join(strategies)}")
    return strategies[name]
