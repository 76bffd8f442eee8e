from textwrap import dedent, indent

import pytest

BOT = """
import asyncio, json, os, random, subprocess, sys, time
from sc2 import maps
from sc2.bot_ai import BotAI
from sc2.data import AIBuild, Difficulty, Race
from sc2.main import play_from_websocket, run_game
from sc2.player import Bot, Computer

class Mine(BotAI):
    async def on_start(self):
{on_start}

    async def on_step(self, iteration):
{on_step}

me = Bot(Race.Terran, Mine(), {name!r})
"""
HOSTS = """
theirs = Computer(Race.Protoss, Difficulty.Easy, AIBuild.Macro)
run_game(maps.get("Crossing"), [me, theirs], realtime=False, random_seed=77)
"""
JOINS = """
flags = dict(zip(sys.argv[1::2], sys.argv[2::2]))
address = f"ws://{flags['--LadderServer']}:{flags['--GamePort']}/sc2api"
asyncio.run(play_from_websocket(address, me, False, None))
"""


@pytest.fixture
def write_bot(tmp_path):
    """Gives the path of a script or, with `ladder`, of a folder with a `run.py`."""

    def write(name, *, on_start="pass", on_step="pass", ladder=False):
        on_start, on_step = (indent(dedent(each), 8 * " ") for each in (on_start, on_step))
        script = tmp_path / name / ("run.py" if ladder else "play.py")
        script.parent.mkdir()
        text = BOT.format(name=name, on_start=on_start, on_step=on_step)
        script.write_text(text + (JOINS if ladder else HOSTS), "utf-8")
        return script.parent if ladder else script

    return write
