"""`python -m sc2sim`: the server. `warroom sim serve` is its friendlier face."""

import asyncio
import gc
import os
import sys
import threading
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from dataclasses import fields

from protocol.errors import WarroomError
from sc2sim.api.lobby import House
from sc2sim.api.server import start_server
from sc2sim.game import HALL_SUPPLY_CUT
from sc2sim.launch import READY, SimulatorError
from sc2sim.maps import load_map


def parse() -> Namespace:
    parser = ArgumentParser("python -m sc2sim", description="A stand-in for StarCraft II.")
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=int, default=0, help="0 takes any that is free")
    parser.add_argument("--players", type=int, choices=(0, 1, 2), default=House.players)
    parser.add_argument("--map", help="for bots that only join, and in place of unknown maps")
    for name in ("race", "difficulty", "build"):
        parser.add_argument(f"--{name}", default=getattr(House, name), help="as the API spells it")
    parser.add_argument("--seed", type=int)
    parser.add_argument("--workers", type=int, choices=HALL_SUPPLY_CUT, default=House.workers)
    parser.add_argument("--realtime", action="store_true")
    parser.add_argument("--report", action="store_true", help="tell of each game on stderr")
    parser.add_argument("--child", action="store_true", help="stop when standard input closes")
    return parser.parse_args()


async def serve(options: Namespace) -> None:
    def tell(text: str) -> None:
        if options.report:
            print(text, file=sys.stderr, flush=True)

    house = House(**{each.name: getattr(options, each.name) for each in fields(House)})
    if house.map:
        load_map(house.map)
    try:
        _, address = await start_server(house, host=options.host, port=options.port, tell=tell)
    except OSError as error:
        raise SimulatorError(f"Cannot listen on port {options.port}: {error.strerror}") from error
    print(READY + address, flush=True)
    gc.freeze()
    await asyncio.Event().wait()


def exit_with_parent() -> None:
    sys.stdin.read()
    os._exit(0)


if __name__ == "__main__":
    arguments = parse()
    if arguments.child:
        threading.Thread(target=exit_with_parent, daemon=True).start()
    try:
        with suppress(KeyboardInterrupt):
            asyncio.run(serve(arguments))
    except WarroomError as mistake:
        print(mistake, flush=True)
        os._exit(1)
