"""What follows a death, a cancel or a finish, and what a player hears of it."""

import pytest

from sc2sim.players.sight import Sight
from tests.sc2sim.arena import FIELD, HOME, Arena, at


def test_creep_recedes_from_its_rim_once_its_source_is_dead():
    zerg = Arena("Zerg")
    hatchery, world = zerg.add("HATCHERY"), zerg.world
    rim, middle = (world.ground.cell(*at(dx)) for dx in (12, 0))
    world.remove(hatchery)
    assert 2 < zerg.seconds_until(lambda: not world.creep.cells[rim], step=11) < 8
    assert 50 < zerg.seconds_until(lambda: not world.creep.cells[middle], step=11) < 60
    assert world.creep.cells[world.ground.cell(*at(12, 0, HOME))]


@pytest.mark.parametrize("end", ["finished", "killed", "cancelled"])
def test_a_drone_is_not_reported_dead_while_it_may_still_come_back(end):
    zerg = Arena("Zerg")
    drone = zerg.add("DRONE", at(5, 0, HOME))
    zerg.order(drone, "ZERGBUILD_EVOLUTIONCHAMBER", at(7, 0, HOME))
    zerg.us.deaths.clear()
    zerg.run(5)
    (site,) = zerg.find("EVOLUTIONCHAMBER")
    assert (zerg.find("DRONE"), zerg.us.deaths) == ([], [])

    if end == "killed":
        zerg.world.remove(site)
    elif end == "cancelled":
        zerg.order(site, "CANCEL")
    zerg.run(25)
    dead = {"finished": [drone], "killed": [site, drone], "cancelled": [site]}[end]
    assert zerg.us.deaths == [each.tag for each in dead]
    assert zerg.find("DRONE") == [drone] * (end == "cancelled")
    assert zerg.us.supply_used == (end == "cancelled")


def test_an_attack_is_not_shown_once_its_target_is_dead():
    terran = Arena("Terran")
    marine, prey = terran.add("MARINE"), terran.enemy("SCV", at(4))
    terran.order(marine, "ATTACK", prey)
    terran.order(marine, "MOVE", HOME, queue=True)
    terran.world.remove(prey)
    assert [order.target for order in Sight(terran.world, terran.us).orders(marine)] == [HOME]


def test_a_busy_structure_does_not_morph():
    terran = Arena("Terran")
    terran.add("BARRACKS")
    terran.order(terran.hall, "COMMANDCENTERTRAIN_SCV")
    assert terran.refusal(terran.hall, "UPGRADETOORBITAL_ORBITALCOMMAND") == "NotWhileOccupied"


@pytest.mark.parametrize(
    ("kind", "ability", "lost", "alert"),
    [
        ("COMMANDCENTER", "UPGRADETOORBITAL_ORBITALCOMMAND", 37.5, "UpgradeComplete"),
        ("BARRACKS", "BUILD_TECHLAB", 12.5, "AddOnComplete"),
        ("BARRACKS", "BARRACKSTRAIN_MARINE", 0, "TrainUnitComplete"),
    ],
)
def test_what_a_cancel_costs_and_how_a_finish_is_announced(kind, ability, lost, alert):
    terran = Arena("Terran")
    terran.us.cheats |= {"tech_tree", "fast_build"}
    maker = terran.add(kind, FIELD)
    terran.order(maker, ability)
    terran.order(maker, "CANCEL")
    assert terran.us.minerals == 10_000 - lost
    terran.run(1)
    terran.order(maker, ability)
    terran.run(3)
    assert terran.us.alerts == [alert]


def test_a_player_has_one_mothership_at_a_time():
    protoss = Arena("Protoss")
    protoss.us.cheats |= {"tech_tree", "fast_build", "food"}
    other, train = protoss.add("NEXUS"), "NEXUSTRAINMOTHERSHIP_MOTHERSHIP"
    protoss.order(protoss.hall, train)
    assert protoss.refusal(other, train) == "CantQueueThatOrder"
    protoss.run(10)
    assert protoss.refusal(other, train) == "CantQueueThatOrder"
    protoss.world.remove(*protoss.find("MOTHERSHIP"))
    protoss.order(other, train)
