from math import inf

import pytest

from tests.sc2sim.arena import FIELD, GATE, HOME, PLATEAU, YARD, at


def walk(arena, unit, goal, limit=60):
    """The seconds that it takes, during which it never stands in a blocked cell."""
    ground = arena.world.ground

    def arrived():
        assert not ground.blocked[ground.cell(unit.x, unit.y)]
        return not unit.orders

    arena.order(unit, "MOVE", goal)
    return arena.seconds_until(arrived, limit)


def test_a_marine_walks_at_the_games_speed(terran):
    assert walk(terran, terran.add("MARINE"), at(0, 31.5)) == pytest.approx(10, abs=0.1)


def test_queued_orders_follow_one_another_with_no_time_lost(terran):
    marine = terran.add("MARINE")
    for step in range(1, 11):
        terran.order(marine, "MOVE", at(0, 3.15 * step), queue=True)

    assert terran.seconds_until(lambda: not marine.orders, step=11) == pytest.approx(10, abs=0.5)


def test_the_way_leads_round_cliffs_and_structures(terran):
    for dy in (-3, 0, 3):
        terran.add("BARRACKS", at(-6, dy, GATE))
    marine = terran.add("MARINE", at(0, 20, YARD))
    took = walk(terran, marine, YARD)

    assert marine.pos == YARD
    assert took * 3.15 == pytest.approx(
        terran.world.paths.length(at(0, 20, YARD), YARD, 0), rel=0.1
    )


def test_a_structure_built_across_the_way_is_walked_round(terran):
    marine = terran.add("MARINE")
    terran.order(marine, "MOVE", at(0, 20))
    terran.run(1)
    terran.add("COMMANDCENTER", at(0, 10))

    assert walk(terran, marine, at(0, 20)) > 5.5
    assert marine.pos == at(0, 20)


def test_a_walker_gets_as_near_to_a_plateau_as_it_can_and_a_flyer_gets_there(terran):
    marine, viking = terran.add("MARINE"), terran.add("VIKINGFIGHTER")
    terran.order(viking, "MOVE", PLATEAU)
    walk(terran, marine, PLATEAU)

    assert 9 < marine.distance(PLATEAU) < 12
    assert viking.pos == pytest.approx(PLATEAU)
    assert terran.world.paths.length(FIELD, PLATEAU, 0) == inf


def test_a_wall_holds_until_its_depot_is_lowered(terran):
    depot = terran.add("SUPPLYDEPOT", at(-0.5, -0.5, GATE))
    terran.add("SENSORTOWER", at(-1, 1, GATE))
    marine = terran.add("MARINE")
    walk(terran, marine, YARD)
    assert marine.distance(GATE) < 4
    assert terran.world.paths.length(FIELD, YARD, 0) == inf

    terran.order(depot, "MORPH_SUPPLYDEPOT_LOWER")
    terran.run(3)
    walk(terran, marine, YARD)
    assert marine.pos == YARD


def test_zerglings_bite_through_a_wall_to_what_is_behind(zerg):
    wall, scv = zerg.enemy("BARRACKS", GATE), zerg.enemy("SCV", at(3, 0, GATE))
    zerg.add("OVERLORD", GATE)
    for number in range(10):
        zerg.order(zerg.add("ZERGLING", at(-12, number - 5, GATE)), "ATTACK", YARD)
    zerg.run(6)
    assert wall.health < 1000
    assert scv.health == 45

    zerg.seconds_until(lambda: not scv.alive, step=11)
    assert not wall.alive


def test_a_crowd_spreads_out(terran):
    marines = [terran.add("MARINE") for _ in range(20)]
    terran.run(5)

    assert min(a.distance(b) for a in marines for b in marines if a is not b) > 0.6


def test_a_queen_is_quicker_on_creep(zerg):
    on, off = zerg.add("QUEEN", at(4, 0, HOME)), zerg.add("QUEEN")

    assert walk(zerg, off, at(6)) / walk(zerg, on, at(10, 0, HOME)) == pytest.approx(2.67, abs=0.1)


def test_a_patrol_goes_back_and_forth(terran):
    marine = terran.add("MARINE")
    terran.order(marine, "PATROL", at(6))

    terran.seconds_until(lambda: marine.pos == at(6))
    assert terran.seconds_until(lambda: marine.pos == FIELD) == pytest.approx(1.9, abs=0.2)


def test_blink_needs_its_research_and_a_rest(protoss):
    stalker = protoss.add("STALKER")
    assert protoss.refusal(stalker, "EFFECT_BLINK", at(20)) == "TechRequirementsNotMet"

    protoss.us.learn("BLINKTECH")
    protoss.order(stalker, "EFFECT_BLINK", at(20))
    protoss.game.run(1)
    assert stalker.pos == at(8)
    assert protoss.refusal(stalker, "EFFECT_BLINK", at(20)) == "Cooldown"


def test_a_medivac_carries_marines_up_a_cliff_and_they_die_with_it(terran):
    medivac, marines = terran.add("MEDIVAC"), [terran.add("MARINE", at(n + 2)) for n in range(2)]
    for marine in marines:
        terran.order(marine, "SMART", medivac)
    terran.run(2)
    terran.order(medivac, "UNLOADALLAT", PLATEAU)
    terran.seconds_until(lambda: len(medivac.passengers) == 1)
    terran.world.dying[medivac] = terran.them
    terran.game.run(1)

    assert [marine.alive for marine in marines] == [True, False]
    assert marines[0].distance(PLATEAU) < 1


def test_a_force_field_shuts_a_gate_for_eleven_seconds(protoss):
    protoss.order(protoss.add("SENTRY", at(-6, 0, GATE)), "FORCEFIELD_FORCEFIELD", GATE)
    protoss.run(1)
    marine = protoss.enemy("MARINE", at(4, 0, GATE))
    protoss.order(marine, "MOVE", at(-20, 0, GATE))

    assert protoss.seconds_until(lambda: marine.x < GATE.x, step=11) == pytest.approx(11, abs=1)
