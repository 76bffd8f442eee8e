"""Strategy files: one way to play each. A folder is the whole set for each race that it has."""

from collections.abc import Iterable
from pathlib import Path

from actors.config.folder import PACKAGED, read_named, yaml_files
from actors.config.yaml_file import ConfigError, read_yaml
from actors.plugins.strategy.flaws import strategy_flaws
from protocol.catalogue import Race
from protocol.strategy import DEFAULT_STRATEGIES, StrategyFile

STRATEGIES = PACKAGED / "strategies"


def load_strategies(folder: Path) -> dict[str, StrategyFile]:
    """By name, in order of name."""
    found = read_named(folder, StrategyFile, strategy_flaws)
    if not found:
        raise ConfigError(f"{folder} holds no strategy files")
    return found


def offered_strategies(folder: Path) -> dict[str, StrategyFile]:
    """The folder's own, and then the packaged ones of each race that it lacks."""
    own = load_strategies(folder)
    return own | {each.name: each for each in _stand_ins(own.values()).values()}


def stand_in_files(folder: Path, races: Iterable[Race]) -> list[Path]:
    """The packaged files that must travel with this folder, if these races are to be played."""
    own, wanted = [read_yaml(path, StrategyFile) for path in yaml_files(folder)], set(races)
    return [path for path, each in _stand_ins(own).items() if each.race in wanted]


def choose_strategy(folder: Path, name: str) -> StrategyFile:
    strategies = offered_strategies(folder)
    if name not in strategies:
        raise ConfigError(f"There is no strategy '{name}'. Give one of {', '.join(strategies)}")
    return strategies[name]


def default_strategy(race: Race) -> StrategyFile:
    """Or the race's first: in a ladder upload, the user's files take the packaged ones' place."""
    ours = {name: each for name, each in load_strategies(STRATEGIES).items() if each.race is race}
    return ours.get(DEFAULT_STRATEGIES[race]) or next(iter(ours.values()))


def _stand_ins(own: Iterable[StrategyFile]) -> dict[Path, StrategyFile]:
    races = {each.name: each.race for each in own}
    if not (lacking := DEFAULT_STRATEGIES.keys() - races.values()):
        return {}
    packaged = ((path, read_yaml(path, StrategyFile)) for path in yaml_files(STRATEGIES))
    return {path: s for path, s in packaged if s.race in lacking and s.name not in races}
