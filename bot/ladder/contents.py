"""Which files go into an upload: those that the bot uses on the ladder, and no others."""

import re
from collections.abc import Iterator
from pathlib import Path

from actors.config.folder import PACKAGED, locate, yaml_files
from actors.config.yaml_file import ConfigError, read_yaml
from actors.opponent.classifier_models import FOLDER, load_classifiers, models_folder
from actors.plugins.modules import plugin_modules
from actors.plugins.schema import PluginsFile, extension_target
from actors.plugins.strategy.schema import stand_in_files
from bot.game.options import Match
from bot.game.races import possible_races
from bot.game.room_config import room_config_for
from bot.ladder.installed import installed_files
from protocol.tick import Stage

WARROOM = Path(__file__).parent.parent.parent
CODE = (
    *("actors/**/*.py", "actors/evaluators/*.json", "bot/game/*.py", "bot/ladder/ladder_bot.py"),
    *("protocol/**/*.py", "protocol/catalogue/*.jsonl", "sc2sim/launch.py"),
    *("actors/config/preparsed.msgpack", "protocol/odds/*.json"),
)
# With no client, no SDK and no models.yaml, nothing in an upload can call a model.
LEFT_OUT = re.compile(r"actors/(llm/apis/|configs/|testing/)|.*/\.")
YAML_FOLDERS = ("advisors", "commentators", "playbook", "strategies")


def upload_contents(config: Path | None = None, race: str = Match.race) -> dict[str, Path]:
    """Each file's path in the upload, and where it is here."""
    room_config_for(Match(), config=config)  # A mistake should show here, and not on the ladder.
    paths = (path for pattern in CODE for path in WARROOM.glob(pattern))
    code = {path.relative_to(WARROOM).as_posix(): path for path in paths}
    plugins = locate("plugins.yaml", config)
    configs = dict(_configs(config)) | _plugins(plugins)
    for path in stand_in_files(locate("strategies", config), possible_races([race])):
        taken = f"strategies/{path.name}" in configs
        configs[f"strategies/{'packaged-' if taken else ''}{path.name}"] = path
    return {
        **{name: path for name, path in code.items() if not LEFT_OUT.match(name)},
        **{f"configs/{name}": path for name, path in configs.items()},
        **{f"vendor/{name}": path for name, path in _installed_extensions(plugins)},
    }


def _plugins(path: Path) -> dict[str, Path]:
    modules, chosen = plugin_modules(path), read_yaml(path, PluginsFile)
    packed = {"actors", *map(_top_level, modules)}
    for stage in Stage:
        if _top_level(name := getattr(chosen, stage)) not in packed:
            raise ConfigError(
                f"{path}: {stage}: '{name}' is installed here, and would be missing on the "
                "ladder. Put its module beside this file"
            )
    return modules | {"plugins.yaml": path}


def _installed_extensions(path: Path) -> Iterator[tuple[str, Path]]:
    beside = {"actors", *map(_top_level, plugin_modules(path))}
    for name in read_yaml(path, PluginsFile).extensions:
        if _top_level(extension_target(name)) not in beside:
            yield from installed_files(name).items()


def _top_level(name: str) -> str:
    return re.split("[./:]", name)[0]


def _configs(config: Path | None) -> Iterator[tuple[str, Path]]:
    for folder in YAML_FOLDERS:
        for path in yaml_files(locate(folder, config)):
            # An added playbook file is read first. In an upload only its name can say so.
            added = folder == "playbook" and not (PACKAGED / folder / path.name).exists()
            yield f"{folder}/{'0-' if added else ''}{path.name}", path
    for name in load_classifiers(config).files():
        yield f"{FOLDER}/{name}", models_folder(config) / name
