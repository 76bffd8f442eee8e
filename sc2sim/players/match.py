"""A game as its seed sets it up, and who has won it."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path, PureWindowsPath
from random import Random

from s2clientprotocol import sc2api_pb2 as api

from protocol.catalogue import DEFAULT_PATCH, Patch, Race
from protocol.game import Result
from sc2sim.engine.entities import SimPlayer
from sc2sim.game import Game
from sc2sim.launch import GENERATED_MAPS
from sc2sim.maps import Layout, load_map
from sc2sim.opponents import Opponent, stand_in

RACES = (Race.PROTOSS, Race.TERRAN, Race.ZERG)
NEWS_KEPT = 1000


class SimMatch:
    """A `Game` whose unknown races, and whose opponents' random builds, are drawn from its seed.

    Example::

        match = SimMatch(map_at("Highlands"), [Race.PROTOSS, Race.UNKNOWN], seed=3)
        match.seat_computer(2, "RandomBuild", "Hard")
        match.run(loops(60))
    """

    def __init__(
        self,
        layout: Layout,
        races: Sequence[Race],
        *,
        seed: int,
        workers: int = 12,
        fog: bool = True,
        last_loop: int | None = None,
        patch: Patch = DEFAULT_PATCH,
    ) -> None:
        self.last_loop = last_loop  # When a tie is called.
        self.computers: dict[int, str] = {}  # How each built-in player plays.
        self._seed = seed
        self._random = Random(seed)
        draws = [self._random.choice(RACES) for _ in races]
        races = [d if race is Race.UNKNOWN else race for race, d in zip(races, draws, strict=True)]
        self.game = Game(layout, races, seed=seed, workers=workers, fog=fog, patch=patch)

    def seat_computer(self, player: int, build: str, difficulty: str) -> list[str]:
        """Both are spelt as in the API. Gives a note on whatever is not just as was asked."""
        if player in self.computers:
            return []
        world = self.game.world
        style, level, notes = stand_in(
            api.AIBuild.Value(build), api.Difficulty.Value(difficulty), self._random
        )
        mind = Opponent(world, world.players[player - 1], style, level, seed=self._seed)
        self.game.minds.append(mind)
        self.computers[player] = f"built-in {level} {style}"
        return notes

    def run(self, loops: int) -> None:
        """Play on, for this long or to the end."""
        game, world, last = self.game, self.game.world, self.last_loop
        game.run(loops if last is None else min(loops, last - world.loop))
        if world.loop == last and not game.over:
            game.losers = list(world.players)
        for player in world.players:
            for news in (player.deaths, player.failures, player.alerts):
                del news[:-NEWS_KEPT]

    def result(self, player: SimPlayer) -> Result:
        losers = self.game.losers
        if len(losers) != 1:
            return Result.TIE if losers else Result.UNKNOWN
        return Result.DEFEAT if player in losers else Result.VICTORY


def map_at(path: str) -> Layout:
    """As a client asks for it: a generated map may have a folder and `.SC2Map`. Raises `MapError`.

    A recording is read again only once its file has changed.
    """
    name = map_name(path)
    try:
        file = Path(path).stat()
    except (OSError, ValueError):
        return load_map(name if name in GENERATED_MAPS else path)
    return _read(name if name in GENERATED_MAPS else path, file.st_ino, file.st_mtime_ns)


def map_name(path: str) -> str:
    return PureWindowsPath(path).name.removesuffix(".SC2Map")


@lru_cache(maxsize=16)
def _read(path: str, *_version: int) -> Layout:
    return load_map(path)
