"""A bot's script that starts games in each way there is. `test_commands.py` runs it."""

import json
import os
import sys

from loguru import logger
from sc2 import main, maps
from sc2.bot_ai import BotAI
from sc2.data import AIBuild, Difficulty, Race
from sc2.paths import Paths
from sc2.player import Bot, Computer, Human

import bot
import protocol

logger.remove()
os.environ["SC2PATH"] = r"D:\Games\StarCraft II"


class Idler(BotAI):
    async def on_step(self, iteration):
        pass


def idler():
    return Bot(Race.Random, Idler())


def cheater():
    return Computer(Race.Random, Difficulty.CheatInsane, AIBuild.RandomBuild)


place = maps.get("(2)Catalyst LE")
found = {
    "arguments": sys.argv[1:],
    "owners": [bot.OWNER, protocol.OWNER],
    "maps": sorted(each.stem for each in Paths.MAPS.iterdir()),
}

matches = [main.GameMatch(place, [idler(), other]) for other in (idler(), cheater())]
results = main.run_multiple_games(matches)
found["matches"] = [[result.name for result in each.values()] for each in results]

games = main._host_game_iter(place, [idler(), cheater()], realtime=False, portconfig=None)
found["restarts"] = [next(games).name, games.send([idler(), cheater()]).name]

options = {"realtime": False, "save_replay_as": "game.SC2Replay", "sc2_version": "4.10"}
found["computer"] = main.run_game(place, [idler(), cheater()], **options).name
results = main.run_game(place, [Human(Race.Terran), idler()], realtime=True)
found["human"] = [result.name for result in results]

print(json.dumps(found))
sys.exit(3)
