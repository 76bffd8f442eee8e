"""Starting the simulator in a process of its own, and bots' scripts beside it. Light to import."""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from functools import cache, partial
from pathlib import Path
from secrets import token_hex
from tempfile import gettempdir

from protocol.errors import WarroomError

__all__ = [
    "GENERATED_MAPS",
    "LOOPBACK",
    "READY",
    "RULES_VERSION",
    "YOUNG_OBJECTS",
    "ServerSettings",
    "SimulatorError",
    "ladder_flags",
    "run_redirected",
    "serve",
    "simulator",
    "starting_simulator",
    "watchdog",
]

# Raised whenever games would come out differently. Trust is kept apart for each version.
RULES_VERSION = 2
BASE_BUILD = 92440  # burnysc2 reads snapshots by it: see `Unit.is_snapshot`.
GENERATED_MAPS = ("Highlands", "Crossing", "Lowlands")
LOOPBACK = "127.0.0.1"
READY = "Listening at "
PARTING_S = 3  # How long a process that is told to stop has to write its report.
YOUNG_OBJECTS = 20_000  # Between collections. A step makes thousands that are gone by its end.
REDIRECTION = Path(__file__).parent / "redirection"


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
    seed: int | None = None
    workers: int = 12
    max_minutes: float | None = None
    fast: bool = False  # Whether real-time games wait for their bots, and not for the clock.

    # The game made for a bot that only joins, as on a ladder. With no players, it waits for a host.
    players: int = 0
    race: str = "Random"
    difficulty: str = "Medium"
    build: str = "RandomBuild"
    realtime: bool = False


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
    with _server(settings or ServerSettings()) as process:
        yield cache(partial(_address, process))


def serve(settings: ServerSettings, announce: Callable[[str], None]) -> None:
    """Run a simulator until this process is interrupted. `announce` is given the address."""
    with _server(settings) as process:
        announce(_address(process))
        while _exit_code(process, 1) is None:
            pass
        raise SimulatorError(f"The simulator stopped (exit code {process.returncode})")


def run_redirected(command: Sequence[str], address: str) -> int:
    """Run a command in whose Python processes burnysc2 finds the simulator in place of the game."""
    install = Path(gettempdir(), f"sc2sim-{token_hex(8)}")
    paths = filter(None, (str(REDIRECTION), os.environ.get("PYTHONPATH")))
    surroundings = {
        **os.environ,
        "PYTHONPATH": os.pathsep.join(paths),
        "SC2PATH": str(install),
        "SC2SIM_INSTALL": str(install),
        "SC2SIM_ADDRESS": address,
    }
    with watchdog() as clear_up:
        clear_up(install)
        _imitate_install(install)
        try:
            process = subprocess.Popen(command, env=surroundings)
        except OSError as error:
            raise SimulatorError(f"Cannot run {command[0]}: {error.strerror}") from error
        clear_up(process.pid)
        try:
            while (code := _exit_code(process, 1)) is None:
                pass
            return code
        finally:
            _exit_code(process, PARTING_S)


@contextmanager
def watchdog() -> Iterator[Callable[[int | Path], None]]:
    """Yield a function to name a process, by id, or a folder.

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
def _server(settings: ServerSettings) -> Iterator["subprocess.Popen[str]"]:
    with _start("sc2sim", json.dumps(asdict(settings))) as process:
        try:
            yield process
        finally:
            if process.stdin:
                process.stdin.close()
            try:
                _exit_code(process, PARTING_S if settings.report else 0)
            finally:
                process.kill()


def _start(module: str, *arguments: str) -> "subprocess.Popen[str]":
    """Ctrl-C is for this process only. The child learns of its end when its own input closes."""
    return subprocess.Popen(
        [sys.executable, "-P", "-X", "utf8", "-m", module, *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        encoding="utf-8",
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


def _address(process: "subprocess.Popen[str]") -> str:
    greeting = process.stdout.readline() if process.stdout else ""
    if not greeting.startswith(READY):
        silence = f"The simulator did not start (exit code {process.wait()})"
        raise SimulatorError(greeting.strip() or silence)
    return greeting.removeprefix(READY).strip()


def _exit_code(
    process: "subprocess.Popen[str] | subprocess.Popen[bytes]", within_s: float
) -> int | None:
    """Windows cannot interrupt an endless wait."""
    with suppress(subprocess.TimeoutExpired):
        return process.wait(within_s)
    return None


def _imitate_install(folder: Path) -> None:
    """The folders that scripts look into, as when they choose a map at random."""
    folder.mkdir(mode=0o700)
    for name in (f"Versions/Base{BASE_BUILD}", "Maps", "Replays"):
        (folder / name).mkdir(parents=True)
    for name in GENERATED_MAPS:
        (folder / "Maps" / f"{name}.SC2Map").touch()
