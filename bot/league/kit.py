"""An arm's configs as bytes, so that they can be kept with its games and sent to any machine."""

import hashlib
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import msgspec

from actors.config.advisors import AdvisorFile
from actors.config.folder import PACKAGED, locate, yaml_files
from actors.config.models import Model, entry_named, load_model
from actors.wiring import Staff
from bot.game.options import Match
from bot.game.staffing import staff_for
from bot.league.design import Arm

MODELS, PLUGINS = "models.yaml", "plugins.yaml"
BULKY = ("playbook", "classifier")  # Kept only where they are the user's own.


class Kit(NamedTuple):
    arm: Arm
    files: dict[str, bytes]
    advisors: tuple[AdvisorFile, ...]
    model: Model | None  # With no key: that is read only where a call is made.

    @property
    def digest(self) -> str:
        return hashlib.sha256(msgspec.json.encode(self.files, order="sorted")).hexdigest()[:16]

    def unpack(self, folder: Path) -> None:
        (folder / "advisors").mkdir(parents=True, exist_ok=True)
        for name, content in self.files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)

    @contextmanager
    def staff(self, match: Match, *, live: bool) -> Iterator[Staff]:
        arm = self.arm
        with TemporaryDirectory(prefix="warroom-") as name, _forgetting(Path(name)) as config:
            self.unpack(config)
            llm = arm.llm if live else "off"
            staff = staff_for(match, config=config, llm=llm, strategy=arm.strategy)
            yield replace(
                staff,
                model=staff.model or self.model,
                ledger=None,
                logs=None,  # A league would crowd out the logs of the games that people watched.
                commentators=(),
                frozen=not arm.learning,
                uniform=arm.routing == "uniform",
                fallback=arm.fallback,
            )


def pack(arm: Arm, *, needs_key: bool = False) -> Kit:
    """Every mistake in the arm's configs is found here, before any game."""
    config = Path(arm.config) if arm.config else None
    plugins, models = locate(PLUGINS, config), locate(MODELS, config)
    with _forgetting(plugins.parent):
        staff = staff_for(Match(), advisors=arm.advisors, config=config, strategy=arm.strategy)
    if needs_key and arm.llm != "off":
        load_model(models, arm.llm)

    paths = {MODELS: models, PLUGINS: plugins, **_code_in(plugins.parent)}
    folders = {"strategies": locate("strategies", config)}
    if arm.advisors != "none":
        folders["advisors"] = Path(arm.advisors) if arm.advisors else locate("advisors", config)
    for name, folder in folders.items():
        paths |= {f"{name}/{path.name}": path for path in yaml_files(folder)}
    for name in BULKY:
        if (folder := locate(name, config)).parent != PACKAGED:
            paths |= {f"{name}/{path.name}": path for path in folder.iterdir() if path.is_file()}
    files = {name: path.read_bytes() for name, path in paths.items()}
    return Kit(arm, files, staff.advisors, _keyless(models, arm.llm))


def _keyless(path: Path, name: str) -> Model | None:
    if name == "off":
        return None
    entry = entry_named(path, name)
    return Model(name, entry, entry.endpoint, key=None)


def _code_in(folder: Path) -> dict[str, Path]:
    packages = [marker.parent for marker in folder.glob("*/__init__.py")]
    code = [*folder.glob("*.py"), *(path for each in packages for path in each.rglob("*.py"))]
    return {path.relative_to(folder).as_posix(): path for path in code}


@contextmanager
def _forgetting(folder: Path) -> Iterator[Path]:
    """Forget the plugins imported from a folder: another arm's may have the same names."""
    folder, search_path, known = folder.resolve(), sys.path[:], set(sys.modules)
    try:
        yield folder
    finally:
        sys.path[:] = search_path
        ours = {folder / name for name in _code_in(folder)}
        for name in sys.modules.keys() - known:
            if Path(vars(sys.modules[name]).get("__file__") or "") in ours:
                del sys.modules[name]
