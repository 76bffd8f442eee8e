"""Someone's bot in a process of its own, in which burnysc2 finds the simulator for the game."""

import os
import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path
from secrets import token_hex
from tempfile import gettempdir
from typing import Self

from sc2sim.launch import (
    BASE_BUILD,
    GENERATED_MAPS,
    LONGEST_TRACEBACK,
    SimulatorError,
    exit_code,
    ladder_flags,
    watchdog,
)
from sc2sim.report import Crash
from sc2sim.windows_job import windows_job

__all__ = ["BotProcess", "BotProgram", "Output", "started_bot"]

REDIRECTION = Path(__file__).parent / "redirection"
LADDER_SCRIPT = "run.py"
ENVIRONMENTS = (".venv", "venv")
INTERPRETER = "Scripts/python.exe" if sys.platform == "win32" else "bin/python"
STDERR = 2
ANSWER_S = 2  # How long a bot that hangs has to say where.
SEEDS = 2**32


@dataclass(frozen=True)
class BotProgram:
    """How to start a bot. `find` makes one.

    Example::

        program = BotProgram.find(Path("examples/bots/cyclones.py"))
    """

    script: Path
    python: str
    ladder: bool  # Whether it is given a ladder's flags, and joins. Otherwise it hosts.
    args: tuple[str, ...] = ()

    @classmethod
    def find(
        cls,
        path: Path,
        *,
        python: str | None = None,
        ladder: bool | None = None,
        args: Sequence[str] = (),
    ) -> Self:
        """From a script, or a ladder folder. Raises `SimulatorError`.

        Without `python`, a `.venv` or `venv` beside the script is used, or else this interpreter.
        Without `ladder`, a file is a ladder's script if it names the flag `--LadderServer`.
        """
        folder = path.is_dir()
        script = (path / LADDER_SCRIPT if folder else path).absolute()
        if not script.is_file():
            absent = f"{LADDER_SCRIPT} in the folder" if folder else "script"
            raise SimulatorError(f"There is no {absent} {path}")
        if ladder is None:
            ladder = b"--LadderServer" in script.read_bytes()
        if python is None:
            own = (script.parent / name / INTERPRETER for name in ENVIRONMENTS)
            python = next((str(each) for each in own if os.path.lexists(each)), sys.executable)
        if (found := shutil.which(python)) is None:
            raise SimulatorError(f"Cannot run {python}: it is not a program")
        return cls(script, str(Path(found).absolute()), ladder or folder, tuple(args))

    @property
    def name(self) -> str:
        return self.script.parent.name if self.script.name == LADDER_SCRIPT else self.script.stem


class Output(Enum):
    """Where a bot's output goes."""

    SHOWN = auto()
    ASIDE = auto()  # All to standard error.
    KEPT = auto()  # Only its end, for a crash's report. The bot has no terminal.


class BotProcess:
    """A bot that `started_bot` has started."""

    def __init__(self, process: "subprocess.Popen[bytes]", install: Path) -> None:
        self._process = process
        self._install = install
        self._output = b""
        self._reader = threading.Thread(target=self._keep_output, daemon=True)
        self._reader.start()

    def exit_code(self, within_s: float = 0) -> int | None:
        """None if it still runs after that long."""
        return exit_code(self._process, within_s)

    def crash(self) -> Crash | None:
        """Why it has ended, unless it has not, or has ended well."""
        if not (code := self.exit_code()):
            return None
        self._reader.join(ANSWER_S)
        if uncaught := self._note("crash"):
            cause, _, traceback = uncaught.partition("\n")
            return Crash(cause, traceback[-LONGEST_TRACEBACK:])
        how = f"was killed by signal {-code}" if code < 0 else f"ended with exit code {code}"
        fault = self._note("fault").partition("\nExtension modules:")[0]
        return Crash(f"its process {how}", fault[:LONGEST_TRACEBACK] or self.output)

    def stack(self) -> str:
        """Where it stands now or, if it cannot say, what it last printed."""
        (self._install / "where").touch()
        deadline = time.monotonic() + ANSWER_S
        while not (stack := self._note("stack")) and time.monotonic() < deadline:
            if self.exit_code(0.05) is not None:
                break
        return stack[-LONGEST_TRACEBACK:] or self.output

    @property
    def output(self) -> str:
        """Its end, with `Output.KEPT`."""
        return self._output.decode(errors="replace")

    def _note(self, name: str) -> str:
        """One of those that `redirection/sc2sim_crashes.py` writes."""
        with suppress(OSError):
            return (self._install / name).read_text("utf-8", errors="replace")
        return ""

    def _keep_output(self) -> None:
        if pipe := self._process.stdout:
            with pipe:
                while chunk := pipe.read(LONGEST_TRACEBACK):
                    self._output = (self._output + chunk)[-LONGEST_TRACEBACK:]


@contextmanager
def started_bot(
    program: BotProgram,
    address: str,
    *,
    seed: int,
    output: Output = Output.SHOWN,
    cwd: Path | None = None,
    one_game: bool = False,
) -> Iterator[BotProcess]:
    """Start a bot for the simulator at this address. It and its children end with the block.

    `seed` is for its `random`, numpy's, and the order of its sets. With `one_game`, `run_game`
    seats only the script's first bot, and drops its time limit.

    Example::

        with simulator() as address, started_bot(program, address, seed=1) as bot:
            print(bot.exit_code(within_s=1))
    """
    install = Path(gettempdir(), f"sc2sim-{token_hex(8)}")
    paths = filter(None, (str(REDIRECTION), os.environ.get("PYTHONPATH")))
    kept = output is Output.KEPT
    surroundings = {
        **os.environ,
        **({"PYTHONIOENCODING": "utf-8", "PYTHONUNBUFFERED": "1"} if kept else {}),
        "PYTHONPATH": os.pathsep.join(paths),
        "PYTHONHASHSEED": str(seed % SEEDS),
        "SC2PATH": str(install),
        "SC2SIM_INSTALL": str(install),
        "SC2SIM_NOTES": str(install),
        "SC2SIM_ADDRESS": address,
        "SC2SIM_SEED": str(seed % SEEDS),
        "SC2SIM_ONE_GAME": "1" * one_game,
    }
    flags = ladder_flags(address) if program.ladder else []
    with ExitStack() as stack:
        clear_up = stack.enter_context(watchdog())
        clear_up(install)
        _imitate_install(install)
        try:
            process = subprocess.Popen(
                [program.python, str(program.script), *flags, *program.args],
                env=surroundings,
                cwd=cwd,
                bufsize=0,
                stdin=subprocess.DEVNULL if kept else None,
                stdout={Output.KEPT: subprocess.PIPE, Output.ASIDE: STDERR}.get(output),
                stderr=subprocess.STDOUT if kept else None,
                start_new_session=kept,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0) if kept else 0,
            )
        except OSError as error:
            raise SimulatorError(f"Cannot run {program.python}: {error.strerror}") from error
        try:
            clear_up(process.pid)
            if kept and os.name == "posix":
                clear_up(-process.pid)
            stack.enter_context(windows_job(process.pid))
            yield BotProcess(process, install)
        finally:
            stack.close()
            process.kill()
            process.wait()


def _imitate_install(folder: Path) -> None:
    """The folders that scripts look into, as when they choose a map at random."""
    folder.mkdir(mode=0o700)
    for name in (f"Versions/Base{BASE_BUILD}", "Maps", "Replays"):
        (folder / name).mkdir(parents=True)
    for name in GENERATED_MAPS:
        (folder / "Maps" / f"{name}.SC2Map").touch()
