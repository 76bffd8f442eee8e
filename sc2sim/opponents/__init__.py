"""The built-in opponents, which pay for what they make and see no more than a bot would."""

from random import Random

from s2clientprotocol import sc2api_pb2 as api

from sc2sim.engine.player import Player
from sc2sim.engine.world import World


def stand_in(
    build: "api.AIBuild.ValueType", difficulty: "api.Difficulty.ValueType", random: Random
) -> tuple[str, str, list[str]]:
    return "macro", "easy", []


class Opponent:
    def __init__(
        self, world: World, player: Player, build: str, difficulty: str, *, seed: int
    ) -> None:
        pass

    def think(self) -> None:
        pass
