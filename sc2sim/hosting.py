"""The server on a thread of this process, which starts far sooner than a process of its own."""

import asyncio
import threading
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager

from sc2sim.api.server import serving
from sc2sim.launch import PARTING_S, ServerSettings

__all__ = ["simulator_thread"]


@contextmanager
def simulator_thread(settings: ServerSettings | None = None) -> Iterator[str]:
    """Yield a simulator's address. It stops with the block.

    Example::

        with simulator_thread() as address:
            print(address)  # A WebSocket URL, for any client of the game's API.
    """
    address: Future[str] = Future()
    done: Future[None] = Future()

    async def serve() -> None:
        try:
            # Thinking ahead would only take the interpreter from the bot in the middle of its step.
            async with serving(
                settings or ServerSettings(), lambda _: None, think_ahead=False
            ) as url:
                address.set_result(url)
                await asyncio.wrap_future(done)
        except Exception as error:
            address.set_exception(error)

    thread = threading.Thread(target=asyncio.run, args=[serve()], name="simulator", daemon=True)
    thread.start()
    try:
        yield address.result()
    finally:
        done.set_result(None)
        thread.join(PARTING_S)
