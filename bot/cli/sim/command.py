"""`warroom sim run` and `serve`: the simulator, for other people's bots."""

import secrets
from argparse import ArgumentParser
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option, Typer

from bot.cli.options import Data, Json, MaxMinutes
from bot.cli.sim.battle import battle
from bot.cli.sim.record_map import record_map
from bot.game.options import Difficulty, GameError, OpponentChoice
from bot.workbench.options import LADDER_MINUTES, START_LIMIT_S, BotMatch
from sc2sim import launch


class Workers(StrEnum):
    EIGHT = "8"
    TWELVE = "12"


Against = Annotated[
    str | None,
    Option(
        "--opponent",
        metavar="RACE:BUILD",
        help="Protoss, terran, zerg or random; then rush, timing, power, macro or air.  "
        "[default: the bot's choice, or random]",
    ),
]
Level = Annotated[
    Difficulty | None,
    Option("--difficulty", help="Of that opponent.  [default: the bot's choice, or medium]"),
]
Map = Annotated[
    str | None,
    Option(
        metavar="NAME|FILE",
        help=f"Play every game on {', '.join(launch.GENERATED_MAPS)} or {launch.MAP_FILES}.",
    ),
]
Seed = Annotated[
    int | None,
    Option(
        min=0,
        max=2**32 - 1,
        metavar="N",
        help="Of every game.  [default: the bot's choice, or a new one]",
    ),
]
Patch = Annotated[
    str | None, Option(metavar="VERSION", help="Whose balance rules.  [default: 5.0.11]")
]
StepLimit = Annotated[
    float | None,
    Option(
        min=0.1,
        metavar="SECONDS",
        help="A bot that takes longer over a step loses.  [default: no limit]",
    ),
]
Watch = Annotated[bool, Option("--watch", help="Show the game in your browser.")]
Start = Annotated[Workers, Option("--workers", help="How many each side starts with.")]

app = Typer(
    help="Play any burnysc2 bot or any battle on the simulator, with no game installed.",
    no_args_is_help=True,
    rich_markup_mode=None,
)


@app.command(context_settings={"allow_interspersed_args": False})
def run(
    script: Annotated[
        Path,
        Argument(metavar="SCRIPT", help="Or a ladder folder. Warroom's options go before it."),
    ],
    args: Annotated[list[str] | None, Argument(metavar="[ARGS]", help="The script's own.")] = None,
    map: Map = None,
    seed: Seed = None,
    patch: Patch = None,
    workers: Start = Workers.TWELVE,
    max_minutes: MaxMinutes = LADDER_MINUTES,
    fast: Annotated[
        bool, Option("--fast", help="Play realtime=True games as fast as the bots can.")
    ] = False,
    ladder: Annotated[
        bool, Option("--ladder", help="Start the script with a ladder's flags.")
    ] = False,
    opponent: Against = None,
    difficulty: Level = None,
    python: Annotated[
        str | None,
        Option(
            metavar="FILE",
            help="The script's interpreter.  [default: a .venv or venv beside it, or Warroom's]",
        ),
    ] = None,
    step_limit: StepLimit = None,
    watch: Watch = False,
    data: Data = None,
    json: Json = False,
) -> None:
    """Run an unmodified burnysc2 script, with its games played on the simulator."""
    from bot.cli.sim.running import run_script
    from bot.game.room_config import logs_folder
    from sc2sim.bot_process import BotProgram

    args = args or []
    program = BotProgram.find(script, python=python, ladder=ladder, args=args)
    port = _game_port(args)
    first_seed = secrets.randbits(31) if seed is None else seed
    settings = replace(
        _settings(opponent, difficulty, map, seed, patch, workers, max_minutes, step_limit),
        port=port,
        players=1 if program.ladder or port else 0,
        realtime="--RealTime" in args,
        fast=fast,
        first_seed=first_seed,
    )
    cwd, logs = script if script.is_dir() else None, logs_folder(data)
    raise Exit(
        run_script(program, settings, seed=first_seed, cwd=cwd, logs=logs, watch=watch, json=json)
    )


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
    opponent: Against = None,
    difficulty: Level = None,
    map: Map = None,
    seed: Seed = None,
    patch: Patch = None,
    workers: Start = Workers.TWELVE,
    max_minutes: MaxMinutes = LADDER_MINUTES,
    realtime: Annotated[
        bool, Option("--realtime", help="For bots that are started with --RealTime.")
    ] = False,
    step_limit: StepLimit = None,
    watch: Watch = False,
    data: Data = None,
    json: Json = False,
) -> None:
    """Serve one game after another to bots that join as on a ladder, until Ctrl-C."""
    from bot.cli.sim.running import serve_guests
    from bot.game.room_config import logs_folder

    settings = replace(
        _settings(opponent, difficulty, map, seed, patch, workers, max_minutes, step_limit),
        host=host or launch.LOOPBACK,
        port=port,
        players=players,
        realtime=realtime,
    )
    serve_guests(settings, logs=logs_folder(data), watch=watch, json=json)


app.command()(battle)
app.command()(record_map)


def _settings(
    opponent: str | None,
    difficulty: Difficulty | None,
    map: str | None,
    seed: int | None,
    patch: str | None,
    workers: Workers,
    max_minutes: float,
    step_limit_s: float | None,
) -> launch.ServerSettings:
    match = BotMatch(
        map=map,
        opponent=None if opponent is None else OpponentChoice.parse(opponent),
        difficulty=difficulty,
        seed=seed,
        patch=patch,
        workers=int(workers),
        max_minutes=max_minutes,
        start_limit_s=step_limit_s and max(step_limit_s, START_LIMIT_S),
        step_limit_s=step_limit_s,
    )
    return replace(match.settings(), spectated=True)


def _game_port(args: list[str]) -> int:
    """Where a script that is given a ladder's flags will look for its game, or else 0."""
    parser = ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--GamePort", nargs="?", default="0", const="")
    port = parser.parse_known_args(args)[0].GamePort
    if not (port.isdecimal() and int(port) < 2**16):
        raise GameError(f"--GamePort: '{port}' is not a port")
    return int(port)
