"""What the log and commentary cost a tick, and what browsers that misbehave cost a game.

uv run python benchmarks/watching.py
"""

import gc
import socket
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from functools import wraps
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import psutil

from actors.commentary.commentator import Commentator
from actors.recording.recorder import LogRecorder
from actors.room import Room
from actors.runtime import ThreadHost
from actors.wiring import RoomConfig
from bot.game.interpreter import tune_interpreter
from bot.game.match import play
from bot.game.options import Match, OpponentChoice, Runtime
from bot.game.room_config import room_config_for
from bot.web.server import InPlay, PageServer
from protocol.clock import timestamp
from protocol.game import GameStarted
from protocol.snapshot import Snapshot

MATCH = Match(opponent=OpponentChoice("zerg", "macro"), seed=1, runtime=Runtime.INLINE)

cpu_ns: Counter[str] = Counter()


def timed(owner: type, method: str) -> None:
    plain = getattr(owner, method)

    @wraps(plain)
    def wrapper(*arguments: Any) -> None:
        began = time.thread_time_ns()
        plain(*arguments)
        cpu_ns[owner.__name__] += time.thread_time_ns() - began

    setattr(owner, method, wrapper)


def stalls(browser: socket.socket, over: threading.Event) -> None:
    over.wait()


def crawls(browser: socket.socket, over: threading.Event) -> None:
    while not over.wait(0.1):
        browser.recv(1000)


def closes(browser: socket.socket, over: threading.Event) -> None:
    browser.recv(1000)
    browser.close()


def keeps_up(browser: socket.socket, over: threading.Event) -> None:
    with suppress(OSError):
        while browser.recv(2**16) and not over.is_set():
            pass


Habit = Callable[[socket.socket, threading.Event], None]


@contextmanager
def browsing(url: str, habit: Habit) -> Iterator[None]:
    address, over = urlsplit(url), threading.Event()
    with socket.socket() as browser:
        browser.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        browser.connect((address.hostname, address.port))
        browser.send(f"GET {address.path}feed HTTP/1.1\r\nHost: {address.netloc}\r\n\r\n".encode())
        threading.Thread(target=habit, args=(browser, over), daemon=True).start()
        yield
        over.set()


def rerun(
    room_config: RoomConfig, start: GameStarted, frames: list[Snapshot], habit: Habit | None
) -> str:
    """The recorded frames, flat out, on threads."""
    with PageServer() as server, Room(ThreadHost(), room_config) as room, ExitStack() as browsers:
        assert room.log
        server.show(room.log, InPlay(print, realtime=True))
        if habit:
            browsers.enter_context(browsing(server.url, habit))
        room.start(start)
        for frame in frames:
            room.tick(frame)
            room.pace()
        gc.collect()
        memory = psutil.Process().memory_info().rss / 2**20
    ticks, name = room.summary.tick_times(), habit.__name__ if habit else "none"
    late = room.summary.late_ticks
    return f"{name:<9} p50 {ticks.p50:.2f} ms, p99 {ticks.p99:.2f} ms, {late} late, {memory:.1f} MB"


def main() -> None:
    timed(LogRecorder, "write")
    timed(LogRecorder, "note")
    timed(Commentator, "receive")
    starts: list[GameStarted] = []
    frames: list[Snapshot] = []

    def observe(room):
        room.subscribe(GameStarted, starts.append)
        room.subscribe(Snapshot, frames.append)

    with tempfile.TemporaryDirectory() as data:
        room_config = replace(room_config_for(MATCH, data=Path(data)), ledger=None)
        report = play(MATCH, room_config, observe)
        size = sum(log.stat().st_size for log in Path(data).glob("games/*"))
        print(f"A game of {timestamp(report.loops)}: its log is {size / 1024:.0f} KB.")
        for part, spent in cpu_ns.items():
            print(f"{part}: {spent / 1e6 / report.ticks:.3f} ms of CPU a tick")
        tune_interpreter()
        for habit in (None, None, keeps_up, crawls, stalls, closes):  # The first only warms up.
            print(rerun(room_config, starts[0], frames, habit))


if __name__ == "__main__":
    main()
