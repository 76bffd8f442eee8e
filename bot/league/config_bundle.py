"""An arm's configs as bytes, so that they can be kept with its games and sent to any machine."""

import hashlib
import sys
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
from actors.config.user_code import was_found_in
from actors.config.yaml_file import read_yaml
from actors.llm.models import Model, entry_named, load_model
from actors.opponent.classifier_models import MANIFEST
from actors.plugins.modules import plugin_modules
from actors.storage.outputs import write_file
from actors.wiring import RoomConfig, added_roles
from bot.game.options import Match
from bot.game.room_config import room_config_for
from bot.league.design import Arm, LeagueError
from bot.league.files import explained
from protocol.strategy import StrategyFile

MODELS, PLUGINS = "models.yaml", "plugins.yaml"

Files = dict[str, bytes]  # By their paths in a config folder.


class ConfigBundle(NamedTuple):
    arm: Arm
    files: Files
    advisors: tuple[AdvisorFile, ...]
    model: Model | None  # With no key: that is read only where a call is made.
    packaged: tuple[str, ...]  # The parts of `files` that are not the user's own.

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
        arm = self.arm
        with TemporaryDirectory(prefix="warroom-") as name, _forgetting(Path(name)) as config:
            self.unpack(config)
            llm = arm.llm if live else "off"
            room_config = room_config_for(match, config=config, llm=llm, strategy=arm.strategy)
            yield replace(
                room_config,
                model=room_config.model or self.model,
                ledger=None,
                logs=None,  # A league would crowd out the logs of the games that people watched.
                commentators=(),
                frozen=not arm.learning,
                uniform=arm.routing == "uniform",
                fallback=arm.fallback,
            )


def pack(arm: Arm, *, needs_key: bool = False) -> ConfigBundle:
    """Only what the arm uses. Every mistake in its configs is found here, before any game."""
    config = Path(arm.config) if arm.config else None
    sources = {name: locate(name, config) for name in (MODELS, PLUGINS, "strategies", "advisors")}
    if arm.advisors:
        sources["advisors"] = Path(arm.advisors)
    with _forgetting(sources[PLUGINS].parent):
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
        "strategies": _strategy_files(sources["strategies"], arm.strategy),
    }
    # These two are bulky, and so are kept only where they are the user's own.
    if (playbook := locate("playbook", config)).parent != PACKAGED:
        folders["playbook"] = yaml_files(playbook)
    if (classifier := locate("classifier", config)).parent != PACKAGED:
        folders["classifier"] = [classifier / MANIFEST, *classifier.glob("[!.]*.onnx")]
    for name, members in folders.items():
        paths |= {f"{name}/{path.name}": path for path in members}
    with explained(config or PACKAGED):
        files = {name: path.read_bytes() for name, path in paths.items()}
    if model:
        files[MODELS] = _only_entry(sources[MODELS], model.name)
    packaged = tuple(name for name, source in sources.items() if source.parent == PACKAGED)
    return ConfigBundle(arm, files, room_config.advisors, model, packaged)


def digest_of(files: Files) -> str:
    return hashlib.sha256(msgspec.json.encode(files, order="sorted")).hexdigest()[:16]


def parts_of(files: Files) -> dict[str, Files]:
    """By the file or folder that a user replaces as a whole. Code goes with `plugins.yaml`."""
    parts: dict[str, Files] = defaultdict(dict)
    for name, content in files.items():
        parts[PLUGINS if name.endswith(".py") else name.partition("/")[0]][name] = content
    return dict(parts)


def _strategy_files(folder: Path, only: str | None) -> list[Path]:
    return [p for p in yaml_files(folder) if not only or read_yaml(p, StrategyFile).name == only]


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


@contextmanager
def _forgetting(folder: Path) -> Iterator[Path]:
    """Forget the plugins imported from a folder: another arm's may have the same names."""
    folder, search_path, known = folder.resolve(), sys.path[:], set(sys.modules)
    try:
        yield folder
    finally:
        ours = [name for name in sys.modules.keys() - known if was_found_in(folder, name)]
        sys.path[:] = search_path
        for name in ours:
            del sys.modules[name]
