"""The WebSocket at /sc2api. Whatever goes wrong ends one client's game, never the server."""

import traceback
from collections.abc import Callable

from aiohttp import WSMsgType, web
from google.protobuf.message import DecodeError
from s2clientprotocol import sc2api_pb2 as api

from sc2sim.api.lobby import House, Lobby
from sc2sim.api.session import Session

LARGEST_REQUEST = 16 * 2**20


async def start_server(
    house: House, *, host: str, port: int, tell: Callable[[str], None]
) -> tuple[web.AppRunner, str]:
    """Returns what stops it, and its address. `tell` is given stand-ins and closing reports."""
    lobby = Lobby(house, tell)

    async def connect(request: web.Request) -> web.WebSocketResponse:
        if "Origin" in request.headers:  # Bots send none; a web page must not reach local files.
            raise web.HTTPForbidden(text="The simulator does not serve web pages")
        socket = web.WebSocketResponse(max_msg_size=LARGEST_REQUEST, compress=False)
        await socket.prepare(request)
        session = Session(lobby)
        try:
            await _converse(socket, session, tell)
        except ConnectionError:
            tell("A client vanished.")
        finally:
            await session.leave()
        return socket

    app = web.Application()
    app.router.add_get("/sc2api", connect)
    runner = web.AppRunner(app, access_log=None, handler_cancellation=True, shutdown_timeout=0.1)
    await runner.setup()
    await web.TCPSite(runner, host, port).start()
    return runner, f"ws://{host}:{runner.addresses[0][1]}/sc2api"


async def _converse(
    socket: web.WebSocketResponse, session: Session, tell: Callable[[str], None]
) -> None:
    async for message in socket:
        try:
            if message.type is not WSMsgType.BINARY:
                raise DecodeError
            response = await session.handle(api.Request.FromString(message.data))
        except DecodeError:
            response = api.Response(
                error=["The request is not a message of the API"], status=api.quit
            )
        except Exception as error:
            tell(traceback.format_exc())
            response = api.Response(error=[f"The simulator failed: {error!r}"], status=api.quit)
        await socket.send_bytes(response.SerializeToString())
        if response.status == api.quit:
            await socket.close()
