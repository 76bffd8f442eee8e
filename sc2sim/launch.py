"""Starting the simulator in a process of its own. Light to import."""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from functools import cache, partial
from pathlib import Path

from protocol.errors import WarroomError

__all__ = [
    "GENERATED_MAPS",
    "LOOPBACK",
    "MAP_FILES",
    "READY",
    "RULES_VERSION",
    "YOUNG_OBJECTS",
    "ServerSettings",
    "SimulatorError",
    "is_map_file",
    "ladder_flags",
    "serve",
    "simulator",
    "starting_simulator",
    "watchdog",
]

# Raised whenever games would come out differently. Trust is kept apart for each version.
RULES_VERSION = 4
BASE_BUILD = 92440  # burnysc2 reads snapshots by it: see `Unit.is_snapshot`.
GENERATED_MAPS = ("Highlands", "Crossing", "Lowlands")
MAP_FILES = "a .sc2rec or .xz file"
LOOPBACK = "127.0.0.1"
READY = "Listening at "
PARTING_S = 3  # How long a process that is told to stop has to write its report.
YOUNG_OBJECTS = 20_000  # Between collections. A step makes thousands that are gone by its end.
LONGEST_TRACEBACK = 8000  # Characters that are kept of one, from its end.


def is_map_file(name: str) -> bool:
    """Whether it is named as a real map is: a recording, or a pickle of python-sc2's tests."""
    return name.lower().endswith((".sc2rec", ".xz"))


class SimulatorError(WarroomError):
    """The simulator could not be started, or has stopped."""


@dataclass(frozen=True, kw_only=True)
class ServerSettings:
    """The server's settings. Races, difficulties and builds are spelt as in the API."""

    host: str = LOOPBACK
    port: int = 0  # With 0, any that is free.
    report: bool = False  # Whether stand-ins and closing reports go to standard error.
    stand_ins: bool = False  # Whether a game that cannot be had gets the nearest, or an error.
    map: str | None = None  # If given, every game is played on it.
    seed: int | None = None  # For games that come with none.
    first_seed: int | None = None  # Failing that, for the first game only.
    patch: str | None = None
    workers: int = 12
    max_minutes: float | None = None
    fast: bool = False  # Whether real-time games wait for their bots, and not for the clock.

    # The game made for a bot that only joins, as on a ladder. With no players, it waits for a host.
    players: int = 0
    race: str = "Random"
    difficulty: str = "Medium"
    build: str = "RandomBuild"
    realtime: bool = False

    # Which of "seed", "race", "difficulty" and "build" replace what a host asks for.
    overrides: tuple[str, ...] = ()
    one_game: bool = False  # Whether `players` bots share a single game, even if each is a host.
    start_limit_s: float | None = None  # A bot that takes longer over loop 0 loses.
    step_limit_s: float | None = None  # And over any other.
    followed: bool = False  # Whether standard output carries `sc2sim.events`,
    spectated: bool = False  # and whether they show what a bot of each game sees:
    viewpoint: int = 1  # this player, or else the only bot.


@contextmanager
def simulator(settings: ServerSettings | None = None) -> Iterator[str]:
    """Yield a simulator's address. It stops with the block, or when this process dies.

    Example::

        with simulator() as address:
            print(address)  # A WebSocket URL, for any client of the game's API.
    """
    with starting_simulator(settings) as address:
        yield address()


@contextmanager
def starting_simulator(settings: ServerSettings | None = None) -> Iterator[Callable[[], str]]:
    """Like `simulator`, but yield at once a function that waits for the address."""
    with server_process(settings or ServerSettings()) as process:
        yield cache(partial(address_of, process))


def serve(settings: ServerSettings, announce: Callable[[str], None]) -> None:
    """Run a simulator until this process is interrupted. `announce` is given the address."""
    with server_process(settings) as process:
        announce(address_of(process))
        while exit_code(process, 1) is None:
            pass
        raise SimulatorError(f"The simulator stopped (exit code {process.returncode})")


@contextmanager
def watchdog() -> Iterator[Callable[[int | Path], None]]:
    """Yield a function to name a process, by id, or a folder. A POSIX group's id is negative.

    They are killed or removed when the block ends, or when this process dies.
    """
    with _start("sc2sim.watchdog") as process:

        def clear_up(leftover: int | Path) -> None:
            print(json.dumps(leftover, default=str), file=process.stdin, flush=True)

        yield clear_up


def ladder_flags(address: str) -> list[str]:
    """What a ladder passes to a bot so that it joins the game at this address."""
    host, port = address.split("/")[2].rsplit(":", 1)
    return ["--GamePort", port, "--LadderServer", host, "--StartPort", port, "--OpponentId", "sim"]


@contextmanager
def server_process(settings: ServerSettings) -> Iterator["subprocess.Popen[str]"]:
    """With `settings.followed`, the caller must read its output to the end, and close it."""
    process = _start("sc2sim", json.dumps(asdict(settings)))
    try:
        yield process
    finally:
        if process.stdin:
            process.stdin.close()
        try:
            exit_code(process, PARTING_S if settings.report or settings.followed else 0)
        finally:
            process.kill()
            process.wait()
            if process.stdout and not settings.followed:
                process.stdout.close()


def _start(module: str, *arguments: str) -> "subprocess.Popen[str]":
    """Ctrl-C is for this process only. The child learns of its end when its own input closes.

    The rest of PYTHONPATH is a bot's, and may hold another burnysc2.
    """
    home, paths = Path(__file__).resolve().parents[1], os.environ.get("PYTHONPATH", "")
    own = [path for path in paths.split(os.pathsep) if path and Path(path).resolve() == home]
    return subprocess.Popen(
        [sys.executable, "-P", "-X", "utf8", "-m", module, *arguments],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(own)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        encoding="utf-8",
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


def address_of(process: "subprocess.Popen[str]") -> str:
    greeting = process.stdout.readline() if process.stdout else ""
    if not greeting.startswith(READY):
        if process.stdout:
            process.stdout.close()
        silence = f"The simulator did not start (exit code {process.wait()})"
        raise SimulatorError(greeting.strip() or silence)
    return greeting.removeprefix(READY).strip()


def exit_code(
    process: "subprocess.Popen[str] | subprocess.Popen[bytes]", within_s: float
) -> int | None:
    """Windows cannot interrupt an endless wait."""
    with suppress(subprocess.TimeoutExpired):
        return process.wait(within_s)
    return None
