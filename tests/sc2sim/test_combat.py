from math import pi

import pytest

from protocol.catalogue import UNITS
from sc2sim.engine.shots import strike
from sc2sim.engine.step import settle
from tests.sc2sim.arena import AWAY, FIELD, PLATEAU, Arena, at, life


def one_attack(arena, kind, target):
    attacker, before = arena.add(kind, at(-3)), life(target)
    strike(arena.world, attacker, attacker.weapon_stats_against(target), target)
    settle(arena.world)
    return before - life(target)


@pytest.mark.parametrize(
    ("attacker", "target", "damage"),
    [
        ("MARINE", "ROACH", 5),
        ("MARAUDER", "ROACH", 19),
        ("ZEALOT", "ROACH", 14),
        ("MARINE", "STALKER", 6),  # Shields have no armour.
        ("PROBE", "EGG", 0.5),
        ("VIKINGFIGHTER", "COLOSSUS", 28),
        ("BANELING", "BARRACKS", 79),
    ],
)
def test_damage_counts_armour_bonuses_and_shields(terran, attacker, target, damage):
    assert one_attack(terran, attacker, terran.enemy(target)) == damage


def test_what_is_left_after_the_shields_meets_the_armour(terran):
    stalker = terran.enemy("STALKER")
    stalker.shields = 5

    assert one_attack(terran, "MARAUDER", stalker) == 19
    assert stalker.shields == 0


@pytest.mark.parametrize("step", [1, 4, 11])
def test_the_rate_of_fire_does_not_depend_on_the_step(step):
    arena = Arena("Terran")
    hall = arena.enemy("COMMANDCENTER", at(6))
    arena.order(arena.add("MARINE"), "ATTACK", hall)
    for _ in range(440 // step):
        arena.game.run(step)

    assert (1500 - hall.health) / 5 == 32


def test_neither_side_gains_by_going_first(terran):
    ours, theirs = terran.add("MARINE"), terran.enemy("MARINE", at(4))
    theirs.facing = pi
    terran.run(10)

    assert not ours.alive
    assert not theirs.alive


def test_an_attack_move_prefers_what_can_shoot_back(terran):
    depot, marine = terran.enemy("SUPPLYDEPOT", at(3)), terran.enemy("MARINE", at(0, 5))
    terran.order(terran.add("MARAUDER"), "ATTACK", at(20))
    terran.seconds_until(lambda: not marine.alive)

    assert depot.health == 400


def test_a_move_ignores_enemies_and_a_hold_does_not_chase(terran):
    overlord = terran.enemy("OVERLORD", at(7))
    mover, holder = terran.add("MARINE", at(7, -5)), terran.add("MARINE")
    terran.order(mover, "MOVE", at(7, 25))
    terran.order(holder, "HOLDPOSITION")
    terran.run(5)

    assert (overlord.health, holder.pos) == (200, FIELD)


def test_a_ground_weapon_cannot_be_aimed_at_the_air(protoss):
    overlord = protoss.enemy("OVERLORD", at(2))

    assert protoss.refusal(protoss.add("ZEALOT"), "ATTACK", overlord) == "MustTargetGroundUnits"


def test_a_cannon_fires_only_with_power(protoss):
    protoss.add("PHOTONCANNON")
    overlord = protoss.enemy("OVERLORD", at(6))
    protoss.run(3)
    assert overlord.health == 200

    protoss.add("PYLON", at(-3))
    protoss.run(3)
    assert overlord.health < 150


def test_a_sieged_tank_outranges_splashes_and_has_a_blind_spot(terran):
    tank = terran.add("SIEGETANK")
    terran.order(tank, "SIEGEMODE_SIEGEMODE")
    terran.run(4)
    assert terran.refusal(tank, "MOVE", at(5)) == "NotSupported"
    terran.add("RAVEN", at(8))
    near, far = (
        terran.enemy("SCV", at(0, 2)),
        [terran.enemy("SCV", at(13, n)) for n in (0, 1)],
    )
    terran.game.run(11)

    assert near.health == 45
    assert sorted(scv.health for scv in far) == [5, 25]


def test_a_baneling_dies_with_the_marines_round_it(zerg):
    baneling = zerg.add("BANELING")
    marines = [zerg.enemy("MARINE", at(0.9, dy)) for dy in (-0.8, 0, 0.8)]
    zerg.game.run(2)

    assert not baneling.alive
    assert [marine.health for marine in marines] == [10, 10, 10]


def test_a_bunker_shelters_its_crew_while_they_fire(terran):
    bunker, marine = terran.add("BUNKER"), terran.add("MARINE", at(-3))
    terran.order(bunker, "LOAD", marine)
    terran.run(1)
    zealot = terran.enemy("ZEALOT", at(4))
    terran.run(5)

    assert marine.health == 45
    assert bunker.health < 400
    assert life(zealot) < 120


def test_stim_trades_health_for_rate_of_fire(terran):
    terran.us.learn("STIMPACK")
    marine, hall = terran.add("MARINE"), terran.enemy("COMMANDCENTER", at(6))
    terran.order(marine, "ATTACK", hall)
    terran.order(marine, "EFFECT_STIM")
    terran.game.run(220)

    assert (marine.health, (1500 - hall.health) / 5) == (35, 24)


def test_medivacs_heal_and_batteries_recharge_for_energy(terran):
    medivac, marine = terran.add("MEDIVAC"), terran.add("MARINE", at(2))
    terran.add("PYLON", at(0, 20))
    battery, zealot = terran.add("SHIELDBATTERY", at(3, 20)), terran.add("ZEALOT", at(6, 20))
    marine.health, zealot.shields, zealot.hurt_at = 5, 0, 0
    terran.run(3.3)

    assert (marine.health, zealot.shields) == (45, 50)
    assert medivac.energy == pytest.approx(50 - 10 + 2.6, abs=0.1)
    assert battery.energy == pytest.approx(78 - 50 / 3 + 2.6, abs=0.1)


def test_shields_come_back_after_a_pause(protoss):
    zealot = protoss.enemy("ZEALOT", at(30))
    one_attack(protoss, "DARKTEMPLAR", zealot)
    protoss.run(7)
    assert zealot.shields == 5

    protoss.run(10)
    assert zealot.shields == pytest.approx(33, abs=1.5)


def test_a_storm_does_eighty_to_whoever_stays_in_it(protoss):
    protoss.us.learn("PSISTORMTECH")
    templar, overlord = protoss.add("HIGHTEMPLAR"), protoss.enemy("OVERLORD", at(8))
    templar.energy = 75
    protoss.order(templar, "PSISTORM_PSISTORM", overlord.pos)
    protoss.run(4)

    assert overlord.health == pytest.approx(120, abs=2)


def test_a_cyclone_keeps_firing_at_its_lock_as_it_backs_away(terran):
    cyclone, hall = terran.add("CYCLONE"), terran.enemy("COMMANDCENTER", at(8))
    terran.order(cyclone, "LOCKON_LOCKON", hall)
    terran.order(cyclone, "MOVE", at(-2), queue=True)
    terran.run(14.5)

    assert hall.health == 1100


def test_fog_hides_units_and_keeps_structures_as_last_seen(terran):
    scout = terran.add("SCV")
    barracks, marine = terran.enemy("BARRACKS", at(6)), terran.enemy("MARINE", at(0, 20))
    assert terran.us.in_sight == [barracks]
    assert terran.refusal(scout, "ATTACK", marine) == "MustTargetVisibleUnit"

    terran.order(scout, "MOVE", at(-20))
    terran.run(6)
    terran.world.remove(barracks)
    terran.run(1)
    assert list(terran.us.remembered) == [barracks.tag]
    assert barracks.tag not in terran.us.deaths

    terran.order(scout, "MOVE", FIELD)
    terran.run(6)
    assert not terran.us.remembered


def test_high_ground_is_seen_only_from_above(terran):
    terran.add("MARINE", at(11, 0, PLATEAU))
    above = terran.enemy("SCV", at(6, 0, PLATEAU))
    assert not above.exposed
    assert terran.them.in_sight

    terran.add("MEDIVAC", at(11, 0, PLATEAU))
    assert above.exposed


def test_a_dark_templar_shimmers_and_is_safe_until_it_is_scanned(terran):
    orbital, marine = terran.add("ORBITALCOMMAND", at(-20)), terran.add("MARINE")
    templar = terran.enemy("DARKTEMPLAR", at(4))
    terran.order(templar, "HOLDPOSITION")
    terran.run(2)
    assert (terran.us.in_sight, life(templar)) == ([templar], 120)

    terran.order(orbital, "SCANNERSWEEP_SCAN", marine.pos)
    terran.run(2)
    assert life(templar) < 120


def test_a_burrowed_roach_is_unseen_without_a_detector(terran):
    terran.them.learn("BURROW")
    terran.add("MEDIVAC")
    roach = terran.enemy("ROACH", at(4))
    terran.order(roach, "BURROWDOWN")
    terran.run(1)
    assert terran.us.in_sight == []

    terran.add("RAVEN")
    assert roach.exposed


def test_a_burrowed_drone_can_be_attacked_with_its_load(terran):
    terran.them.learn("BURROW")
    terran.add("RAVEN")
    drone = terran.enemy("DRONE", at(3))
    drone.carried = 5
    terran.order(drone, "BURROWDOWN")
    terran.run(1)

    terran.order(terran.add("MARINE"), "ATTACK", drone)
    terran.run(8)

    assert not drone.alive


def test_cloak_runs_out_with_the_energy(terran):
    terran.us.learn("BANSHEECLOAK")
    banshee = terran.add("BANSHEE")
    terran.order(banshee, "BEHAVIOR_CLOAKON")

    assert terran.seconds_until(lambda: not banshee.cloaked) == pytest.approx(25 / 1.3, abs=0.5)


def test_the_game_ends_with_a_sides_last_structure(protoss):
    for number in range(8):
        protoss.order(protoss.add("IMMORTAL", at(number)), "ATTACK", AWAY)
    protoss.run(60)

    assert protoss.game.losers == [protoss.them]
    assert protoss.us.score.totals["killed_value_structures"] == UNITS["COMMANDCENTER"].value


def test_a_structure_that_flies_keeps_its_owner_in_the_game(terran):
    terran.order(terran.hall, "LIFT")
    terran.run(3)

    assert terran.hall.kind.flying
    assert not terran.game.over
