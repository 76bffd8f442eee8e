"""Games through a relay that makes the simulator look like another patch."""

import asyncio
from contextlib import asynccontextmanager

import pytest
from s2clientprotocol import error_pb2
from s2clientprotocol import sc2api_pb2 as api
from sc2.ids.ability_id import AbilityId
from sc2.ids.unit_typeid import UnitTypeId
from sc2.ids.upgrade_id import UpgradeId

from actors.room import Room
from actors.runtime import InlineHost
from bot.game.launchers import attached
from bot.game.match import launch_and_play
from bot.game.options import Difficulty, Match
from bot.game.player import WarroomBot
from bot.game.room_config import room_config_for
from protocol.game import Result
from protocol.snapshot import Snapshot
from sc2sim.launch import simulator
from tests.bot.game.relay import Relay, orders_in
from tests.protocol.patch import Renumbering

TRAIN_PROBE = AbilityId.NEXUSTRAIN_PROBE.value


@pytest.fixture(scope="module")
def simulator_url():
    with simulator() as url:
        yield url


@pytest.fixture
def play(simulator_url, tmp_path):
    """Gives the game's snapshots and notices."""

    def run(relay, minutes):
        @asynccontextmanager
        async def launcher(name):
            async with relay.before(simulator_url) as url, attached(url, name) as place:
                yield place

        match, seen = Match(difficulty=Difficulty.EASY, max_minutes=minutes), []
        room_config = room_config_for(
            match, advisors="none", data=tmp_path, strategy="gateway-robo"
        )
        with Room(InlineHost(), room_config) as room:
            room.subscribe(Snapshot, seen.append)
            result = asyncio.run(launch_and_play(match, WarroomBot(room), launcher=launcher))
        assert result is Result.TIE
        return seen, room.summary.notices

    return run


class Charged(Relay):
    async def answer(self, request, ask):
        response = await super().answer(request, ask)
        if response.HasField("observation"):
            player = response.observation.observation.raw_data.player
            player.upgrade_ids.append(UpgradeId.CHARGE.value)
        return response


class Renumbered(Charged):
    patch = None

    async def answer(self, request, ask):
        for order in orders_in(request):
            order.ability_id = self.patch.old_abilities.get(order.ability_id, 0)
        if request.HasField("data") and self.patch:
            return self._data
        response = await super().answer(request, ask)
        if response.HasField("data"):
            self.patch, self._data = Renumbering(response.data), response
        if response.HasField("observation"):
            self.patch.apply(response.observation.observation)
        return response


def test_a_game_is_played_the_same_whatever_the_numbers(play):
    usual, other = Charged(), Renumbered()

    (*_, expected), _ = play(usual, 1.2)
    (*_, last), _ = play(other, 1.2)

    assert other.orders == usual.orders
    assert (last.own, last.upgrades) == (expected.own, ("CHARGE",))
    assert "ASSIMILATOR" in {each.kind for each in last.own}


class Lacking(Relay):
    """Its data has no Probe, and each side has a unit that nobody has heard of."""

    async def answer(self, request, ask):
        response = await super().answer(request, ask)
        for entry in [each for each in response.data.units if each.name == "Probe"]:
            response.data.units.remove(entry)
        if response.HasField("observation"):
            units = response.observation.observation.raw_data.units
            units.add(tag=1, unit_type=99_999, alliance="Self")
            units.add(tag=2, unit_type=99_999, alliance="Enemy")
        return response


def test_a_unit_type_that_the_data_lacks_raises_nothing(play):
    (*_, last), notices = play(Lacking(), 0.1)

    assert {each.kind for each in last.own} == {"NEXUS", UnitTypeId.PROBE.name, "UNKNOWN"}
    assert ([each.kind for each in last.enemy], notices) == (["UNKNOWN"], [])


class NoProbes(Relay):
    """Refuses to train them, at once or in the next frame."""

    def __init__(self, at_once):
        super().__init__()
        self.asked = 0
        self._at_once, self._errors = at_once, []

    async def answer(self, request, ask):
        orders = orders_in(request)
        refused = [n for n, order in enumerate(orders) if order.ability_id == TRAIN_PROBE]
        for number in refused:
            orders[number].ability_id = 0
        response = await super().answer(request, ask)
        for number in refused:
            self.asked += 1
            response.action.result[number] = error_pb2.Error if self._at_once else error_pb2.Success
            if not self._at_once:
                tag = orders[number].unit_tags[0]
                self._errors = [
                    api.ActionError(unit_tag=tag, ability_id=TRAIN_PROBE, result="Error")
                ]
        if response.HasField("observation"):
            response.observation.action_errors.extend(self._errors)
            self._errors = []
        return response


@pytest.mark.parametrize("at_once", [True, False])
def test_a_refused_order_is_tried_less_and_less_often(play, at_once):
    relay = NoProbes(at_once)

    _, notices = play(relay, 0.7)

    assert 3 < relay.asked <= 5
    assert notices == [
        "The game keeps refusing NEXUSTRAIN_PROBE (Error), so it is tried less often."
    ]
