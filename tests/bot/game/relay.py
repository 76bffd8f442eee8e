"""A loopback server in front of the simulator, which does what only the real game would."""

from contextlib import asynccontextmanager

from aiohttp import ClientSession, web
from aiohttp.test_utils import TestServer
from s2clientprotocol import sc2api_pb2 as api

REPLAY = b"MPQ\x1b\r\n\xff"


class Relay:
    """It gives a replay, and notes the chat and the orders. A test may override `answer`."""

    def __init__(self):
        self.said = []
        self.orders = []  # Each with its loop.
        self.loop = 0

    async def answer(self, request, ask):
        """None drops the connection."""
        if request.HasField("save_replay"):
            return api.Response(status=api.ended, save_replay={"data": REPLAY})
        return await ask(request)

    @asynccontextmanager
    async def before(self, simulator):
        """Yields its own address."""
        app = web.Application()
        async with ClientSession() as session, session.ws_connect(simulator) as self._upstream:
            app.router.add_get("/sc2api", self._serve)
            async with TestServer(app, host="127.0.0.1") as server:
                yield f"ws://127.0.0.1:{server.port}/sc2api"

    async def _serve(self, opening):
        socket = web.WebSocketResponse()
        await socket.prepare(opening)
        async for message in socket:
            response = await self.answer(api.Request.FromString(message.data), self._ask)
            if response is None:
                opening.transport.abort()
                break
            await socket.send_bytes(response.SerializeToString())
        return socket

    async def _ask(self, request):
        self.said += chat_in(request)
        self.orders += [(self.loop, each) for each in orders_in(request)]
        await self._upstream.send_bytes(request.SerializeToString())
        response = api.Response.FromString(await self._upstream.receive_bytes())
        self.loop = max(self.loop, response.observation.observation.game_loop)
        return response


def chat_in(request):
    return [each.action_chat for each in request.action.actions if each.HasField("action_chat")]


def orders_in(request):
    return [e.action_raw.unit_command for e in request.action.actions if e.HasField("action_raw")]
