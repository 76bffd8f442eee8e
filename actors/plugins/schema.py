"""`plugins.yaml`: which class plays each stage of the tick."""

import pkgutil
import sys
from pathlib import Path
from typing import Literal

from msgspec import Struct

from actors.config.yaml_file import Source, read_with_source
from actors.plugins.plugin import PluginClass
from protocol.tick import Stage


class PluginsFile(Struct, forbid_unknown_fields=True):
    format: Literal[1] = 1
    scouting: str = "actors.plugins.scouting:Scouting"
    strategy: str = "actors.plugins.strategy:Strategy"
    tactics: str = "actors.plugins.tactics:Tactics"
    economics: str = "actors.plugins.economics:Economics"


def load_plugins(path: Path) -> dict[Stage, PluginClass]:
    chosen, source = read_with_source(path, PluginsFile)
    beside = str(path.parent.resolve())
    if beside not in sys.path:
        sys.path.append(beside)
    return {stage: _import(getattr(chosen, stage), stage, source) for stage in Stage}


def _import(name: str, stage: Stage, source: Source) -> PluginClass:
    try:
        plugin: PluginClass = pkgutil.resolve_name(name)
    except Exception as error:  # It is the user's code, which can raise anything.
        raise source.error(
            [],
            f"{stage}: cannot load '{name}' ({type(error).__name__}: {error}). "
            "Write module:Class, for a module that is installed or lies beside this file",
        ) from None
    if not callable(getattr(plugin, "play", None)):
        raise source.error([], f"{stage}: '{name}' is not a class with a play(turn) method")
    return plugin
