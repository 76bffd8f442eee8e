import os
import subprocess
import sys

import psutil
import pytest

from bot.workers.pool import WorkerDiedError, WorkerPool

BUSY_PARENT = """
import time
from bot.workers.pool import WorkerPool
with WorkerPool(2) as pool:
    pool.submit(abs, 1).result()
    sleeping = [pool.submit(time.sleep, 600) for _ in range(2)]
    print("busy", flush=True)
    sleeping[0].result()
"""


def test_a_task_that_kills_its_worker_costs_only_itself():
    with WorkerPool(2) as pool:
        first, death, last = pool.map(eval, ["1", "__import__('os')._exit(9)", "3"])
        with pytest.raises(ZeroDivisionError):
            pool.submit(eval, "1 / 0").result()
    assert (first, type(death), last) == (1, WorkerDiedError, 3)


def test_workers_that_are_killed_before_their_first_task_are_replaced():
    def numbers():
        yield from (-1, -2)
        for child in psutil.Process().children():
            if "spawn_main" in " ".join(child.cmdline()):
                child.kill()
        yield -3

    with WorkerPool(2) as pool:
        assert list(pool.map(abs, numbers())) == [1, 2, 3]


def test_what_a_worker_or_its_child_prints_stays_off_standard_output(capfd):
    with WorkerPool(1) as pool:
        pool.submit(os.system, "echo chatter").result()
    out, err = capfd.readouterr()
    assert (out, err.strip()) == ("", "chatter")


def test_workers_die_when_their_parent_is_killed():
    with subprocess.Popen([sys.executable, "-c", BUSY_PARENT], stdout=subprocess.PIPE) as parent:
        assert parent.stdout.readline().strip() == b"busy"
        family = psutil.Process(parent.pid).children(recursive=True)
        parent.kill()
        parent.stdout.read()
    _, alive = psutil.wait_procs(family, timeout=60)
    assert len(family) >= 2
    assert not [each for each in alive if each.status() != psutil.STATUS_ZOMBIE]
