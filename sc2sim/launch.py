"""Starting the simulator in a process of its own. Light to import."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from protocol.errors import WarroomError

# Raised whenever games would come out differently. Trust is kept apart for each version.
RULES_VERSION = 1
GENERATED_MAPS = ("Highlands", "Crossing", "Lowlands")
READY = "Listening at "


class SimulatorError(WarroomError):
    """The simulator could not be started."""


@contextmanager
def simulator(*options: str) -> Iterator[str]:
    """Yield the address of a simulator on a free loopback port: see `python -m sc2sim --help`.

    It stops with the block, or when this process dies and so closes its standard input.
    """
    command = [sys.executable, "-P", "-X", "utf8", "-m", "sc2sim", "--child", *options]
    with subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        encoding="utf-8",
        start_new_session=True,  # Ctrl-C is for the parent, which then stops it.
    ) as process:
        try:
            greeting = process.stdout.readline() if process.stdout else ""
            if not greeting.startswith(READY):
                silence = f"The simulator did not start (exit code {process.wait()})"
                raise SimulatorError(greeting.strip() or silence)
            yield greeting.removeprefix(READY).strip()
        finally:
            process.kill()
