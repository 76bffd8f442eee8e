"""The server's process, which `sc2sim.launch` starts with a `ServerSettings` in JSON."""

import asyncio
import gc
import json
import os
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress

import msgspec

from protocol.errors import WarroomError
from sc2sim.api.server import serving
from sc2sim.events import Event, Note
from sc2sim.launch import PARTING_S, READY, YOUNG_OBJECTS, ServerSettings
from sc2sim.report import say


async def serve(settings: ServerSettings) -> None:
    def tell(news: str | Event) -> None:
        if settings.followed:
            event = Note(news) if isinstance(news, str) else news
            with suppress(OSError):  # The parent has gone, and this process is about to.
                sys.stdout.buffer.write(msgspec.json.encode(event) + b"\n")
                sys.stdout.flush()
        elif settings.report:
            say(news)

    orphaned, loop = asyncio.Event(), asyncio.get_running_loop()
    async with serving(settings, tell, think_ahead=not settings.followed) as address:
        print(READY + address, flush=True)
        gc.freeze()
        gc.set_threshold(YOUNG_OBJECTS)
        threading.Thread(
            target=follow_parent, args=[lambda: loop.call_soon_threadsafe(orphaned.set)]
        ).start()
        await orphaned.wait()


def follow_parent(stop: Callable[[], object]) -> None:
    """Standard input closes when the parent is done, or dead."""
    sys.stdin.read()
    stop()
    time.sleep(PARTING_S)
    os._exit(1)


if __name__ == "__main__":
    status = 0
    try:
        with suppress(KeyboardInterrupt, BrokenPipeError):  # The parent may have gone already.
            asyncio.run(serve(ServerSettings(**json.loads(sys.argv[1]))))
    except WarroomError as mistake:
        print(mistake, flush=True)
        status = 1
    os._exit(status)  # Without waiting for the thread, or for the collector.
