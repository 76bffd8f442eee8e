"""Checking a league's maps before its first game, since the last may not come up for hours."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches
from pathlib import Path

from bot.game.options import GameKind
from bot.league.design import LeagueError
from sc2sim.launch import GENERATED_MAPS, MAP_FILES, is_map_file


def check_maps(game: GameKind, maps: Iterable[str]) -> None:
    """With no maps, this still finds out whether the real game is installed."""
    real = game is GameKind.SC2
    names = _installed() if real else GENERATED_MAPS
    for name in dict.fromkeys(maps):
        if not real and is_map_file(name):
            _check_recording(name)
        elif not (real and Path(name).suffix == ".SC2Map" and Path(name).is_file()):
            _check_name(name, names, "a .SC2Map file" if real else MAP_FILES)


def _installed() -> list[str]:
    from bot.game.launchers import installed_maps  # burnysc2 is slow to import.

    return [path.stem for path in installed_maps()]


def _check_recording(path: str) -> None:
    from sc2sim.seat import map_at  # So is the engine.

    map_at(path)


def _check_name(name: str, names: Collection[str], file: str) -> None:
    known, wanted = {each.lower(): each for each in names}, name.lower().removesuffix(".sc2map")
    if wanted not in known:
        hint = "".join(f" Did you mean '{known[n]}'?" for n in get_close_matches(wanted, known, 1))
        raise LeagueError(
            f"--map: there is no map '{name}'.{hint} Give one of {', '.join(names)}, or {file}"
        )
