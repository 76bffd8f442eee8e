"""Serves the page and one game log on loopback.

Browsers read the log from disk, each at its own speed. The game never hears of them, and nothing is
queued for one that stalls.
"""

import asyncio
import secrets
import socket
import threading
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple, Self

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler

from actors.recording.files import LogReader
from actors.recording.in_play import is_being_written
from protocol.catalogue import PRODUCTS, UNITS
from protocol.errors import WarroomError

PAGE = Path(__file__).parent / "page"
# Not left to `mimetypes`: on Windows it follows the registry, where scripts can be plain text.
TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
POLL_S = 0.1
PARTING_S = 2
LONGEST_REQUEST = 1024


class InPlay(NamedTuple):
    decline: Callable[[str], object]  # Called with a command's id, on the server's thread.
    realtime: bool  # A game that runs flat out is too quick to follow, so it is played back.


class PageServer:
    """The address holds a secret, so that other programs and websites cannot find the page."""

    def __init__(self, port: int = 0) -> None:
        try:
            self._socket = socket.create_server(("127.0.0.1", port))
        except OSError as error:
            raise WarroomError(f"Cannot serve on port {port}: {error.strerror}") from error
        port = self._socket.getsockname()[1]
        self._hosts = (f"127.0.0.1:{port}", f"localhost:{port}")
        self._root = f"/{secrets.token_urlsafe(12)}/"
        self.url = f"http://{self._hosts[0]}{self._root}"
        self.log: Path | None = None
        self._game: InPlay | None = None
        self._chances: Sequence[object] = ()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="page", daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._closing.set()
        self._thread.join()

    def show(
        self, log: Path, game: InPlay | None = None, *, chances: Sequence[object] = ()
    ) -> None:
        """`game` is the log's, if this process plays it. `chances` is a replay's win curve."""
        self._game, self._chances, self.log = game, chances, log

    def _run(self) -> None:
        with self._socket:
            asyncio.run(self._serve())

    async def _serve(self) -> None:
        app = web.Application(middlewares=[self._guard], client_max_size=LONGEST_REQUEST)
        app.on_response_prepare.append(_add_headers)
        app.router.add_get(f"{self._root}feed", self._feed, allow_head=False)
        app.router.add_get(f"{self._root}catalogue", _catalogue)
        app.router.add_get(f"{self._root}chances", self._send_chances)
        app.router.add_get(f"{self._root}latest", self._send_latest)
        app.router.add_post(f"{self._root}decline", self._hear_decline)
        app.router.add_get(f"{self._root}{{name:.*}}", _file)
        runner = web.AppRunner(
            app, access_log=None, handler_cancellation=True, shutdown_timeout=PARTING_S / 2
        )
        await runner.setup()
        await web.SockSite(runner, self._socket).start()
        while not self._closing.is_set():
            await asyncio.sleep(POLL_S)
        await runner.cleanup()

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """The host's name stops DNS rebinding, and the origin stops a site that has the secret."""
        own = f"http://{request.host}"
        origin = request.headers.get("Origin", own if request.method == "GET" else None)
        if request.host not in self._hosts or origin != own:
            raise web.HTTPForbidden
        return await handler(request)

    async def _feed(self, request: web.Request) -> web.StreamResponse:
        while (log := self.log) is None:
            await asyncio.sleep(POLL_S)
        live = is_being_written(log) and (self._game is None or self._game.realtime)
        flags = {"Warroom-Live": live, "Warroom-Decline": self._game is not None}
        response = web.StreamResponse(headers={name: str(int(on)) for name, on in flags.items()})
        response.content_type = "application/x-ndjson"
        with suppress(OSError), closing(LogReader(log)) as reader:  # Or the browser has left.
            await response.prepare(request)
            while True:
                stopping, last = self._closing.is_set(), not is_being_written(log)
                for chunk in reader.chunks():
                    await response.write(chunk)
                    await asyncio.sleep(0.001)  # A browser that catches up must not hog the GIL.
                if last or reader.finished:
                    break
                if stopping and request.transport:  # A proper end would say that the log has one.
                    request.transport.close()
                    break
                await asyncio.sleep(POLL_S)
        return response

    async def _send_chances(self, _: web.Request) -> web.Response:
        return _json(self._chances)

    async def _send_latest(self, _: web.Request) -> web.Response:
        """The name of the log that a page would get now. A simulator serves game after game."""
        return _json(self.log.name if self.log else "")

    async def _hear_decline(self, request: web.Request) -> web.Response:
        if not (self._game and self.log and is_being_written(self.log)):
            raise web.HTTPConflict
        self._game.decline((await request.read()).decode(errors="replace"))
        return web.Response(status=204)


async def _add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(HEADERS)


async def _file(request: web.Request) -> web.Response:
    files = {path.name: path for path in PAGE.iterdir() if path.suffix in TYPES}
    if (path := files.get(request.match_info["name"] or "index.html")) is None:
        raise web.HTTPNotFound
    return web.Response(body=path.read_bytes(), content_type=TYPES[path.suffix], charset="utf-8")


async def _catalogue(_: web.Request) -> web.Response:
    drawn = ("category", "radius", "footprint", "sight", "flying", "value")
    entries = {name: {"title": each.title} for name, each in PRODUCTS.items()} | {
        name: {key: getattr(kind, key) for key in ("title", *drawn)} for name, kind in UNITS.items()
    }
    return _json(entries)


def _json(value: object) -> web.Response:
    return web.Response(body=msgspec.json.encode(value), content_type="application/json")
