"""An arm's configs as bytes, so that they can be kept with its games and sent to any machine."""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import msgspec

from actors.advisors.schema import AdvisorFile
from actors.config.folder import PACKAGED, locate, yaml_files
from actors.config.user_code import forgetting
from actors.config.yaml_file import read_yaml
from actors.llm.models import Model, entry_named, load_model
from actors.opponent.classifier_models import MANIFEST
from actors.opponent.win_weights import WIN_WEIGHTS
from actors.plugins.modules import plugin_modules
from actors.plugins.strategy.schema import stand_in_files
from actors.storage.outputs import write_file
from actors.wiring import RoomConfig, added_roles, model_in
from bot.game.options import Match
from bot.game.room_config import for_match, room_config_for
from bot.league.design import Arm, LeagueError
from bot.league.files import explained
from protocol.catalogue import Race
from protocol.strategy import StrategyFile

MODELS, PLUGINS = "models.yaml", "plugins.yaml"
# How the copies begin of packaged strategies, for the races that a user's folder lacks.
STAND_INS = "strategies/packaged-"

Files = dict[str, bytes]  # By their paths in a config folder.

KEPT_CONFIGS = 32
_loaded: dict[tuple[str, str | None], RoomConfig] = {}  # By digest and strategy.


class ConfigBundle(NamedTuple):
    arm: Arm
    files: Files
    advisors: tuple[AdvisorFile, ...]
    model: Model | None  # With no key: that is read only where a call is made.
    packaged: tuple[str, ...]  # The parts of `files` that are not the user's own.
    user_code: bool  # Whether any plugin or extension is not one of Warroom's.

    @property
    def digest(self) -> str:
        return digest_of(self.files)

    def unpack(self, folder: Path, skip: Collection[str] = ()) -> None:
        (folder / "advisors").mkdir(parents=True, exist_ok=True)
        for name, content in self.files.items():
            if name not in skip:
                write_file(folder / name, content)

    @contextmanager
    def room_config(self, match: Match, *, live: bool) -> Iterator[RoomConfig]:
        """For one game, which nothing that this process has played before can affect."""
        arm = self.arm
        with TemporaryDirectory(prefix="warroom-") as name, forgetting(Path(name)) as folder:
            config = for_match(self._load(folder), match)
            yield replace(
                config,
                folder=folder,
                advisor_folder=None,
                model=model_in(arm.llm, folder) if live else self.model,
                ledger=None,
                logs=None,  # A league would crowd out the logs of the games that people watched.
                commentators=(),
                frozen=not arm.learning,
                uniform=arm.routing == "uniform",
                fallback=arm.fallback,
            )

    def _load(self, folder: Path) -> RoomConfig:
        """Configs are read once a process. Code may keep state, and so is loaded for each game."""
        key = (self.digest, self.arm.strategy)
        config = _loaded.get(key)
        (folder / "advisors").mkdir()
        for name, content in self.files.items():
            if config is None or name == MODELS:  # Its key and address are read for each game.
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(content)
        config = config or RoomConfig.load(folder, strategy=self.arm.strategy)
        if not self.user_code:
            if len(_loaded) >= KEPT_CONFIGS:
                _loaded.clear()
            _loaded[key] = config
        return config


def pack(arm: Arm, races: Collection[Race] = (), *, needs_key: bool = False) -> ConfigBundle:
    """Only what the arm uses. Every mistake in its configs is found here, before any game."""
    config = Path(arm.config) if arm.config else None
    sources = {name: locate(name, config) for name in (MODELS, PLUGINS, "strategies", "advisors")}
    if arm.advisors:
        sources["advisors"] = Path(arm.advisors)
    with forgetting(sources[PLUGINS].parent):
        room_config = room_config_for(
            Match(), advisors=arm.advisors, config=config, strategy=arm.strategy
        )
        paths = {PLUGINS: sources[PLUGINS], **plugin_modules(sources[PLUGINS])}
        roles = added_roles(config)
    if needs_key and arm.llm != "off":
        load_model(sources[MODELS], arm.llm, roles)
    model = _keyless(sources[MODELS], arm.llm, roles)

    folders = {
        "advisors": [] if arm.advisors == "none" else yaml_files(sources["advisors"]),
        "strategies": _only(arm.strategy, yaml_files(sources["strategies"])),
    }
    # These two are bulky, and so are kept only where they are the user's own.
    if (playbook := locate("playbook", config)).parent != PACKAGED:
        folders["playbook"] = yaml_files(playbook)
    if (classifier := locate("classifier", config)).parent != PACKAGED:
        models = (*classifier.glob("[!.]*.onnx"), *classifier.glob(WIN_WEIGHTS))
        folders["classifier"] = [classifier / MANIFEST, *models]
    for name, members in folders.items():
        paths |= {f"{name}/{path.name}": path for path in members}
    stand_ins = _only(arm.strategy, stand_in_files(sources["strategies"], races))
    paths |= {f"{STAND_INS}{path.name}": path for path in stand_ins}
    with explained(config or PACKAGED):
        files = {name: path.read_bytes() for name, path in paths.items()}
    if model:
        files[MODELS] = _only_entry(sources[MODELS], model.name)
    packaged = tuple(name for name, source in sources.items() if source.parent == PACKAGED)
    packaged += (STAND_INS,) if stand_ins else ()
    built_in = all(each.__module__.startswith("actors.") for each in room_config.plugins.values())
    beside = any(name.endswith(".py") for name in files)
    user_code = beside or not built_in or bool(room_config.extensions)
    return ConfigBundle(arm, files, room_config.advisors, model, packaged, user_code)


def digest_of(files: Files) -> str:
    return hashlib.sha256(msgspec.json.encode(files, order="sorted")).hexdigest()[:16]


def parts_of(files: Files) -> dict[str, Files]:
    """By the file or folder that a user replaces as a whole. Code goes with `plugins.yaml`."""
    parts: dict[str, Files] = defaultdict(dict)
    for name, content in files.items():
        part = STAND_INS if name.startswith(STAND_INS) else name.partition("/")[0]
        parts[PLUGINS if name.endswith(".py") else part][name] = content
    return dict(parts)


def _only(strategy: str | None, files: list[Path]) -> list[Path]:
    return [p for p in files if not strategy or read_yaml(p, StrategyFile).name == strategy]


def _keyless(path: Path, name: str, roles: Collection[str]) -> Model | None:
    if name == "off":
        return None
    entry = entry_named(path, name, roles)
    if "@" in entry.endpoint or "?" in entry.endpoint:
        raise LeagueError(
            f"--llm {name}: its endpoint may hold a key, and a league keeps a copy of it. "
            f"Put the address in a variable, and name that with endpoint_env in {path}"
        )
    return Model(name, entry, entry.endpoint, key=None)


def _only_entry(path: Path, name: str) -> bytes:
    """Without comments or other entries, where a key may lie. JSON is also YAML."""
    whole = read_yaml(path, dict[str, Any])
    trimmed = whole | {"models": {name: whole["models"][name]}}
    return msgspec.json.format(msgspec.json.encode(trimmed, order="sorted")) + b"\n"
