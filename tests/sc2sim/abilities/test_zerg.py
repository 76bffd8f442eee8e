"""What a burnysc2 bot observes of Zerg abilities."""

import pytest
from sc2.ids.ability_id import AbilityId
from sc2.ids.unit_typeid import UnitTypeId

from tests.sc2sim.abilities.stage import scene


@scene("Zerg", refused=["BUILD_NYDUSWORM: CantSeeBuildLocation"])
async def test_a_worm_needs_sight_and_lets_out_what_went_in_at_home(bot):
    yard = bot.start_location.towards(bot.at(), 8)
    network = await bot.add("NYDUSNETWORK", yard)
    await bot.cast(network, "BUILD_NYDUSWORM", bot.at())
    await bot.add("OVERLORD")
    site, gas = await bot.find_placement(UnitTypeId.NYDUSCANAL, bot.at()), bot.vespene
    await bot.cast(network, "BUILD_NYDUSWORM", site)
    assert (gas - bot.vespene, bot.already_pending(UnitTypeId.NYDUSCANAL)) == (75, 1)
    assert not await bot.can(network, "BUILD_NYDUSWORM")

    await bot.add("ROACH", yard.offset((0, 4)), number=4)
    queen = await bot.add("QUEEN", yard.offset((4, 0)))
    for unit in bot.of("ROACH") + bot.of("QUEEN"):
        unit.smart(network)
    await bot.pass_time(17)
    (worm,) = bot.of("NYDUSCANAL").ready
    assert worm.passengers_tags == bot.fresh(network).passengers_tags
    assert (worm.cargo_used, bot.has_creep(site.offset((2, 0)))) == (10, True)

    await bot.cast(worm, "RALLY_BUILDING", bot.at(8))
    await bot.click_on_passenger(worm, [p.tag for p in worm._proto.passengers].index(queen.tag))
    assert (bot.fresh(queen).distance_to(worm.position) < 4, len(bot.of("ROACH"))) == (True, 0)
    await bot.cast(worm, "UNLOADALL_NYDUSWORM", then=0.8)
    assert len(bot.of("ROACH")) == 2
    await bot.pass_time(5)
    assert len(bot.of("ROACH").closer_than(3, bot.at(8))) == 4


@scene("Zerg")
async def test_passengers_die_only_with_the_last_nydus(bot):
    first, second = await bot.add("NYDUSNETWORK", bot.at(-8)), await bot.add("NYDUSCANAL")
    supply, roach = bot.supply_used, await bot.add("ROACH", bot.at(3))
    await bot.cast(second, "LOAD_NYDUSWORM", roach, then=1)
    await bot.client.debug_kill_unit(second)
    await bot.wait()
    assert bot.fresh(first).passengers_tags == {roach.tag}

    await bot.client.debug_kill_unit(first)
    await bot.wait()
    assert (bot.supply_used, len(bot.of("ROACH"))) == (supply, 0)


@scene("Zerg")
async def test_a_viper_blinds_abducts_consumes_and_bombs(bot):
    viper, tank = await bot.add("VIPER"), await bot.add("SIEGETANK", bot.at(8), enemy=True)
    await bot.cast(viper, "BLINDINGCLOUD_BLINDINGCLOUD", tank.position)
    assert (list(bot.effects()), bot.has(tank, "BLINDINGCLOUD")) == (["BLINDINGCLOUDCP"], True)
    await bot.cast(viper, "EFFECT_ABDUCT", tank)
    assert bot.fresh(tank).distance_to(viper.position) < 2
    await bot.client.debug_kill_unit(tank)

    chamber, energy = await bot.add("EVOLUTIONCHAMBER", bot.at(-5)), bot.fresh(viper).energy
    for queue in (False, True):
        viper(AbilityId.VIPERCONSUMESTRUCTURE_VIPERCONSUME, chamber, queue=queue)
        await bot.wait()
    await bot.pass_time(6)
    assert bot.fresh(viper).energy - energy == pytest.approx(100 + 6 * 0.7875, abs=0.5)
    assert bot.fresh(chamber).health == pytest.approx(750 - 400, abs=3)

    medivac = await bot.add("MEDIVAC", bot.at(6), enemy=True)
    await bot.cast(viper, "PARASITICBOMB_PARASITICBOMB", medivac, then=1)
    assert (bot.has(medivac, "PARASITICBOMB"), bot.effects()) == (True, {})
    await bot.client.debug_kill_unit(medivac)
    await bot.pass_time(1)
    assert bot.effects()["PARASITICBOMB"].positions == {medivac.position}


@scene("Zerg")
async def test_a_parasite_gives_control_for_a_while(bot):
    infestor = await bot.add("INFESTOR")
    tank = await bot.add("SIEGETANK", bot.at(9.5), enemy=True)
    supply = bot.supply_used
    await bot.cast(infestor, "NEURALPARASITE_NEURALPARASITE", tank, then=0.5)
    assert (bot.fresh(tank).is_mine, bot.has(tank, "NEURALPARASITE")) == (True, True)

    marine = await bot.add("MARINE", bot.at(15), enemy=True)
    await bot.pass_time(10)
    assert marine.tag in bot.state.dead_units
    await bot.pass_time(1)
    assert (bot.fresh(tank).is_enemy, bot.supply_used) == (True, supply)


@scene("Zerg")
async def test_a_shroud_halves_a_flyers_damage(bot):
    infestor = await bot.add("INFESTOR")
    await bot.cast(infestor, "AMORPHOUSARMORCLOUD_AMORPHOUSARMORCLOUD", bot.at())
    await bot.add("BANSHEE", bot.at(5), enemy=True)
    while bot.fresh(infestor).health == 90:
        await bot.wait(2)

    assert bot.has(infestor, "AMORPHOUSARMORCLOUD")
    assert bot.fresh(infestor).health == pytest.approx(90 - 12, abs=0.1)


@scene("Zerg")
async def test_a_lurkers_spines_are_seen_and_can_be_stepped_out_of(bot):
    await bot.add("OVERSEER")
    lurker = await bot.add("LURKERMPBURROWED", enemy=True)
    await bot.cast(lurker, "BEHAVIOR_HOLDFIREON_LURKER")
    nimble, still = await bot.add("DRONE", bot.at(8)), await bot.add("DRONE", bot.at(6.5))
    await bot.pass_time(1)
    assert not bot.effects()

    await bot.cast(lurker, "BEHAVIOR_HOLDFIREOFF_LURKER")
    assert bot.effects()["LURKERMP"].positions == {bot.at(step) for step in range(1, 10)}
    await bot.cast(nimble, "MOVE", bot.at(8, 3), then=1)
    assert (bot.fresh(nimble).health, round(bot.fresh(still).health)) == (40, 20)


@scene("Zerg")
async def test_an_overseer_sends_a_changeling_and_stops_production(bot):
    overseer, barracks = await bot.add("OVERSEER"), await bot.add("BARRACKS", bot.at(3), enemy=True)
    await bot.client.debug_create_unit([[UnitTypeId.SUPPLYDEPOT, 1, bot.at(3, 6), 2]])
    await bot.cast(barracks, "BARRACKSTRAIN_MARINE")
    await bot.cast(overseer, "CONTAMINATE_CONTAMINATE", barracks)
    await bot.cast(overseer, "SPAWNCHANGELING_SPAWNCHANGELING", then=20)
    assert (bot.has(barracks, "CONTAMINATED"), len(bot.of("MARINE"))) == (True, 0)

    await bot.cast(overseer, "MOVE", bot.at(-20), then=22)
    (spy,) = bot.units.tags_not_in([overseer.tag]).closer_than(9, barracks.position)
    assert (spy.name.startswith("Changeling"), spy.type_id.name != "CHANGELING") == (True, True)
    assert (spy.health_percentage, len(bot.of("MARINE"))) == (1, 1)
    assert bot.fresh(barracks).health == 1000


@scene("Zerg")
async def test_locusts_fly_from_a_burrowed_host_and_land_by_their_prey(bot):
    host = await bot.add("SWARMHOSTMP", bot.at(-10))
    await bot.cast(host, "BURROWDOWN_SWARMHOST", then=2.5)
    await bot.cast(host, "EFFECT_SPAWNLOCUSTS", bot.at(4), then=2)
    first, _ = bot.of("LOCUSTMPFLYING")
    assert bot.timer(first) == (403 - 45, 403)

    await bot.cast(first, "EFFECT_LOCUSTSWOOP", bot.at(-2))
    assert len(bot.of("LOCUSTMP")) == 1
    depot = await bot.add("SUPPLYDEPOT", bot.at(3), enemy=True)
    await bot.pass_time(4)
    assert (len(bot.of("LOCUSTMP")), bot.fresh(depot).health < 400) == (2, True)


@scene("Zerg")
async def test_caustic_spray_starts_weak(bot):
    corruptor, barracks = (
        await bot.add("CORRUPTOR"),
        await bot.add("BARRACKS", bot.at(5), enemy=True),
    )
    await bot.cast(corruptor, "CAUSTICSPRAY_CAUSTICSPRAY", barracks, then=4)
    assert bot.fresh(barracks).health == pytest.approx(1000 - 4 * 7, abs=1)

    await bot.pass_time(4)
    assert bot.fresh(barracks).health == pytest.approx(1000 - 4.3 * 7 - 3.7 * 35, abs=2)


@scene("Zerg")
async def test_an_overlord_makes_creep_and_an_inject_runs_down(bot):
    overlord, hatchery = await bot.add("OVERLORD"), bot.townhalls.first
    queen = await bot.add("QUEEN", hatchery.position)
    await bot.cast(overlord, "BEHAVIOR_GENERATECREEPON")
    await bot.cast(queen, "EFFECT_INJECTLARVA", hatchery, then=4)
    assert bot.has_creep(bot.at(2))
    assert 540 < bot.timer(hatchery)[0] < bot.timer(hatchery)[1] == 640

    await bot.cast(overlord, "BEHAVIOR_GENERATECREEPOFF", then=3)
    assert bot.has_creep(bot.at(2))
    await bot.pass_time(18)
    assert not bot.has_creep(bot.at())


@scene("Zerg", refused=["MOVE: TechRequirementsNotMet"])
async def test_a_burrowed_roach_moves_only_with_claws_and_can_lie_in_ambush(bot):
    roach = await bot.add("ROACHBURROWED")
    await bot.cast(roach, "MOVE", bot.at(4))
    await bot.client.debug_upgrade()
    await bot.wait()
    await bot.cast(roach, "MOVE", bot.at(4), then=2)
    assert bot.fresh(roach).position == bot.at(4)

    await bot.client.toggle_autocast([roach], AbilityId.BURROWUP_ROACH)
    await bot.pass_time(1)
    assert bot.fresh(roach).is_burrowed
    await bot.add("SCV", bot.at(5), enemy=True)
    await bot.pass_time(1.5)
    assert not bot.fresh(roach).is_burrowed
