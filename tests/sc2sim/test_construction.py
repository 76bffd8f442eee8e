import pytest

from sc2sim.engine.addons import addon_place
from tests.sc2sim.arena import FIELD, HOME, at


def test_a_probe_starts_a_pylon_and_is_free_at_once(protoss):
    probe = protoss.add("PROBE")
    protoss.order(probe, "PROTOSSBUILD_PYLON", at(1))

    assert protoss.seconds_until(lambda: not probe.orders) < 1
    assert protoss.seconds_until(lambda: protoss.us.supply_cap == 23) == pytest.approx(18, abs=0.5)
    assert protoss.us.minerals == 9_900
    assert protoss.find("PYLON")[0].health == 200


def test_a_structure_that_is_never_started_is_refunded(protoss):
    probe = protoss.add("PROBE")
    protoss.order(probe, "PROTOSSBUILD_PYLON", at(20))
    protoss.order(probe, "PROTOSSBUILD_PYLON", at(20))
    assert protoss.us.minerals == 9_900

    protoss.order(probe, "STOP")
    assert protoss.us.minerals == 10_000


def test_an_enemy_on_the_site_stops_the_building(protoss):
    probe = protoss.add("PROBE")
    protoss.enemy("WIDOWMINEBURROWED", at(9)).fires_at = 10_000
    protoss.order(probe, "PROTOSSBUILD_PYLON", at(9))
    protoss.run(5)

    assert not protoss.find("PYLON")
    assert protoss.us.minerals == 10_000
    assert [failure.unit for failure in protoss.us.failures] == [probe.tag]


def test_placement_needs_tech_money_power_and_room(protoss):
    probe, gateway = protoss.add("PROBE"), "PROTOSSBUILD_GATEWAY"
    assert protoss.refusal(probe, gateway, at(4)) == "BuildTechRequirementsNotMet"

    protoss.add("PYLON", at(8))
    assert protoss.refusal(probe, gateway, at(20)) == "CantBuildTooFarFromBuildPowerSource"
    assert protoss.refusal(probe, gateway, at(8)) == "CantBuildLocationInvalid"
    nexus = protoss.refusal(probe, "PROTOSSBUILD_NEXUS", at(-12, 0, HOME))
    assert nexus == "CantBuildTooCloseToResources"
    protoss.us.minerals = 149
    assert protoss.refusal(probe, gateway, at(4)) == "NotEnoughMinerals"


def test_a_terran_structure_waits_for_an_scv(terran):
    scv, other = terran.add("SCV"), terran.add("SCV", at(-5))
    terran.order(scv, "TERRANBUILD_SUPPLYDEPOT", at(2))
    terran.run(10)
    terran.order(scv, "HALT")
    (depot,) = terran.find("SUPPLYDEPOT")
    progress = depot.progress
    terran.run(20)
    assert depot.progress == progress

    terran.order(other, "SMART", depot)
    terran.run(16)
    assert depot.ready
    assert terran.us.minerals == 9_900


def test_an_scv_harvests_from_the_refinery_that_it_built(terran):
    terran.order(terran.add("SCV", at(4, -4, HOME)), "TERRANBUILD_REFINERY", terran.geyser())
    terran.run(40)

    assert terran.us.gas > 10_000


def test_a_drone_becomes_the_structure_and_comes_back_if_it_is_cancelled(zerg):
    drone = zerg.add("DRONE", at(5, 5, HOME))
    assert zerg.refusal(drone, "ZERGBUILD_SPAWNINGPOOL", FIELD) == "CantBuildTooFarFromCreepSource"

    zerg.order(drone, "ZERGBUILD_SPAWNINGPOOL", at(6, 2, HOME))
    zerg.run(5)
    assert (zerg.us.supply_used, zerg.us.minerals) == (0, 9_800)

    zerg.order(zerg.find("SPAWNINGPOOL")[0], "CANCEL")
    assert (len(zerg.find("DRONE")), zerg.us.minerals) == (1, 9_950)


def test_nobody_else_builds_on_creep(terran):
    terran.enemy("HATCHERY", at(8))
    refusal = terran.refusal(terran.add("SCV"), "TERRANBUILD_SUPPLYDEPOT", at(1))

    assert refusal == "CantBuildTooCloseToCreepSource"


def test_a_tumour_spreads_creep_and_one_more_tumour(zerg):
    queen, edge = zerg.add("QUEEN", at(8, 0, HOME)), at(11, 0, HOME)
    beyond = zerg.world.ground.cell(*at(19, 0, HOME))
    assert not zerg.world.creep.cells[beyond]

    zerg.order(queen, "BUILD_CREEPTUMOR", edge)
    zerg.run(35)
    assert zerg.world.creep.cells[beyond]

    (tumour,) = zerg.find("CREEPTUMORBURROWED")
    zerg.order(tumour, "BUILD_CREEPTUMOR", at(19, 0, HOME))
    assert zerg.refusal(tumour, "BUILD_CREEPTUMOR", at(15, 3, HOME)) == "Cooldown"


def test_an_add_on_passes_to_whatever_lands_beside_it(terran):
    barracks, factory = terran.add("BARRACKS"), terran.add("FACTORY", at(0, 6))
    terran.order(barracks, "BUILD_TECHLAB")
    terran.run(19)
    assert barracks.addon.pos == addon_place(barracks)
    assert terran.refusal(factory, "FACTORYTRAIN_SIEGETANK") == "TechRequirementsNotMet"

    for structure, place in ((barracks, at(0, -6)), (factory, FIELD)):
        terran.order(structure, "LIFT")
        terran.order(structure, "LAND", place, queue=True)
    terran.run(12)

    assert (barracks.pos, barracks.addon) == (at(0, -6), None)
    assert factory.addon.kind.name == "FACTORYTECHLAB"
    terran.order(factory, "FACTORYTRAIN_SIEGETANK")


def test_an_add_on_needs_room(terran):
    barracks = terran.add("BARRACKS")
    terran.add("SUPPLYDEPOT", addon_place(barracks))

    assert terran.refusal(barracks, "BUILD_REACTOR") == "CantFindPlacementLocation"


def test_repair_costs_a_quarter_of_the_price(terran):
    tank = terran.add("SIEGETANK")
    tank.health /= 2
    terran.order(terran.add("SCV", at(2)), "EFFECT_REPAIR", tank)

    assert terran.seconds_until(lambda: tank.health == 175) == pytest.approx(16, abs=0.5)
    assert 10_000 - terran.us.minerals == pytest.approx(150 / 8, abs=0.1)


def test_repair_needs_no_bank_when_all_is_free(terran):
    terran.us.minerals = terran.us.gas = 0
    terran.us.cheats.add("free")
    tank = terran.add("SIEGETANK")
    tank.health /= 2
    terran.order(terran.add("SCV", at(2)), "EFFECT_REPAIR", tank)
    terran.run(17)

    assert tank.health == 175


def test_a_badly_damaged_terran_structure_burns_down(terran):
    depot = terran.add("SUPPLYDEPOT")
    depot.health = 30

    assert terran.seconds_until(lambda: not depot.alive) == pytest.approx(10, abs=0.2)


def test_a_flying_factory_lands_to_build_an_add_on(terran):
    factory = terran.add("FACTORYFLYING")
    terran.order(factory, "BUILD_TECHLAB", at(4))
    terran.run(26)

    assert (factory.pos, factory.addon.kind.name, factory.addon.ready) == (
        at(4),
        "FACTORYTECHLAB",
        True,
    )
    assert (terran.us.minerals, terran.us.gas) == (9_950, 9_975)


def test_a_repeated_order_to_build_is_paid_for_once(terran):
    scv = terran.add("SCV")
    for _ in range(2):
        terran.order(scv, "TERRANBUILD_SUPPLYDEPOT", at(10))
        terran.order(scv, "MOVE", FIELD, queue=True)

    assert terran.us.minerals == 10_000 - 100
