"""Sends burnysc2 to the simulator, in each Python process under `warroom sim run`.

Python imports this at start-up, as its folder is on PYTHONPATH. It changes burnysc2's launcher as
each of its modules is imported, so a script may bring its own copy of the library, its own
interpreter, and packages with the same names as Warroom's. It needs only the standard library.
"""

from __future__ import annotations

import functools
import os
import random
import sys
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import module_from_spec
from pathlib import Path
from types import ModuleType
from typing import Any
from urllib.parse import urlsplit

import sc2sim_crashes  # type: ignore[import-not-found]

HUMAN_STEP = 22
LOOPS_PER_SECOND = 22.4


@functools.cache
def tell(text: str) -> None:
    print(f"sc2sim: {text}", file=sys.stderr, flush=True)


def redirect_paths(module: Any) -> None:
    """Set outright, as a script may put the place of its author's install in SC2PATH."""
    paths, install = module.Paths, Path(os.environ["SC2SIM_INSTALL"])
    paths.BASE, paths.MAPS, paths.REPLAYS = install, install / "Maps", install / "Replays"
    paths.EXECUTABLE, paths.CWD = install / "SC2", None


def redirect_maps(module: Any) -> None:
    def get(name: str) -> Any:
        is_file = name.lower().endswith((".sc2rec", ".xz"))
        return module.Map(Path(name if is_file else f"{name}.SC2Map"))

    module.get = get


def redirect_launcher(module: Any) -> None:
    address = os.environ["SC2SIM_ADDRESS"]

    async def enter(self: Any) -> Any:
        if self._sc2_version or self._base_build:
            tell(f"The simulator stands in for version {self._sc2_version or self._base_build}.")
        Path(self._tmp_dir).rmdir()
        self._host, self._process = urlsplit(address).hostname, address
        self._session = module.aiohttp.ClientSession()
        self._ws = await self._session.ws_connect(address, max_msg_size=0)
        return module.Controller(self._ws, self)

    async def leave(self: Any, *_: object) -> None:
        await self._close_connection()

    def clean(self: Any, verbose: bool = True) -> None:
        self._process = None

    launcher = module.SC2Process
    launcher.__aenter__, launcher.__aexit__, launcher._clean = enter, leave, clean


def redirect_client(module: Any) -> None:
    """A script is not to fail for want of a replay or a picture, which play no part in a game."""
    save, join = module.Client.save_replay, module.Client.join_game

    async def save_replay(self: Any, path: object) -> None:
        try:
            await save(self, path)
        except module.ProtocolError:
            tell(f"The simulator makes no replays, so {path} is not written.")

    async def join_game(self: Any, *args: object, **options: object) -> Any:
        if options.pop("rgb_render_config", None):
            tell("The simulator draws no picture, so the game is played without one.")
        return await join(self, *args, **options)

    module.Client.save_replay, module.Client.join_game = save_replay, join_game


def redirect_human(module: Any) -> None:
    async def play(client: Any, player: int, realtime: bool, limit_s: float | None) -> Any:
        tell("A built-in player stands in for the human.")
        await client._execute(map_command=module.sc_pb.RequestMapCommand(trigger_cmd="autopilot"))
        loop = 0
        while not limit_s or loop <= limit_s * LOOPS_PER_SECOND:
            if not realtime:
                await client.step(HUMAN_STEP)
            response = await client.observation(loop + HUMAN_STEP)
            if client._game_result:
                return client._game_result[player]
            loop = response.observation.observation.game_loop
        return module.Result.Tie

    module._play_game_human = play


def redirect_hosting(module: Any) -> None:
    """Only the script's first bot plays, and the simulator says when the game is over."""
    run = module.run_game

    def run_game(map_settings: object, players: list[object], *args: object, **options: Any) -> Any:
        kinds, data = sys.modules["sc2.player"], sys.modules["sc2.data"]
        bots = [each for each in players if isinstance(each, kinds.Bot)]
        computers = [each for each in players if isinstance(each, kinds.Computer)]
        stand_in = kinds.Computer(data.Race.Random, data.Difficulty.Medium)
        options.pop("game_time_limit", None)
        return run(map_settings, [bots[0], [*computers, stand_in][0]], *args, **options)

    module.run_game = run_game


def redirect_time_limit(module: Any) -> None:
    """burnysc2 calls a tie at `game_time_limit` and leaves, which alone would be a defeat."""
    play = module._play_game_ai

    async def play_to_limit(client: Any, *args: object, **options: object) -> Any:
        result = await play(client, *args, **options)
        if result is module.Result.Tie and not client._game_result:
            await client._execute(map_command=module.sc_pb.RequestMapCommand(trigger_cmd="time up"))
        return result

    module._play_game_ai = play_to_limit


def redirect_main(module: Any) -> None:
    redirect_human(module)
    sc2sim_crashes.report_crashes(module)
    if os.environ.get("SC2SIM_ONE_GAME"):
        redirect_hosting(module)
    else:
        redirect_time_limit(module)


def seed_numpy(module: Any) -> None:
    """Its global generator, and each that is made with no seed."""
    seed = int(os.environ["SC2SIM_SEED"])
    module.bit_generator.randbits = random.Random(seed).getrandbits
    module.seed(seed)


REDIRECTIONS: dict[str, Callable[[Any], None]] = {
    "sc2.paths": redirect_paths,
    "sc2.maps": redirect_maps,
    "sc2.sc2process": redirect_launcher,
    "sc2.client": redirect_client,
    "sc2.main": redirect_main,
    "numpy.random": seed_numpy,
}


class Redirector:
    @staticmethod
    def find_spec(
        name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name in REDIRECTIONS else None
        if spec and spec.loader:
            loader: Any = spec.loader
            execute = loader.exec_module

            def execute_and_redirect(module: ModuleType) -> None:
                execute(module)
                REDIRECTIONS[name](module)

            loader.exec_module = execute_and_redirect
        return spec


def run_shadowed_sitecustomize() -> None:
    """Some distributions set Python up in a `sitecustomize` of their own."""
    others = [each for each in sys.path if Path(each) != Path(__file__).parent]
    spec = PathFinder.find_spec(__name__, others)
    if spec and spec.loader:
        spec.loader.exec_module(module_from_spec(spec))


if __name__ == "sitecustomize":
    sys.meta_path.insert(0, Redirector)
    random.seed(int(os.environ["SC2SIM_SEED"]))
    if notes := os.environ.pop("SC2SIM_NOTES", None):  # Not in the bot's own children.
        sc2sim_crashes.keep_notes(Path(notes))
    run_shadowed_sitecustomize()
