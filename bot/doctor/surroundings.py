"""Checks that call nobody: the game, the files and the keys."""

import platform
import shutil
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryFile

from sc2.paths import Paths

from actors.coach.schema import load_voices
from actors.config.flaws import collecting_flaws, warn
from actors.config.folder import data_folder, locate
from actors.llm.models import load_model, read_entries
from actors.trust.ledger import check
from actors.wiring import added_roles
from bot.doctor.findings import Finding, State, attempt
from bot.game.launchers import installed_maps, maps_folder
from bot.game.options import GameKind, Match
from bot.game.room_config import ledger_path, room_config_for, world_of
from bot.replay.files import replays_in
from bot.review.folders import usual_folders
from protocol.errors import WarroomError
from sc2sim.launch import RULES_VERSION, simulator


def look_round(config: Path | None, data: Path | None) -> Iterator[Finding]:
    python = f"Python {platform.python_version()} on {platform.system()}"
    yield Finding("Warroom", State.OK, f"{version('warroom')}, {python}")
    yield attempt("Simulator", _simulator)
    game = attempt("StarCraft II", _game, State.ABSENT)
    yield game
    if game.state is State.OK:
        yield attempt("Maps", _maps, State.ABSENT)
    yield attempt("Replays", _replays, State.ABSENT)
    with collecting_flaws() as flaws:
        configs = attempt("Configs", lambda: _configs(config))
    yield configs
    yield from (Finding("Config flaw", State.WARNING, str(flaw)) for flaw in flaws)
    yield attempt("Data folder", lambda: _data(data))
    if configs.state is State.OK:
        yield from _credentials(locate("models.yaml", config), added_roles(config))


def _simulator() -> str:
    with simulator():
        return f"Starts, with rules version {RULES_VERSION}"


def _game() -> str:
    maps_folder()
    return str(Paths.BASE)


def _maps() -> str:
    return f"{len(installed_maps())} in {maps_folder()}"


def _replays() -> str:
    return "; ".join(f"{len(replays_in(each))} in {each}" for each in usual_folders())


def _configs(config: Path | None) -> str:
    room_config = room_config_for(Match(), config=config)
    warn(flaw for advisor in room_config.advisors for flaw in advisor.flaws)
    read_entries(locate("models.yaml", config), added_roles(config))
    counts = {
        "advisors": room_config.advisors,
        "coaches": load_voices(locate("coaches", config)),
        "commentators": room_config.commentators,
        "strategies": room_config.strategies,
    }
    return ", ".join(f"{kind}: {len(files)}" for kind, files in counts.items())


def _data(data: Path | None) -> str:
    folder, ledger = data_folder(data), ledger_path(data)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()
    except OSError as error:
        raise WarroomError(f"Cannot write to {folder}: {error.strerror}") from error
    if ledger.exists():
        check(ledger, world_of(GameKind.SIM))
    state = "its ledger opens" if ledger.exists() else "no ledger yet"
    return f"{folder}: {state}, {shutil.disk_usage(folder).free / 1e9:.0f} GB free"


def _credentials(models: Path, roles: list[str]) -> Iterator[Finding]:
    """Says whether a key is set, and never what it is."""
    for name in read_entries(models, roles):

        def ready(name: str = name) -> str:
            variable = load_model(models, name, roles).entry.key_env
            return f"{variable} is set" if variable else "Needs no key"

        yield attempt(f"--llm {name}", ready, State.ABSENT)
