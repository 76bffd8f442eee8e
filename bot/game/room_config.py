"""From a command's options to a room's config, with every mistake found on the way."""

from dataclasses import replace
from datetime import datetime
from pathlib import Path
from uuid import uuid4

from actors.advisors.schema import AdvisorFile
from actors.config.folder import data_folder
from actors.trust.worlds import REAL_WORLD, simulated_world
from actors.wiring import RoomConfig, load_advisors
from bot.game.options import GameKind, Match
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
    loaded = load_advisors(folder, config)
    return loaded.advisors if loaded else ()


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
    loaded = RoomConfig.load(config, advisors=advisors, strategy=strategy, llm=llm)
    folder = loaded.advisor_folder if follow_edits else None
    return for_match(replace(loaded, advisor_folder=folder, watched=watched), match, data)


def for_match(config: RoomConfig, match: Match, data: Path | None = None) -> RoomConfig:
    return replace(
        config,
        logs=logs_folder(data),
        opponent=f"{match.opponent}/{match.difficulty}",
        ledger=ledger_path(data),
        world=world_of(match.game),
        seed=match.seed,
    )
