"""burnysc2's own helpers give the answers that they give in the game."""

import pytest
from sc2.bot_ai import BotAI
from sc2.data import Race, Result
from sc2.dicts.unit_research_abilities import RESEARCH_INFO
from sc2.dicts.unit_train_build_abilities import TRAIN_INFO
from sc2.ids.ability_id import AbilityId
from sc2.ids.unit_typeid import UnitTypeId as Kind
from sc2.ids.upgrade_id import UpgradeId
from sc2.player import Bot

from protocol.catalogue import UNITS, UPGRADES, Category
from sc2sim.pytest_plugin import sc2_game  # noqa: F401 (it is there even if Warroom is not installed)


class Scene(BotAI):
    """Plays a script of steps, and then resigns."""

    def __init__(self, script):
        self.script = script
        self.events = []

    async def on_step(self, iteration):
        await self.script(self)
        await self.client.leave()

    async def wait(self, loops=1):
        await self._advance_steps(loops)

    async def hurry(self):
        await self.client.debug_fast_build()
        await self.wait(250)
        await self.client.debug_fast_build()

    async def conjure(self, kind, pos, amount=1, owner=1):
        before = self.all_units.tags
        await self.client.debug_create_unit([[kind, amount, pos, owner]])
        await self.wait()
        return self.all_units(kind).tags_not_in(before).first

    def fresh(self, unit):
        return self.all_units.by_tag(unit.tag)

    async def on_unit_destroyed(self, tag):
        self.events.append("destroyed")

    async def on_unit_took_damage(self, unit, amount):
        self.events.append("damaged")

    async def on_enemy_unit_entered_vision(self, unit):
        self.events.append("seen")

    async def on_building_construction_started(self, unit):
        self.events.append("started")

    async def on_unit_type_changed(self, unit, before):
        self.events.append("changed")


@pytest.fixture
def scene(sc2_game):  # noqa: F811
    return lambda race, script: sc2_game(Bot(race, Scene(script)), minutes=600)


def products(race):
    for table in (TRAIN_INFO, RESEARCH_INFO):
        seen = set()
        for maker, made in table.items():
            if maker.name in UNITS and UNITS[maker.name].race == race.name:
                yield from ((maker, each, made[each]) for each in made if each not in seen)
                seen |= set(made)


async def order(bot, maker, product, needs):
    """As a bot would. Returns what it cost."""
    if needs.get("requires_techlab"):
        maker.build(Kind[f"{maker.type_id.name}TECHLAB"])
        await bot.hurry()
        maker = bot.fresh(maker)
        assert maker.has_techlab
    if isinstance(product, UpgradeId):
        maker.research(product)
    elif UNITS[product.name].category is Category.GAS:
        maker.build_gas(bot.vespene_geyser.closest_to(maker))
    elif needs.get("requires_placement_position"):
        maker.build(product, await bot.find_placement(product, maker.position))
    else:
        maker.train(product)
    before = bot.state.common
    await bot.wait()
    return before.minerals - bot.minerals, before.vespene - bot.vespene


# What the game lists, and the simulator lacks or makes by a spell.
APART = {"NYDUSCANAL", "ORACLESTASISTRAP", "CHANGELING", "LOCUSTMPFLYING", "AUTOTURRET"}


@pytest.mark.parametrize("race", [Race.Protoss, Race.Terran, Race.Zerg])
def test_everything_costs_what_is_quoted_is_pending_and_then_is_there(scene, race):
    wrong = []

    async def script(bot):
        await bot.client.debug_kill_unit(bot.workers)
        for cheat in ("tech_tree", "food", *["all_resources"] * 5):
            await getattr(bot.client, f"debug_{cheat}")()
        yard = bot.start_location.towards(bot.game_info.map_center, 8)
        if race is Race.Protoss:
            await bot.conjure(Kind.PYLON, yard.offset((0, 4)))
        await bot.wait()
        standing = bot.structures.tags
        for kind, product, needs in products(race):
            if product.name in APART or "TUMOR" in product.name or kind is Kind.WARPGATE:
                continue
            if isinstance(product, UpgradeId) and UPGRADES[product.name].absent:
                continue
            paid = await order(bot, await bot.conjure(kind, yard), product, needs)
            quoted, pending = bot.calculate_cost(product), bot.already_pending(product)
            await bot.hurry()
            there = product in bot.state.upgrades or bool(bot.all_own_units(product).ready)
            if paid != (quoted.minerals, quoted.vespene) or not pending or not there:
                wrong.append(f"{product.name}: {paid=} {quoted=} {pending=} {there=}")
            await bot.client.debug_kill_unit(bot.all_own_units.tags - standing)

    game = scene(race, script)
    assert not wrong, "\n".join(wrong)
    assert not game.unmodelled


def test_events_are_raised_and_the_score_is_kept(scene):
    async def script(bot):
        await bot.client.debug_minerals()
        await bot.wait()
        await bot.build(Kind.SUPPLYDEPOT, bot.start_location)
        await bot.wait(800)
        bot.structures(Kind.SUPPLYDEPOT).first(AbilityId.MORPH_SUPPLYDEPOT_LOWER)
        await bot.conjure(Kind.MARINE, bot.game_info.map_center, 3)
        await bot.conjure(Kind.ZERGLING, bot.game_info.map_center.offset((2, 0)), owner=2)
        await bot.wait(200)
        assert set(bot.events) >= {"seen", "damaged", "destroyed", "changed"}
        score = bot.state.score
        assert (score.killed_minerals_army, score.spent_minerals) == (25, 100)
        assert all(value >= 0 for _, value in score.summary)

    assert scene(Race.Terran, script).result is Result.Defeat


def test_two_templar_told_at_once_make_one_archon(scene):
    async def script(bot):
        await bot.conjure(Kind.HIGHTEMPLAR, bot.game_info.map_center, 2)
        for templar in bot.units(Kind.HIGHTEMPLAR):
            templar(AbilityId.MORPH_ARCHON)
        await bot.wait(40)
        assert bot.already_pending(Kind.ARCHON) == 1
        await bot.wait(300)
        assert bot.units(Kind.ARCHON).ready.amount == 1

    scene(Race.Protoss, script)


@pytest.mark.parametrize("hook", ["on_start", "on_step"])
def test_the_fixture_raises_what_the_bot_raises(sc2_game, hook):  # noqa: F811
    async def fail(*_):
        raise LookupError(hook)

    with pytest.raises(LookupError, match=hook):
        sc2_game(Bot(Race.Zerg, type("Failing", (BotAI,), {hook: fail})()))
