"""A simulator and its clients on one event loop, with a real socket between them."""

import asyncio
from contextlib import AsyncExitStack, contextmanager

from aiohttp import ClientSession
from s2clientprotocol import common_pb2, raw_pb2
from s2clientprotocol import sc2api_pb2 as api
from sc2.ids.ability_id import AbilityId
from sc2.ids.unit_typeid import UnitTypeId

from sc2sim.api.server import serving
from sc2sim.launch import ServerSettings
from sc2sim.report import RunReport

BOT = {"type": api.Participant}
COMPUTER = {"type": api.Computer, "race": common_pb2.Zerg, "difficulty": api.Easy}
PATIENCE_S = 60


@contextmanager
def running_server(**choices):
    with asyncio.Runner() as runner:
        stack = AsyncExitStack()
        try:
            yield Server(runner, stack, ServerSettings(**{"stand_ins": True, "seed": 0, **choices}))
        finally:
            runner.run(stack.aclose())


class Server:
    def __init__(self, runner, stack, settings):
        self.news = []
        self._runner = runner
        self.address = self.wait(stack.enter_async_context(serving(settings, self.news.append)))
        self.session = self.wait(self._open(stack))

    @property
    def reports(self):
        return [each for each in self.news if isinstance(each, RunReport)]

    def wait(self, awaitable):
        return self._runner.run(asyncio.wait_for(awaitable, PATIENCE_S))

    def last_report(self):
        async def arrival():
            while not self.reports:
                await asyncio.sleep(0.001)

        self.wait(arrival())
        return self.reports[-1]

    def connect(self, **options):
        return Client(self, self.wait(self.session.ws_connect(self.address, **options)))

    def solo(self, race="Terran", **game):
        """A bot in a game against an opponent that only mines."""
        client = self.connect()
        client.create(BOT, **game)
        client.ask(join_game=joining(race))
        return client

    def duel(self, port=1, **game):
        host, guest = self.connect(), self.connect()
        guest.send(join_game=joining("Zerg", port))
        host.create(BOT, BOT, **game)
        assert host.ask(join_game=joining("Terran", port)).join_game.player_id == 1
        assert guest.receive().join_game.player_id == 2
        return host, guest

    async def _open(self, stack):
        return await stack.enter_async_context(ClientSession())


def joining(race="Terran", port=0):
    return {"race": common_pb2.Race.Value(race), "server_ports": {"game_port": port}}


class Client:
    def __init__(self, server, socket):
        self.socket = socket
        self._wait = server.wait

    def send(self, **request):
        self.send_bytes(api.Request(**request).SerializeToString())

    def send_bytes(self, data):
        self._wait(self.socket.send_bytes(data))

    def receive(self):
        return api.Response.FromString(self._wait(self.socket.receive_bytes()))

    def ask(self, **request):
        self.send(**request)
        return self.receive()

    def vanish(self):
        """As when its process is killed: there is no closing handshake."""
        self.socket._conn.transport.abort()
        self._wait(self.socket.receive())

    def create(self, *players, map="Highlands", **game):
        request = {"local_map": {"map_path": map}, "player_setup": players, **game}
        return self.ask(create_game=request).create_game

    def step(self, count=1):
        return self.ask(step={"count": count})

    def look(self, **request):
        return self.ask(observation=request).observation

    def results(self):
        return [api.Result.Name(each.result) for each in self.look().player_result]

    def units(self, kind):
        units = self.look().observation.raw_data.units
        return [each for each in units if each.unit_type == UnitTypeId[kind].value]

    def act(self, **action):
        return self.ask(action={"actions": [action]}).action.result[0]

    def order(self, unit, ability, **target):
        command = raw_pb2.ActionRawUnitCommand(
            unit_tags=[unit.tag], ability_id=AbilityId[ability].value, **target
        )
        return self.act(action_raw={"unit_command": command})

    def debug(self, **command):
        """And step, for it to take effect."""
        response = self.ask(debug={"debug": [command]})
        self.step()
        return response

    def conjure(self, kind, pos, owner=1, quantity=1):
        unit = {"unit_type": UnitTypeId[kind].value, "owner": owner, "quantity": quantity}
        return self.debug(create_unit={**unit, "pos": pos})


def beside(unit, dx=0, dy=0):
    return {"x": unit.pos.x + dx, "y": unit.pos.y + dy}
