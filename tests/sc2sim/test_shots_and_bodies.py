"""Shots that fly, attacks that take time, the shapes of splash, and bodies in the way."""

from math import cos, sin

import pytest

from protocol.clock import LOOPS_PER_SECOND
from sc2sim.engine.shots import land_shots, launch, strike
from sc2sim.engine.upkeep import run_zones
from tests.sc2sim.arena import GATE, Arena, at, life


def dummies(arena, places):
    """Enemies that stay where they are, and hardly shoot back."""
    units = [arena.enemy("HIGHTEMPLAR", at(*place)) for place in places]
    for unit in units:
        unit.health, unit.shields = 1000, 0
        arena.order(unit, "HOLDPOSITION")
    return units


def loops_to_first_hit(kind, distance, facing=0):
    arena = Arena("Terran")
    target, unit = arena.enemy("SUPPLYDEPOT", at(distance + 0.5, 0.5)), arena.add(kind)
    unit.facing = facing
    arena.order(unit, "ATTACK", target)
    return round(arena.seconds_until(lambda: target.health < 400, step=1) * LOOPS_PER_SECOND)


def test_a_missile_takes_longer_from_further_off_and_a_bullet_does_not():
    assert loops_to_first_hit("STALKER", 7) - loops_to_first_hit("STALKER", 2) == 4
    assert loops_to_first_hit("MARINE", 6) == loops_to_first_hit("MARINE", 2)


def test_a_unit_must_turn_to_its_target_unless_it_has_a_turret():
    assert loops_to_first_hit("MARINE", 4, facing=3.14) == loops_to_first_hit("MARINE", 4) + 3
    assert loops_to_first_hit("IMMORTAL", 4, facing=3.14) == loops_to_first_hit("IMMORTAL", 4)


def test_moving_off_before_the_damage_point_cancels_the_attack(terran):
    target, thor = terran.enemy("SUPPLYDEPOT", at(5)), terran.add("THOR")
    terran.order(thor, "ATTACK", target)
    terran.game.run(10)
    terran.order(thor, "MOVE", at(-5))
    terran.run(2)

    assert target.health == 400


@pytest.mark.parametrize("kind", ["STALKER", "THOR", "ZERGLING"])
def test_repeating_an_attack_order_at_every_step_costs_no_shots(kind):
    def damage(repeats):
        arena = Arena("Terran")
        hall, unit = arena.enemy("COMMANDCENTER", at(5)), arena.add(kind)
        for step in range(50):
            if repeats or not step:
                arena.order(unit, "ATTACK", hall if step % 2 == 0 else hall.pos)
            arena.game.run(2)
        return 1500 - hall.health

    assert damage(repeats=True) == damage(repeats=False) > 0


@pytest.mark.parametrize("step", [1, 11])
@pytest.mark.parametrize(("kind", "wasted"), [("STALKER", True), ("SIEGETANK", False)])
def test_missiles_are_wasted_on_the_dying_and_instant_shots_are_not(kind, wasted, step):
    arena = Arena("Terran")
    weak, other = dummies(arena, [(5, 0), (6.5, 0)])
    weak.health = 1
    for dy in (-1.8, 0, 1.8):
        arena.add(kind, at(0, dy))
    for _ in range(11 // step):
        arena.game.run(step)

    assert not weak.alive
    assert (other.health == 1000) == wasted


@pytest.mark.parametrize(
    ("kind", "caught", "missed"),
    [
        ("HELLION", [(1, 0), (5, 0)], [(3, 1), (-2, 0)]),
        ("LURKERMPBURROWED", [(1, 0.5), (8, 0)], [(3, 1.2)]),
        ("COLOSSUS", [(3, 1.2), (3, -1.2)], [(4, 0), (2, 0), (3, 2)]),
        ("HELLIONTANK", [(2, 0.8)], [(1, 1.5), (-1.5, 0)]),
        ("SIEGETANKSIEGED", [(4.5, 0), (3, 1.5)], [(3, 2)]),
        ("MUTALISK", [(5, 0), (7.5, 0)], [(10, 0)]),
    ],
)
def test_splash_has_its_weapons_shape(terran, kind, caught, missed):
    target, *others = dummies(terran, [(3, 0), *caught, *missed])
    unit = terran.add(kind)
    terran.add("RAVEN", at(5))
    launch(terran.world, unit, unit.stats.ground, target, 0)
    terran.world.begin_slice(22)
    land_shots(terran.world)
    run_zones(terran.world)

    assert [each.health < 1000 for each in others] == [True] * len(caught) + [False] * len(missed)


def test_a_baneling_that_is_shot_still_bursts(terran):
    marine, baneling = terran.add("MARINE"), terran.enemy("BANELING", at(2))
    baneling.health = 1
    terran.game.run(2)

    assert (baneling.alive, marine.health) == (False, 10)


def test_an_immortals_barrier_takes_a_hundred_after_the_first_hit(terran):
    immortal, marauder = terran.enemy("IMMORTAL", at(5)), terran.add("MARAUDER")
    for _ in range(8):
        strike(terran.world, marauder, marauder.stats.ground, immortal)

    assert 300 - life(immortal) == 8 * 20 - 100


def test_zerglings_flow_round_a_target_until_it_is_surrounded(zerg):
    (target,) = dummies(zerg, [(0, 0)])
    lings = [zerg.add("ZERGLING", at(4 + n // 5, n % 5 - 2)) for n in range(20)]
    for ling in lings:
        zerg.order(ling, "ATTACK", target)
    zerg.run(5)

    biting = [ling for ling in lings if ling.fires_at > zerg.world.loop - 11]
    assert 5 <= len(biting) <= 9
    assert any(ling.x < target.x - 0.4 for ling in biting)


@pytest.mark.parametrize(("guards", "passes"), [((-1, 0, 1), False), ((-1, 0), True)])
def test_zealots_that_hold_a_gate_shut_it(protoss, guards, passes):
    for dy in guards:
        protoss.order(protoss.add("ZEALOT", at(0, dy, GATE)), "HOLDPOSITION")
    ling = protoss.enemy("ZERGLING", at(-5, 0, GATE))
    ling.health = 1000
    protoss.order(ling, "MOVE", at(8, 0, GATE))
    protoss.order(ling, "HOLDPOSITION", queue=True)
    protoss.run(6)

    assert (ling.x > GATE.x + 1) == passes


def test_a_column_fans_out_to_shoot_and_does_not_pile_up(zerg):
    dummies(zerg, [(0, 0)])[0].health = 5000
    roaches = [zerg.add("ROACH", at(8 + n)) for n in range(8)]
    for roach in roaches:
        zerg.order(roach, "ATTACK", at(0))
    zerg.run(6)

    assert all(roach.fires_at for roach in roaches)
    assert min(a.gap(b) for a in roaches for b in roaches if a is not b) > -0.25


def test_a_unit_gets_out_of_a_pocket_of_its_friends(terran):
    for n in range(-2, 3):
        terran.add("SIEGETANKSIEGED", at(3 * cos(0.6 * n), 3 * sin(0.6 * n)))
    terran.enemy("OVERLORD", at(0, 9))
    marauder = terran.add("MARAUDER", at(-3))
    terran.order(marauder, "MOVE", at(12))

    assert terran.seconds_until(lambda: marauder.x > at(10).x, step=11) < 15


def test_banelings_in_a_transport_that_is_shot_down_do_not_burst(zerg):
    overlord, baneling = zerg.add("OVERLORDTRANSPORT"), zerg.add("BANELING")
    zerg.order(overlord, "LOAD", baneling)
    zerg.run(1)
    overlord.health = 1
    marine = zerg.enemy("MARINE", at(1))
    zerg.run(1)

    assert (baneling.alive, marine.health) == (False, 45)
