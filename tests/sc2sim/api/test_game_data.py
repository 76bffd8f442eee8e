"""Through burnysc2's eyes, our answer to `data` is the game's own."""

import pytest
from sc2.bot_ai import BotAI
from sc2.game_data import GameData
from sc2.ids.unit_typeid import UnitTypeId

from protocol.catalogue import UNITS
from sc2sim.abilities.commands import abilities
from sc2sim.api.game_data import game_data
from sc2sim.maps.recording import read_recording


def quoting(data):
    bot = BotAI()
    bot.game_data = GameData(data)
    return bot


@pytest.fixture(scope="module")
def bots(shared_data):
    recording = read_recording(shared_data / "maps" / "RoyalBloodAIE.sc2rec")
    return quoting(recording.data), quoting(game_data(()))


def test_every_product_is_quoted_at_the_games_price(bots):
    def quotes(bot):
        kinds = (UnitTypeId(kind.id) for kind in UNITS.values() if kind.ability)
        return {kind: (bot.calculate_cost(kind), bot.calculate_supply_cost(kind)) for kind in kinds}

    real, ours = map(quotes, bots)
    # The game's data leaves out the price of this morph. We quote what is charged.
    assert [kind for kind in real if ours[kind] != real[kind]] == [UnitTypeId.OVERLORDTRANSPORT]


def test_every_ability_is_aimed_as_in_the_game(bots):
    numbers = {each.id for own in abilities().values() for each in own}
    real, ours = (bot.game_data.abilities for bot in bots)
    for number in numbers:
        if real[number]._proto.available:
            assert ours[number].id == real[number].id
            assert ours[number].is_free_morph == real[number].is_free_morph
            assert ours[number]._proto.target == real[number]._proto.target
