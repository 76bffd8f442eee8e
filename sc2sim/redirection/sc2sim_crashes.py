"""Keeps a bot's tracebacks. It runs in the bot's process, and needs only the standard library.

One from within a game goes to the simulator. Any other is a file for `sc2sim.bot_process` to read.
"""

from __future__ import annotations

import faulthandler
import sys
import threading
import time
import traceback
from contextlib import suppress
from contextvars import ContextVar
from pathlib import Path
from types import TracebackType
from typing import Any

POLL_S = 0.25
LONGEST = 100_000  # Characters. The simulator keeps fewer.
logged: ContextVar[list[BaseException]] = ContextVar("logged")  # In this task's game.


def describe(error: BaseException) -> str:
    """One line of cause, and then the traceback."""
    cause = " ".join(f"{type(error).__name__}: {error}".split()).rstrip(":")
    lines = traceback.format_exception(type(error), error, error.__traceback__)
    lines = [line for line in lines if __file__ not in line]
    return f"{cause[:LONGEST]}\n{''.join(lines)[-LONGEST:]}".encode(errors="replace").decode()


def keep_notes(folder: Path) -> None:
    """Of an uncaught exception, of a fatal signal and, when asked, of where the bot stands."""
    show = sys.excepthook

    def note(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        with suppress(OSError):
            (folder / "crash").write_text(describe(error), "utf-8")
        show(kind, error, trace)

    def answer(main: int) -> None:
        while not (folder / "where").exists():
            time.sleep(POLL_S)
        with suppress(OSError, KeyError):
            stack = "".join(traceback.format_stack(sys._current_frames()[main]))
            (folder / "answer").write_text(stack, "utf-8")
            (folder / "answer").replace(folder / "stack")

    sys.excepthook = note
    if not faulthandler.is_enabled():
        faulthandler.enable((folder / "fault").open("w"))
    threading.Thread(target=answer, args=[threading.get_ident()], daemon=True).start()


class NotingLogger:
    """burnysc2 only logs what `on_start` raises and, in older versions, what `on_step` does."""

    def __init__(self, logger: Any) -> None:
        self._logger = logger

    def __getattr__(self, name: str) -> Any:
        if name == "exception" and (error := sys.exc_info()[1]):
            logged.get([]).append(error)
        return getattr(self._logger, name)


def report_crashes(main: Any) -> None:
    """Given `sc2.main`."""
    play = main._play_game_ai

    async def play_and_report(client: Any, *args: object, **options: object) -> Any:
        errors: list[BaseException] = []
        logged.set(errors)
        try:
            return await play(client, *args, **options)
        except (Exception, SystemExit) as error:
            if not isinstance(error, SystemExit) or error.code:  # Test bots pass by `exit(0)`.
                errors.append(error)
            raise
        finally:
            if errors and not getattr(errors[0], "is_game_over_error", False):
                await _tell_simulator(client, errors[0])

    main._play_game_ai, main.logger = play_and_report, NotingLogger(main.logger)


async def _tell_simulator(client: Any, error: BaseException) -> None:
    request = sys.modules["s2clientprotocol.sc2api_pb2"].RequestMapCommand
    with suppress(Exception):  # The connection may be what failed.
        await client._execute(map_command=request(trigger_cmd=f"crashed: {describe(error)}"))
