"""`plugins.yaml`: which class plays each stage of the tick, and which extensions are added."""

from importlib.metadata import entry_points
from pathlib import Path
from typing import Literal

from msgspec import Struct

from actors.config.user_code import import_name
from actors.config.yaml_file import Source, read_with_source
from actors.plugins.plugin import PluginClass
from actors.runtime import describe_error
from protocol.errors import WarroomError
from protocol.tick import Stage

ENTRY_POINTS = "warroom.extensions"


class PluginsFile(Struct, forbid_unknown_fields=True):
    format: Literal[1] = 1
    scouting: str = "actors.plugins.scouting:Scouting"
    strategy: str = "actors.plugins.strategy:Strategy"
    tactics: str = "actors.plugins.tactics:Tactics"
    economics: str = "actors.plugins.economics:Economics"
    extensions: tuple[str, ...] = ()  # Each is `module:function`, or an entry point's name.

    def __post_init__(self) -> None:
        if twice := [name for name in self.extensions if self.extensions.count(name) > 1]:
            raise ValueError(f"extensions: '{twice[0]}' is listed twice")


def extension_target(name: str) -> str:
    """The `module:function` that a line of `extensions` stands for."""
    if ":" in name:
        return name
    offered = {each.name: f"{each.module}:{each.attr}" for each in entry_points(group=ENTRY_POINTS)}
    if name not in offered:
        installed = f" Installed: {', '.join(sorted(offered))}." if offered else ""
        raise WarroomError(
            f"no installed package offers it.{installed} For a file, write module:function"
        )
    return offered[name]


def load_plugins(path: Path) -> dict[Stage, PluginClass]:
    chosen, source = read_with_source(path, PluginsFile)
    return {stage: _import(getattr(chosen, stage), stage, source) for stage in Stage}


def _import(name: str, stage: Stage, source: Source) -> PluginClass:
    try:
        plugin: PluginClass = import_name(name, source.path.parent)
    except Exception as error:  # It is the user's code, which can raise anything.
        raise source.error(
            [],
            f"{stage}: cannot load '{name}' ({describe_error(error)}). "
            "Write module:Class, for a module that is installed or lies beside this file",
        ) from None
    if not callable(getattr(plugin, "play", None)):
        raise source.error([], f"{stage}: '{name}' is not a class with a play(turn) method")
    return plugin
