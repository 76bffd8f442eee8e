"""From a command's options to the staff of a war room, with every mistake found on the way."""

from datetime import datetime
from functools import partial
from pathlib import Path
from uuid import uuid4

from actors.advisors.folder import AdvisorFolder, load_advisor_folder
from actors.advisors.schema import AdvisorFile
from actors.commentary.schema import load_commentators
from actors.config.folder import data_folder, locate
from actors.llm.models import chosen_model
from actors.opponent.classifier_models import load_classifiers, playbook_in
from actors.plugins.schema import load_plugins
from actors.plugins.strategy.schema import choose_strategy, load_strategies
from actors.trust.worlds import REAL_WORLD, simulated_world
from actors.wiring import RoomConfig
from bot.game.options import GameKind, Match
from protocol.strategy import StrategyFile
from sc2sim.launch import RULES_VERSION


def world_of(game: GameKind) -> str:
    return REAL_WORLD if game is GameKind.SC2 else simulated_world(RULES_VERSION)


def ledger_path(data: Path | None) -> Path:
    return data_folder(data) / "ledger.sqlite"


def logs_folder(data: Path | None) -> Path:
    return data_folder(data) / "games"


def replay_path(data: Path | None) -> Path:
    name = f"{datetime.now():%Y-%m-%d-%H%M%S}-{uuid4().hex[:4]}.SC2Replay"
    return data_folder(data) / "replays-played" / name


def advisors_in(folder: str | Path | None, config: Path | None = None) -> tuple[AdvisorFile, ...]:
    advisor_folder = advisor_folder_in(folder, config)
    return advisor_folder.advisors if advisor_folder else ()


def advisor_folder_in(
    folder: str | Path | None, config: Path | None = None
) -> AdvisorFolder | None:
    if folder == "none":
        return None
    path = Path(folder) if folder else locate("advisors", config)
    return load_advisor_folder(path, partial(playbook_in, config))


def strategies_in(config: Path | None, only: str | None = None) -> tuple[StrategyFile, ...]:
    folder = locate("strategies", config)
    return (choose_strategy(folder, only),) if only else tuple(load_strategies(folder).values())


def room_config_for(
    match: Match,
    *,
    advisors: str | Path | None = None,
    config: Path | None = None,
    data: Path | None = None,
    llm: str = "off",
    follow_edits: bool = False,
    watched: bool = False,
    strategy: str | None = None,
) -> RoomConfig:
    advisor_folder = advisor_folder_in(advisors, config)
    return RoomConfig(
        advisors=advisor_folder.advisors if advisor_folder else (),
        advisor_folder=advisor_folder if follow_edits else None,
        commentators=load_commentators(locate("commentators", config)),
        watched=watched,
        logs=logs_folder(data),
        plugins=load_plugins(locate("plugins.yaml", config)),
        model=chosen_model(llm, config),
        strategies=strategies_in(config, strategy),
        opponent=f"{match.opponent}/{match.difficulty}",
        classifiers=load_classifiers(config),
        ledger=ledger_path(data),
        world=world_of(match.game),
        seed=match.seed,
    )
