"""A game charges, times and allows what its patch says, and its `data` reply says the same."""

import pytest
from sc2.ids.unit_typeid import UnitTypeId

from protocol.catalogue import patch_of
from protocol.clock import loops
from sc2sim.api.game_data import game_data
from tests.sc2sim.arena import Arena, at


def arena_on(version, race, *structures):
    arena = Arena(race, patch=patch_of(version))
    return arena, [arena.add(kind, at(-4 * n)) for n, kind in enumerate(structures)]


def quoted(version, name):
    number = UnitTypeId[name].value
    return next(unit for unit in game_data((), patch_of(version)).units if unit.unit_id == number)


@pytest.mark.parametrize(
    ("version", "name", "minerals", "supply", "build_loops"),
    [
        ("5.0.2", "VOIDRAY", 200, 4, 832),
        ("5.0.11", "VOIDRAY", 250, 4, 963),
        ("5.0.14", "TEMPEST", 250, 4, 960),
    ],
)
def test_a_unit_costs_and_takes_what_the_data_says(version, name, minerals, supply, build_loops):
    arena, (stargate, *_) = arena_on(version, "Protoss", "STARGATE", "PYLON", "FLEETBEACON")
    bank, data = arena.us.minerals, quoted(version, name)

    arena.order(stargate, data.ability_id)

    assert bank - arena.us.minerals == data.mineral_cost == minerals
    assert arena.us.supply_used == data.food_required == supply
    took = loops(arena.seconds_until(lambda: arena.find(name), step=1))
    assert took == data.build_time == build_loops
    assert arena.us.supply_used == supply


def test_a_cancelled_order_gives_back_what_it_took():
    arena, _ = arena_on("5.0.14", "Zerg", "SPAWNINGPOOL")
    bank = arena.us.minerals

    arena.order(arena.hall, "TRAINQUEEN_QUEEN")
    assert arena.us.minerals == bank - 175
    arena.order(arena.hall, "CANCEL_QUEUE5")

    assert (arena.us.minerals, arena.us.supply_used) == (bank, 0)


@pytest.mark.parametrize(("version", "gas"), [("5.0.12", 100), ("5.0.13", 50)])
def test_a_structure_has_the_price_of_its_patch(version, gas):
    arena, (_, scv) = arena_on(version, "Terran", "FACTORY", "SCV")
    bank = arena.us.gas

    arena.order(scv, "TERRANBUILD_ARMORY", at(-4, 6))

    assert bank - arena.us.gas == quoted(version, "ARMORY").vespene_cost == gas


@pytest.mark.parametrize(
    ("version", "needed"), [("5.0.11", True), ("5.0.12", False), ("5.0.14", True)]
)
def test_a_cyclone_needs_a_tech_lab_where_the_data_says_so(version, needed):
    arena, (factory,) = arena_on(version, "Terran", "FACTORY")

    assert quoted(version, "CYCLONE").require_attached is needed
    if needed:
        assert arena.refusal(factory, "TRAIN_CYCLONE") == "TechRequirementsNotMet"
        arena.order(factory, "BUILD_TECHLAB_FACTORY")
        arena.seconds_until(lambda: not factory.orders)
    arena.order(factory, "TRAIN_CYCLONE")
    assert factory.orders[0].begun


def test_an_upgrade_is_researched_only_in_a_patch_that_has_it():
    old, (old_beacon, _) = arena_on("4.10.2", "Protoss", "FLEETBEACON", "PYLON")
    new, (new_beacon, _) = arena_on("4.11.0", "Protoss", "FLEETBEACON", "PYLON")
    flux_vanes = patch_of("4.11.0").upgrades["VOIDRAYSPEEDUPGRADE"].ability

    assert old.refusal(old_beacon, flux_vanes) == "NotSupported"
    new.order(new_beacon, flux_vanes)
    assert new.us.researching == {"VOIDRAYSPEEDUPGRADE"}


def test_where_warp_gates_have_a_price_a_gateway_stays_and_works_faster():
    arena, (gateway, _) = arena_on("5.0.16", "Protoss", "GATEWAY", "PYLON")
    arena.us.learn("WARPGATERESEARCH")
    arena.run(10)

    arena.order(gateway, "GATEWAYTRAIN_ZEALOT")

    assert arena.seconds_until(lambda: arena.find("ZEALOT")) == pytest.approx(16.3, abs=0.2)
