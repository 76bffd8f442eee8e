import pytest

from tests.sc2sim.arena import FIELD, HOME, at


def test_a_queue_is_paid_at_once_and_takes_supply_one_at_a_time(protoss):
    for _ in range(5):
        protoss.order(protoss.hall, "NEXUSTRAIN_PROBE")

    assert (protoss.us.minerals, protoss.us.supply_used) == (9_750, 1)
    assert protoss.refusal(protoss.hall, "NEXUSTRAIN_PROBE") == "QueueIsFull"
    took = protoss.seconds_until(lambda: len(protoss.find("PROBE")) == 5, step=11)
    assert took == pytest.approx(5 * 272 / 22.4, abs=0.5)


def test_new_workers_go_to_the_minerals(protoss):
    protoss.order(protoss.hall, "NEXUSTRAIN_PROBE")
    protoss.run(25)

    assert protoss.us.minerals > 9_950


def test_a_queue_stalls_at_the_supply_cap(protoss):
    for number in range(7):
        protoss.add("ZEALOT", at(number))
    protoss.order(protoss.hall, "NEXUSTRAIN_PROBE")
    protoss.order(protoss.hall, "NEXUSTRAIN_PROBE")
    protoss.run(30)
    assert len(protoss.find("PROBE")) == 1

    protoss.add("PYLON", at(0, 5))
    protoss.run(13)
    assert len(protoss.find("PROBE")) == 2


def test_cancelling_gives_back_the_price_and_the_supply(protoss):
    protoss.order(protoss.hall, "NEXUSTRAIN_PROBE")
    protoss.order(protoss.hall, "CANCEL_LAST")

    assert (protoss.us.minerals, protoss.us.supply_used, protoss.hall.orders) == (10_000, 0, [])


def test_chrono_boost_makes_work_half_as_quick_again(protoss):
    protoss.order(protoss.hall, "NEXUSTRAIN_PROBE")
    protoss.order(protoss.hall, "EFFECT_CHRONOBOOSTENERGYCOST", protoss.hall)

    assert protoss.seconds_until(lambda: protoss.find("PROBE")) == pytest.approx(8.1, abs=0.2)
    assert (
        protoss.refusal(protoss.hall, "EFFECT_CHRONOBOOSTENERGYCOST", protoss.hall)
        == "NotEnoughEnergy"
    )


def test_a_gateway_stops_when_its_pylon_dies(protoss):
    pylon, gateway = protoss.add("PYLON"), protoss.add("GATEWAY", at(4))
    protoss.order(gateway, "GATEWAYTRAIN_ZEALOT")
    protoss.world.remove(pylon)
    protoss.run(40)

    assert not protoss.find("ZEALOT")


def test_warp_gates_open_by_themselves_and_warp_into_power(protoss):
    protoss.add("PYLON")
    gate, core = protoss.add("GATEWAY", at(4)), protoss.add("CYBERNETICSCORE", at(-4))
    protoss.order(core, "RESEARCH_WARPGATE")
    protoss.seconds_until(lambda: gate.kind.name == "WARPGATE", step=11)
    far = protoss.refusal(gate, "WARPGATETRAIN_STALKER", at(0, 12))
    protoss.order(gate, "WARPGATETRAIN_STALKER", at(0, 4))

    assert far == "CantTrainTooFarFromTrainPowerSource"
    assert protoss.refusal(gate, "WARPGATETRAIN_ZEALOT", at(0, -4)) == "NotEnoughCharges"
    (stalker,) = protoss.find("STALKER")
    assert protoss.seconds_until(lambda: stalker.ready) == pytest.approx(3.6, abs=0.2)


def test_the_generic_order_researches_the_next_level_once_it_is_allowed(protoss):
    protoss.add("PYLON")
    forge, zealot = protoss.add("FORGE", at(4)), protoss.add("ZEALOT", at(-4))
    protoss.order(forge, "RESEARCH_PROTOSSGROUNDWEAPONS")
    protoss.run(130)
    assert zealot.stats.ground.damage == 9
    protoss.refusal(forge, "RESEARCH_PROTOSSGROUNDWEAPONS")

    protoss.add("TWILIGHTCOUNCIL", at(0, 4))
    protoss.order(forge, "RESEARCH_PROTOSSGROUNDWEAPONS")
    assert protoss.us.researching == {"PROTOSSGROUNDWEAPONSLEVEL2"}


def test_two_templar_merge_into_an_archon(protoss):
    for templar in (protoss.add("HIGHTEMPLAR"), protoss.add("DARKTEMPLAR", at(4))):
        protoss.order(templar, "MORPH_ARCHON")
    protoss.run(11)

    assert [unit.ready for unit in protoss.find("ARCHON", "HIGHTEMPLAR", "DARKTEMPLAR")] == [True]
    assert protoss.us.supply_used == 4


def test_a_reactor_trains_two_at_once(terran):
    barracks = terran.add("BARRACKS")
    terran.order(barracks, "BUILD_REACTOR")
    terran.run(36)
    for _ in range(4):
        terran.order(barracks, "BARRACKSTRAIN_MARINE")

    took = terran.seconds_until(lambda: len(terran.find("MARINE")) == 4)
    assert took == pytest.approx(2 * 400 / 22.4, abs=0.5)


def test_new_units_walk_to_the_rally_point(terran):
    barracks = terran.add("BARRACKS")
    terran.order(barracks, "RALLY_BUILDING", at(12))
    terran.order(barracks, "BARRACKSTRAIN_MARINE")
    terran.run(25)

    assert terran.find("MARINE")[0].pos == at(12)


def test_a_command_center_becomes_an_orbital_with_energy(terran):
    assert (
        terran.refusal(terran.hall, "UPGRADETOORBITAL_ORBITALCOMMAND") == "TechRequirementsNotMet"
    )
    terran.add("BARRACKS")
    terran.order(terran.hall, "UPGRADETOORBITAL_ORBITALCOMMAND")
    assert terran.refusal(terran.hall, "COMMANDCENTERTRAIN_SCV") == "NotWhileOccupied"
    terran.run(25)

    assert (terran.hall.kind.name, round(terran.hall.energy)) == ("ORBITALCOMMAND", 50)
    assert (terran.us.minerals, terran.us.supply_cap) == (9_850, 15)


def test_larvae_come_every_eleven_seconds_up_to_three(zerg):
    for larva in zerg.find("LARVA"):
        zerg.order(larva, "LARVATRAIN_DRONE")

    assert zerg.seconds_until(lambda: len(zerg.find("LARVA")) == 3) == pytest.approx(32.1, abs=0.3)
    zerg.run(30)
    assert (len(zerg.find("LARVA")), len(zerg.find("DRONE")), zerg.us.supply_used) == (3, 3, 3)


def test_an_inject_adds_three_larvae(zerg):
    zerg.order(zerg.add("QUEEN", at(5, 0, HOME)), "EFFECT_INJECTLARVA", zerg.hall)
    zerg.run(32)

    assert len(zerg.find("LARVA")) == 6


def test_one_egg_gives_two_zerglings(zerg):
    zerg.add("SPAWNINGPOOL", at(6, 0, HOME))
    zerg.order(zerg.find("LARVA")[0], "LARVATRAIN_ZERGLING")
    zerg.run(18)

    assert (len(zerg.find("ZERGLING")), zerg.us.minerals, zerg.us.supply_used) == (2, 9_950, 1)


@pytest.mark.parametrize(
    ("kind", "tech", "ability", "result", "supply"),
    [
        ("ZERGLING", "BANELINGNEST", "MORPHZERGLINGTOBANELING_BANELING", "BANELING", 0.5),
        ("ROACH", "ROACHWARREN", "MORPHTORAVAGER_RAVAGER", "RAVAGER", 3),
        ("CORRUPTOR", "GREATERSPIRE", "MORPHTOBROODLORD_BROODLORD", "BROODLORD", 4),
        ("OVERLORD", "LAIR", "MORPH_OVERSEER", "OVERSEER", 0),
    ],
)
def test_a_morph_keeps_its_tag_and_pays_the_difference(zerg, kind, tech, ability, result, supply):
    zerg.add(tech, at(8))
    unit = zerg.add(kind, FIELD)
    zerg.order(unit, ability)
    zerg.run(25)

    assert (unit.kind.name, zerg.us.supply_used) == (result, supply)
    assert zerg.us.gas == 10_000 - unit.kind.gas


def test_an_egg_that_is_killed_gives_back_its_supply_but_not_its_price(zerg):
    larva = zerg.find("LARVA")[0]
    zerg.order(larva, "LARVATRAIN_DRONE")
    zerg.world.dying[larva] = zerg.them
    zerg.run(1)

    assert (zerg.us.supply_used, zerg.us.minerals) == (0, 9_950)


def test_a_second_inject_waits_for_the_first(zerg):
    for dy in (0, 2):
        zerg.order(zerg.add("QUEEN", at(5, dy, HOME)), "EFFECT_INJECTLARVA", zerg.hall)
    zerg.run(32)
    assert len(zerg.find("LARVA")) == 6

    zerg.run(29)
    assert len(zerg.find("LARVA")) == 9
