"""Which files go into an upload: those that the bot uses on the ladder, and no others."""

import sys
from collections.abc import Iterator
from pathlib import Path

from actors.config.folder import PACKAGED, locate, yaml_files
from actors.config.plugins import PluginsFile
from actors.config.yaml_file import ConfigError, read_yaml
from actors.reading.library import FOLDER, load_library, models_folder
from bot.game.options import Match
from bot.game.staffing import staff_for
from bot.ladder.imports import PACKAGES, WARROOM, needed_sources, source_of
from protocol.tick import Stage

ENTRY = "bot.ladder.entrant"
# With no client, no SDK and no models.yaml, nothing in an upload can call a model.
MODEL_CLIENT = "actors.llm.client"
PACKAGE_DATA = (
    "actors/coaching/base_rates.json",
    "protocol/catalogue/units.jsonl",
    "protocol/catalogue/upgrades.jsonl",
)
YAML_FOLDERS = ("advisors", "commentators", "playbook", "strategies")


def upload_contents(config: Path | None = None) -> dict[str, Path]:
    """Each file's path in the upload, and where it is here."""
    staff_for(Match(), config=config)  # A mistake should show here, and not on the ladder.
    plugins = locate("plugins.yaml", config)
    return {
        **{name: WARROOM / name for name in PACKAGE_DATA},
        **dict(_code(plugins)),
        **{f"configs/{name}": path for name, path in _configs(config)},
        "configs/plugins.yaml": plugins,
    }


def _code(plugins: Path) -> Iterator[tuple[str, Path]]:
    beside, chosen = plugins.parent.resolve(), read_yaml(plugins, PluginsFile)
    modules = [ENTRY]
    for stage in Stage:
        name = getattr(chosen, stage)
        modules.append(name.partition(":")[0] if ":" in name else name.rpartition(".")[0])
        if not source_of(modules[-1], beside):
            raise ConfigError(
                f"{plugins}: {stage}: '{name}' is installed here, and would be missing on the "
                "ladder. Put its module beside this file"
            )
    # The plugins are loaded by now, with any module that they import by a computed name.
    modules += [name for name in list(sys.modules) if not _is_warroom(name)]
    for module, path in needed_sources(modules, beside, without=[MODEL_CLIENT]).items():
        name = path.relative_to(WARROOM if _is_warroom(module) else beside).as_posix()
        yield name if _is_warroom(module) else f"configs/{name}", path


def _is_warroom(module: str) -> bool:
    return module.partition(".")[0] in PACKAGES


def _configs(config: Path | None) -> Iterator[tuple[str, Path]]:
    for folder in YAML_FOLDERS:
        for path in yaml_files(locate(folder, config)):
            # An added playbook file is read first. In an upload only its name can say so.
            added = folder == "playbook" and not (PACKAGED / folder / path.name).exists()
            yield f"{folder}/{'0-' if added else ''}{path.name}", path
    for name in load_library(config).files():
        yield f"{FOLDER}/{name}", models_folder(config) / name
