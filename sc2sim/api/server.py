"""The WebSocket at /sc2api. Whatever goes wrong ends one client's game, never the server."""

import asyncio
import os
import traceback
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from time import perf_counter

from aiohttp import WSMessage, WSMsgType, web
from google.protobuf.message import DecodeError
from s2clientprotocol import sc2api_pb2 as api

from sc2sim.api.lobby import Lobby
from sc2sim.api.session import Session
from sc2sim.events import Tell
from sc2sim.launch import ServerSettings, SimulatorError
from sc2sim.report import Departure

LARGEST_REQUEST = 16 * 2**20
WINSOCK_ERRORS = 10_000  # They start here, and `os.strerror` has no words for them.


@asynccontextmanager
async def serving(
    settings: ServerSettings, tell: Tell, *, think_ahead: bool = True
) -> AsyncIterator[str]:
    """Yield the address. `tell` is given stand-ins, as text, and each game's `RunReport`.

    With `think_ahead`, built-in players think while the bots do. The game is the same, but their
    time is missing from the bots' step times.
    """
    lobby = Lobby(settings, tell)

    async def connect(request: web.Request) -> web.WebSocketResponse:
        if "Origin" in request.headers:  # Bots send none; a web page must not reach local files.
            raise web.HTTPForbidden(text="The simulator does not serve web pages")
        socket = web.WebSocketResponse(max_msg_size=LARGEST_REQUEST, compress=False)
        await socket.prepare(request)
        session = Session(lobby)
        try:
            with suppress(ConnectionError):
                while message := await _next_request(socket, session):
                    response = await _respond(session, message, tell)
                    await socket.send_bytes(response.SerializeToString())
                    if think_ahead:
                        session.prepare_next_step(response)
                    if response.status == api.quit:
                        await socket.close()
        finally:
            session.leave(Departure.VANISHED)
        return socket

    app = web.Application()
    app.router.add_get("/sc2api", connect)
    runner = web.AppRunner(app, access_log=None, handler_cancellation=True, shutdown_timeout=0.05)
    await runner.setup()
    try:
        await _listen(runner, settings)
        host = f"[{settings.host}]" if ":" in settings.host else settings.host
        yield f"ws://{host}:{runner.addresses[0][1]}/sc2api"
    finally:
        await runner.cleanup()


async def _listen(runner: web.AppRunner, settings: ServerSettings) -> None:
    try:
        await web.TCPSite(runner, settings.host, settings.port).start()
    except OSError as error:
        number = error.errno or 0
        cause = os.strerror(number) if 0 < number < WINSOCK_ERRORS else error.strerror or error
        raise SimulatorError(
            f"Cannot listen on {settings.host}:{settings.port}: {cause}"
        ) from error


async def _next_request(socket: web.WebSocketResponse, session: Session) -> WSMessage | None:
    """None once the bot has gone, or has run out of time."""
    began, patience = perf_counter(), session.patience_s()
    if patience is None or patience > 0:
        with suppress(TimeoutError):
            async with asyncio.timeout(patience):
                message = await anext(socket, None)
            session.waited(perf_counter() - began)
            return message
    session.give_up()
    return None


async def _respond(session: Session, message: WSMessage, tell: Tell) -> api.Response:
    try:
        if message.type is not WSMsgType.BINARY:
            raise DecodeError
        return await session.handle(api.Request.FromString(message.data))
    except DecodeError:
        session.leave(Departure.MALFORMED)
        return api.Response(error=["The request is not a message of the API"], status=api.quit)
    except Exception as error:
        tell(traceback.format_exc())
        session.leave(Departure.FAULT)
        return api.Response(error=[f"The simulator failed: {error!r}"], status=api.quit)
