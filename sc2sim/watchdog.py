"""A process that clears up after its parent, even one that is killed. `sc2sim.launch` starts it.

Each line of its input names, in JSON, a process to kill or a folder to remove once the input ends.
A negative id is that of a POSIX process group.
"""

import json
import os
import shutil
import signal
import sys
from contextlib import suppress

import psutil  # type: ignore[import-untyped]

DYING_S = 2


def main() -> None:
    processes, groups, folders = [], [], []
    for entry in map(json.loads, sys.stdin):
        if isinstance(entry, str):
            folders.append(entry)
        elif entry < 0:
            groups.append(-entry)
        else:
            with suppress(psutil.Error):  # Looked up now, before its id can pass to another.
                processes.append(psutil.Process(entry))
    for process in processes:
        kill_with_children(process)
    for group in groups:
        with suppress(OSError):
            os.killpg(group, signal.SIGKILL)
    for folder in folders:
        shutil.rmtree(folder, ignore_errors=True)


def kill_with_children(process: psutil.Process) -> None:
    with suppress(psutil.Error):
        family = [process, *process.children(recursive=True)]
        for member in family:
            with suppress(psutil.Error):
                member.kill()
        if psutil.WINDOWS:  # It cannot remove a file that a dying process still has open.
            psutil.wait_procs(family, DYING_S)


if __name__ == "__main__":
    main()
