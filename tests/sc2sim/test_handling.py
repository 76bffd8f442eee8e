"""Each habit does what it is for, beside an army that is only attack-moved."""

import pytest
from msgspec.structs import replace

from sc2sim.handling import HABITS, Handler
from tests.sc2sim.arena import FIELD, Arena, at, life


def handled(ours, theirs, seconds, *, upgrades=(), habits=HABITS, prepare=None):
    """Our units in a line, against theirs, which attack-move."""
    arena = Arena("Protoss")
    arena.us.upgrades += upgrades
    arena.us.cheats.add("show_map")
    army = [arena.add(kind, at(0, n % 10)) for n, kind in enumerate(ours)]
    foes = [arena.enemy(kind, at(10 + n // 4, n % 4 * 0.8)) for n, kind in enumerate(theirs)]
    for foe in foes:
        arena.order(foe, "ATTACK", FIELD)
    if prepare:
        prepare(army, foes)
    handler = Handler(arena.world, arena.us, habits)
    for _ in range(round(seconds * 2)):
        handler.fight([u for u in army if u.alive], [u for u in foes if u.alive])
        arena.game.run(11)
    return army, foes, handler


def test_a_kiting_stalker_is_hit_less_by_a_zealot():
    def left(habits):
        (stalker,), _, _ = handled(["STALKER"], ["ZEALOT"], 8, habits=habits)
        return life(stalker)

    assert left(replace(HABITS, kiting=1)) > left(None) + 40


def test_focus_finishes_off_the_wounded_behind_the_whole():
    def wound(army, foes):
        foes[-1].health = 20

    def survives(focus):
        habits = replace(HABITS, focus=focus)
        return handled(["IMMORTAL"], ["ROACH"] * 4, 2.5, habits=habits, prepare=wound)[1][-1].alive

    assert (survives(0), survives(1)) == (True, False)


def test_an_army_spreads_only_against_splash():
    def room(foe):
        return handled(["MARINE"], [foe], 0.5)[0][0].elbow_room

    assert (room("ZERGLING"), room("BANELING")) == (0, HABITS.spreading)


def test_a_templar_storms_a_crowd_if_it_is_handled_with_skill():
    def charge(army, foes):
        army[0].energy, army[0].health = 200, 1000

    def damage(habits):
        _, foes, _ = handled(
            ["HIGHTEMPLAR"],
            ["MARINE"] * 12,
            5,
            upgrades=["PSISTORMTECH"],
            habits=habits,
            prepare=charge,
        )
        return sum(45 - foe.health for foe in foes)

    assert damage(HABITS) > 10 * damage(None)


def test_a_hurt_flyer_is_pulled_back():
    def wound(army, foes):
        army[0].health = 10
        foes[0].orders.clear()

    (mutalisk,), (marine,), _ = handled(["MUTALISK"], ["MARINE"], 3, prepare=wound)

    assert mutalisk.distance(marine) > 12


@pytest.mark.parametrize(("roaches", "bears"), [(2, 5), (10, 9), (30, 14)])
def test_an_army_that_trades_badly_runs_sooner_the_larger_it_is(roaches, bears):
    habits = replace(HABITS, nerve=0.5)
    army, _, handler = handled(["MARINE"] * 20, ["ROACH"] * roaches, 0.5, habits=habits)
    beaten = []
    for marine in army:
        marine.alive = False
        beaten.append(handler.beaten)

    assert beaten.index(True) == bears


def test_a_carrier_fights_through_interceptors_which_die_with_it(protoss):
    carrier, depot = protoss.add("CARRIER"), protoss.enemy("SUPPLYDEPOT", at(8))
    protoss.run(3)
    assert len(protoss.find("INTERCEPTOR")) == 4
    assert depot.health < 400

    protoss.world.remove(depot)
    protoss.run(3)
    assert (protoss.find("INTERCEPTOR"), carrier.docked) == ([], 4)

    protoss.enemy("SUPPLYDEPOT", at(8))
    protoss.run(2)
    protoss.world.remove(carrier)
    protoss.run(1)
    assert not protoss.find("INTERCEPTOR")
