"""Through burnysc2's eyes, our answer to `data` is the game's own."""

import pytest
from sc2.bot_ai import BotAI
from sc2.game_data import GameData
from sc2.ids.ability_id import AbilityId
from sc2.ids.unit_typeid import UnitTypeId
from sc2.ids.upgrade_id import UpgradeId

from protocol.catalogue import UNITS, Category, patch_of
from sc2sim.abilities.commands import abilities, available
from sc2sim.api.game_data import game_data
from sc2sim.maps.recording import read_recording
from tests.sc2sim.arena import Arena, at

# The patch of the recording has other abilities under these ids.
RENUMBERED = (
    AbilityId.HYDRALISKFRENZY_HYDRALISKFRENZY.value,
    AbilityId.AMORPHOUSARMORCLOUD_AMORPHOUSARMORCLOUD.value,
)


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
        if real[number]._proto.available and number not in RENUMBERED:
            assert ours[number].id == real[number].id
            assert ours[number].is_free_morph == real[number].is_free_morph
            assert ours[number]._proto.target == real[number]._proto.target


@pytest.mark.parametrize("version", ["4.10.0", "5.0.11", "5.0.13", "5.0.14"])
def test_the_data_and_the_rules_agree_on_what_needs_a_tech_lab(version):
    arena = Arena("Terran", patch=patch_of(version))
    arena.us.cheats |= {"tech_tree", "food"}
    makers = [
        arena.add(kind, at(0, 5 * n)) for n, kind in enumerate(("BARRACKS", "FACTORY", "STARPORT"))
    ]
    offered = {each.id for maker in makers for each in available(arena.world, maker)}
    data = {unit.unit_id: unit for unit in game_data((), arena.world.patch).units}
    army = [
        data[kind.id]
        for kind in UNITS.values()
        if kind.category is Category.ARMY and {*kind.made_by} & {each.kind.name for each in makers}
    ]

    assert len(army) > 12
    assert [
        unit.name for unit in army if unit.require_attached == (unit.ability_id in offered)
    ] == []
    assert data[UNITS["CYCLONE"].id].require_attached == (version != "5.0.13")


@pytest.mark.parametrize(("version", "exists"), [("5.0.11", False), ("5.0.14", True)])
def test_an_upgrade_is_listed_with_its_research_only_in_a_patch_that_has_it(version, exists):
    upgrades = GameData(game_data((), patch_of(version))).upgrades
    had = {each.id for own in abilities().values() for each in own}

    assert (upgrades[UpgradeId.FRENZY.value].research_ability.exact_id.value in had) == exists
    assert all(each.research_ability for each in upgrades.values())
