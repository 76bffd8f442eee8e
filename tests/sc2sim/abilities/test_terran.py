"""What a burnysc2 bot observes of Terran abilities."""

import pytest
from sc2.data import Alert
from sc2.ids.ability_id import AbilityId
from sc2.ids.unit_typeid import UnitTypeId

from tests.sc2sim.abilities.stage import scene

NUKE = "TACNUKESTRIKE_NUKECALLDOWN"


@scene("Terran")
async def test_two_buildings_swap_an_add_on_and_one_flies_off_to_build_another(bot):
    yard = bot.start_location.towards(bot.at(), 9).rounded.offset((0.5, 0.5))
    site = await bot.find_placement(UnitTypeId.BARRACKS, yard, addon_place=True)
    barracks = await bot.add("BARRACKS", site)
    await bot.cast(barracks, "BUILD_REACTOR_BARRACKS")
    await bot.hurry()
    other_site = await bot.find_placement(UnitTypeId.FACTORY, yard, addon_place=True)
    factory = await bot.add("FACTORY", other_site)
    bot.fresh(barracks)(AbilityId.LIFT)
    bot.fresh(barracks)(AbilityId.LAND, other_site, queue=True)
    while not bot.fresh(factory).is_flying:  # ares-sc2 repeats its orders at every step.
        bot.fresh(factory)(AbilityId.LIFT, queue=True)
        await bot.wait(4)
    assert [len(bot.of(kind)) for kind in ("BARRACKSFLYING", "FACTORYFLYING", "REACTOR")] == [1] * 3

    while bot.fresh(factory).is_flying:
        await bot.cast(factory, "LAND", site, then=0.5)
    await bot.pass_time(1)
    assert bot.fresh(factory).has_reactor
    assert bot.fresh(factory).add_on_tag == bot.of("FACTORYREACTOR").first.tag
    assert (bot.fresh(barracks).position, bot.fresh(barracks).has_add_on) == (other_site, False)

    third_site = await bot.find_placement(UnitTypeId.BARRACKS, yard, addon_place=True)
    await bot.cast(barracks, "BUILD_TECHLAB_BARRACKS", third_site, then=45)
    assert (bot.fresh(barracks).position, bot.fresh(barracks).has_techlab) == (third_site, True)


@scene("Terran")
async def test_a_nuke_is_armed_is_announced_and_lands_unless_it_is_called_off(bot):
    academy, ghost = await bot.add("GHOSTACADEMY", bot.at(-14)), await bot.add("GHOST")
    await bot.cast(ghost, "BEHAVIOR_HOLDFIREON_GHOST")
    barracks = await bot.add("BARRACKS", bot.at(7), enemy=True)
    for cancelled in (True, False):
        assert not await bot.can(ghost, NUKE)
        gas = bot.vespene
        await bot.cast(academy, "BUILD_NUKE", then=43.1)
        assert (gas - bot.vespene, await bot.can(academy, "BUILD_NUKE")) == (100, False)
        await bot.cast(ghost, NUKE, bot.at(10))
        assert bot.alert(Alert.NuclearLaunchDetected)
        assert bot.effects()["NUKEPERSISTENT"].positions == {bot.at(10)}
        if cancelled:
            await bot.cast(ghost, "CANCEL_NUKE")
        await bot.pass_time(14)
        assert bot.fresh(barracks).health == 1000
        await bot.pass_time(0.5)
        assert (bot.fresh(barracks).health, bot.effects()) == (1000 if cancelled else 500, {})


@scene("Terran")
async def test_a_liberators_circle_is_seen_before_it_is_deadly(bot):
    probe = await bot.add("PROBE", bot.at(4))
    await bot.cast(await bot.add("LIBERATOR", enemy=True), "MORPH_LIBERATORAGMODE", bot.at(5))
    circle = bot.effects()["LIBERATORTARGETMORPHDELAYPERSISTENT"]
    assert (circle.positions, circle.radius, circle.is_enemy) == ({bot.at(5)}, 5, True)

    await bot.cast(probe, "MOVE", bot.at(-2), then=5)
    assert list(bot.effects()) == ["LIBERATORTARGETMORPHPERSISTENT"]
    assert bot.fresh(probe).shield == 20


@scene("Terran")
async def test_a_mine_shows_itself_as_it_aims_and_while_it_reloads(bot):
    await bot.client.debug_tech_tree()  # It has no Armory.
    await bot.add("OVERLORD", bot.at(-8))
    await bot.client.debug_create_unit([[UnitTypeId.WIDOWMINEBURROWED, 1, bot.at(), 2]])
    await bot.pass_time(0.5)
    assert not bot.of("WIDOWMINEBURROWED")

    await bot.add("MARINE", bot.at(4))
    await bot.pass_time(0.5)
    (mine,) = bot.of("WIDOWMINEBURROWED")
    assert not mine.can_be_attacked
    await bot.pass_time(1.5)
    assert bot.fresh(mine).can_be_attacked
    assert 580 < bot.timer(mine)[0] < bot.timer(mine)[1] == 640


@scene("Terran")
async def test_a_cyclone_locks_on_unasked_until_that_is_switched_off(bot):
    cyclone, overlord = await bot.add("CYCLONE"), await bot.add("OVERLORD", bot.at(6), enemy=True)
    await bot.wait(4)
    await bot.wait(4)
    assert bot.has(overlord, "LOCKON")
    assert await bot.can(cyclone, "CANCEL_LOCKON")

    await bot.client.toggle_autocast([cyclone], AbilityId.LOCKON_LOCKON)
    await bot.cast(cyclone, "CANCEL_LOCKON", then=5)
    assert not bot.has(overlord, "LOCKON")
    assert await bot.can(cyclone, "LOCKON_LOCKON")


@scene("Terran")
async def test_autocast_makes_an_scv_repair_and_stops_a_medivac_healing(bot):
    scv, medivac = await bot.add("SCV"), await bot.add("MEDIVAC")
    tank, marine = await bot.add("SIEGETANK", bot.at(3)), await bot.add("MARINE", bot.at(-2))
    await bot.client.toggle_autocast([medivac], AbilityId.MEDIVACHEAL_HEAL)
    await bot.client.debug_set_unit_value([tank.tag, marine.tag], 2, 20)
    await bot.pass_time(3)
    assert (bot.fresh(tank).health, bot.fresh(marine).health) == (20, 20)

    await bot.client.toggle_autocast([scv], AbilityId.EFFECT_REPAIR)
    await bot.client.toggle_autocast([medivac], AbilityId.MEDIVACHEAL_HEAL)
    await bot.pass_time(3)
    assert bot.fresh(scv).is_repairing
    assert (bot.fresh(tank).health > 25, bot.fresh(marine).health) == (True, 45)


@scene("Terran")
async def test_a_medivac_drops_on_the_move(bot):
    medivac = await bot.add("MEDIVAC")
    await bot.add("MARINE", number=3)
    for marine in bot.of("MARINE"):
        marine.smart(medivac)
    await bot.pass_time(1)
    await bot.cast(medivac, "MOVE", bot.at(12))
    await bot.cast(medivac, "UNLOADALLAT_MEDIVAC", medivac, then=2)

    first, _, last = sorted(marine.position.x for marine in bot.of("MARINE"))
    assert last - first > 3
    assert bot.fresh(medivac).is_moving


@scene("Terran")
async def test_a_command_center_takes_in_five_scvs_and_sends_them_back_to_work(bot):
    hall = bot.townhalls.first
    await bot.add("SCV", hall.position.towards(bot.at(), 5), number=6)
    await bot.cast(hall, "LOADALL_COMMANDCENTER", then=3)
    assert (bot.fresh(hall).cargo_used, bot.fresh(hall).cargo_max, len(bot.workers)) == (5, 5, 1)

    await bot.cast(hall, "UNLOADALL_COMMANDCENTER")
    assert len(bot.workers.gathering) == 5


@scene("Terran")
async def test_a_bunker_stims_and_aims_for_its_passengers(bot):
    bunker, marine = await bot.add("BUNKER"), await bot.add("MARINE", bot.at(-3))
    await bot.cast(bunker, "LOAD_BUNKER", marine, then=2)
    await bot.add("OVERLORD", bot.at(3), enemy=True)
    far = await bot.add("OVERLORD", bot.at(0, 7), enemy=True)
    await bot.cast(bunker, "EFFECT_STIM")
    await bot.cast(bunker, "ATTACK", far, then=2)

    assert [each.health for each in bot.fresh(bunker).passengers] == [35]
    assert bot.fresh(far).health < 180


@scene("Terran")
async def test_a_jumping_battlecruiser_cannot_be_turned_back_or_hurt_on_the_way(bot):
    cruiser = await bot.add("BATTLECRUISER", bot.start_location)
    await bot.cast(cruiser, "EFFECT_TACTICALJUMP", bot.at())
    await bot.cast(cruiser, "STOP", then=1.5)
    await bot.add("MARINE", bot.at(2), enemy=True)
    await bot.pass_time(3)
    assert (bot.fresh(cruiser).position, bot.fresh(cruiser).health) == (bot.at(), 550)

    await bot.pass_time(3)
    assert not bot.of("MARINE")


@scene("Terran")
async def test_a_reapers_charge_is_seen_and_throws_its_victim_back(bot):
    await bot.add("MEDIVAC", bot.at(8))
    reaper, templar = await bot.add("REAPER"), await bot.add("HIGHTEMPLAR", bot.at(8), enemy=True)
    await bot.cast(templar, "HOLDPOSITION")
    reaper(AbilityId.KD8CHARGE_KD8CHARGE, bot.at(7.5))
    reaper.move(bot.at(-5), queue=True)
    await bot.pass_time(1)
    assert bot.effects()["KD8CHARGE"].positions == {bot.at(7.5)}

    await bot.pass_time(1)
    assert bot.fresh(templar).distance_to(templar.position) == pytest.approx(2, abs=0.1)
