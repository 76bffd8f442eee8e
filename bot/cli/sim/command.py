"""`warroom sim run` and `serve`: the simulator, for other people's bots."""

import sys
from argparse import ArgumentParser
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option, Typer

from bot.cli.options import MaxMinutes
from bot.cli.sim.battle import battle
from bot.game.options import Difficulty, GameError, OpponentChoice
from sc2sim import launch

LADDER_MINUTES = 60  # AI Arena calls a tie then.


class Workers(StrEnum):
    EIGHT = "8"
    TWELVE = "12"


Against = Annotated[
    str,
    Option(
        "--opponent",
        metavar="RACE:BUILD",
        help="For a bot that only joins: protoss, terran, zerg or random; "
        "then rush, timing, power, macro or air.",
    ),
]
Level = Annotated[Difficulty, Option("--difficulty", help="Of that opponent.")]
Map = Annotated[
    str | None,
    Option(
        metavar="NAME|FILE",
        help=f"Play every game on {', '.join(launch.GENERATED_MAPS)} or a .sc2rec file.",
    ),
]
Seed = Annotated[
    int | None,
    Option(min=0, max=2**32 - 1, metavar="N", help="For games that come with none."),
]
Start = Annotated[Workers, Option("--workers", help="How many each side starts with.")]

app = Typer(
    help="Play any burnysc2 bot or any battle on the simulator, with no game installed.",
    no_args_is_help=True,
    rich_markup_mode=None,
)


@app.command(context_settings={"allow_interspersed_args": False})
def run(
    script: Annotated[Path, Argument(metavar="SCRIPT", help="Warroom's options go before it.")],
    args: Annotated[list[str] | None, Argument(metavar="[ARGS]", help="The script's own.")] = None,
    map: Map = None,
    seed: Seed = None,
    workers: Start = Workers.TWELVE,
    max_minutes: MaxMinutes = LADDER_MINUTES,
    fast: Annotated[
        bool, Option("--fast", help="Play realtime=True games as fast as the bots can.")
    ] = False,
    ladder: Annotated[
        bool, Option("--ladder", help="Start the script with a ladder's flags.")
    ] = False,
    opponent: Against = "random",
    difficulty: Level = Difficulty.MEDIUM,
    python: Annotated[
        str | None,
        Option(metavar="FILE", help="The interpreter for the script.  [default: Warroom's own]"),
    ] = None,
) -> None:
    """Run an unmodified burnysc2 script, with its games played on the simulator."""
    if not script.is_file():
        raise GameError(f"There is no script {script}")
    args = args or []
    port = _game_port(args)
    settings = replace(
        _settings(opponent, difficulty, map, seed, workers, max_minutes),
        port=port,
        players=1 if ladder or port else 0,
        realtime="--RealTime" in args,
        fast=fast,
    )
    with launch.simulator(settings) as address:
        flags = launch.ladder_flags(address) if ladder else []
        command = [python or sys.executable, str(script), *flags, *args]
        raise Exit(launch.run_redirected(command, address))


@app.command()
def serve(
    port: Annotated[
        int, Option(min=0, max=65535, metavar="N", help="With 0, any that is free.")
    ] = 8168,
    host: Annotated[
        str, Option(metavar="ADDRESS", help="Whoever can reach it can play: there is no password.")
    ] = launch.LOOPBACK,
    players: Annotated[
        int, Option(min=1, max=2, metavar="1|2", help="One bot and an opponent, or two bots.")
    ] = 1,
    opponent: Against = "random",
    difficulty: Level = Difficulty.MEDIUM,
    map: Map = None,
    seed: Seed = None,
    workers: Start = Workers.TWELVE,
    max_minutes: MaxMinutes = LADDER_MINUTES,
    realtime: Annotated[
        bool, Option("--realtime", help="For bots that are started with --RealTime.")
    ] = False,
) -> None:
    """Serve one game after another to bots that join as on a ladder, until Ctrl-C."""

    def announce(address: str) -> None:
        flags = " ".join(launch.ladder_flags(address) + ["--RealTime"] * realtime)
        bots = "your bot" if players == 1 else "both bots"
        print(f"{launch.READY}{address}\nStart {bots} with: {flags}", flush=True)

    settings = replace(
        _settings(opponent, difficulty, map, seed, workers, max_minutes),
        host=host or launch.LOOPBACK,
        port=port,
        players=players,
        realtime=realtime,
    )
    launch.serve(settings, announce)


app.command()(battle)


def _settings(
    opponent: str,
    difficulty: Difficulty,
    map: str | None,
    seed: int | None,
    workers: Workers,
    max_minutes: float,
) -> launch.ServerSettings:
    against = OpponentChoice.parse(opponent)
    return launch.ServerSettings(
        report=True,
        stand_ins=True,
        map=map,
        seed=seed,
        workers=int(workers),
        max_minutes=max_minutes,
        race=against.race.title(),
        build=against.api_build,
        difficulty=difficulty.title(),
    )


def _game_port(args: list[str]) -> int:
    """Where a script that is given a ladder's flags will look for its game, or else 0."""
    parser = ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--GamePort", nargs="?", default="0", const="")
    port = parser.parse_known_args(args)[0].GamePort
    if not (port.isdecimal() and int(port) < 2**16):
        raise GameError(f"--GamePort: '{port}' is not a port")
    return int(port)
