"""Who gets past what: walls of structures, units that hold a gap, and cliffs."""

from math import inf

import pytest

from sc2sim.engine.terrain import CLIFF
from tests.sc2sim.arena import FIELD, GATE, PLATEAU, YARD, at


def narrow_the_gate(arena):
    """To one cell, whose centre is returned."""
    arena.enemy("PYLON", at(-0.5, -0.5, GATE))
    return at(-0.5, 1, GATE)


def hold(arena, place):
    arena.them.cheats.add("god")
    zealot = arena.enemy("ZEALOT", place)
    arena.order(zealot, "HOLDPOSITION")
    return zealot


def run_by(arena, kind="ZERGLING", count=8, order="MOVE", step=11):
    """How many get into the yard, when told to over and over."""
    arena.us.cheats.add("god")
    units = [arena.add(kind, at(-8 - n // 4, n % 4 - 2, GATE)) for n in range(count)]
    for _ in range(8):
        for unit in units:
            arena.order(unit, order, YARD)
        for _ in range(44 // step):
            arena.game.run(step)
    return sum(unit.x > GATE.x + 2 and unit.y < 22 for unit in units)


@pytest.mark.parametrize(
    ("order", "step", "aside"),
    [("MOVE", 2, 0), ("MOVE", 11, 0.45), ("MOVE", 11, -0.45), ("ATTACK", 11, 0)],
)
def test_no_zergling_passes_a_held_zealot(zerg, order, step, aside):
    place = at(0, aside, narrow_the_gate(zerg))
    zealot = hold(zerg, place)

    assert run_by(zerg, count=16, order=order, step=step) == 0
    assert zealot.distance(place) < 0.01


def test_they_all_pass_an_empty_gap(zerg):
    narrow_the_gate(zerg)

    assert run_by(zerg) == 8


def test_they_pass_a_zealot_that_leaves_room_for_them(zerg):
    hold(zerg, at(0, -1, GATE))

    assert run_by(zerg) == 8


def test_a_worker_sent_to_minerals_walks_through_the_zealot_but_not_through_a_structure(zerg):
    gap = narrow_the_gate(zerg)
    hold(zerg, at(0.5, 0, gap))
    zerg.us.cheats.add("god")
    field, drone = zerg.field(), zerg.add("DRONE", at(4, 0, GATE))
    zerg.order(drone, "MOVE", FIELD)
    zerg.run(4)
    assert drone.x > gap.x

    plug = zerg.enemy("SENSORTOWER", at(-0.5, 0, gap))
    zerg.order(drone, "HARVEST_GATHER", field)
    zerg.run(6)
    assert drone.x > gap.x
    assert drone.orders
    assert not zerg.us.failures

    zerg.world.remove(plug)
    zerg.seconds_until(lambda: drone.carried, step=11)


@pytest.mark.parametrize(
    ("kind", "fits"), [("STALKER", True), ("IMMORTAL", True), ("SIEGETANK", False), ("THOR", False)]
)
def test_a_bulky_unit_needs_two_cells_between_structures(terran, kind, fits):
    terran.add("SENSORTOWER", at(0, 1, GATE))
    other = terran.add("SENSORTOWER", at(0, -1, GATE))
    assert run_by(terran, kind, count=4) == 4 * fits

    terran.world.remove(other)
    assert run_by(terran, kind, count=2) == 2


def test_a_depot_cannot_rise_under_an_enemy(terran):
    depot = terran.add("SUPPLYDEPOTLOWERED", at(-0.5, -0.5, GATE))
    drone = terran.enemy("DRONE", at(0.9, 0.9, depot))
    terran.order(depot, "MORPH_SUPPLYDEPOT_RAISE")
    terran.run(3)
    assert depot.kind.name == "SUPPLYDEPOTLOWERED"

    terran.world.remove(drone)
    terran.order(depot, "MORPH_SUPPLYDEPOT_RAISE")
    terran.run(3)
    assert depot.kind.name == "SUPPLYDEPOT"


@pytest.mark.parametrize(
    ("kind", "climbs"), [("REAPER", True), ("COLOSSUS", True), ("MARINE", False)]
)
def test_reapers_and_colossi_cross_a_cliff_both_ways(terran, kind, climbs):
    unit = terran.add(kind, at(15, -5, PLATEAU))
    assert (terran.world.paths.of(unit.kind).length(unit.pos, PLATEAU, 0) < inf) == climbs
    terran.order(unit, "MOVE", PLATEAU)
    terran.run(8)
    assert (unit.pos == PLATEAU) == climbs

    terran.order(unit, "MOVE", FIELD)
    terran.run(20)
    assert unit.pos == FIELD


def test_a_reaper_crosses_no_wall_on_level_ground_and_never_stops_on_a_cliff(terran):
    terran.add("BARRACKS", GATE)
    assert run_by(terran, "REAPER", count=1) == 0

    reaper, ground = terran.add("REAPER", at(15, 0, PLATEAU)), terran.world.ground
    cliff = at(8, 0, PLATEAU)
    terran.order(reaper, "MOVE", cliff)
    terran.run(4)
    assert ground.blocked[ground.cell(*cliff)] == CLIFF
    assert reaper.distance(cliff) < 2.1
    assert not ground.blocked[ground.cell(*reaper.pos)]
