"""From a command's options to the staff of a war room, with every mistake found on the way."""

from pathlib import Path

from actors.config.advisors import AdvisorFile, load_advisors
from actors.config.folder import data_folder, locate
from actors.config.models import load_model
from actors.config.plugins import load_plugins
from actors.wiring import Staff
from bot.game.options import GameKind, Match
from sc2sim.launch import RULES_VERSION


def world_of(game: GameKind) -> str:
    """Trust is kept apart by world, so that simulated games never set it for real ones."""
    return "sc2" if game is GameKind.SC2 else f"sim-{RULES_VERSION}"


def ledger_path(data: Path | None) -> Path:
    return data_folder(data) / "ledger.sqlite"


def advisors_in(folder: str | Path | None, config: Path | None = None) -> tuple[AdvisorFile, ...]:
    if folder == "none":
        return ()
    return load_advisors(Path(folder) if folder else locate("advisors", config))


def staff_for(
    match: Match,
    *,
    advisors: str | Path | None = None,
    config: Path | None = None,
    data: Path | None = None,
    llm: str = "off",
) -> Staff:
    return Staff(
        advisors=advisors_in(advisors, config),
        plugins=load_plugins(locate("plugins.yaml", config)),
        model=None if llm == "off" else load_model(locate("models.yaml", config), llm),
        ledger=ledger_path(data),
        world=world_of(match.game),
        seed=match.seed,
    )
