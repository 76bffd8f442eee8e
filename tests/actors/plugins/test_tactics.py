from actors.testing import ENEMY_HOME, HOME, MIDFIELD, unit, units
from protocol.advice import Stance
from protocol.clock import loops
from protocol.geometry import Point
from protocol.plan import Plan
from protocol.snapshot import Order
from tests.actors.plugins.player import Player, base

ATTACK = Plan(stance=Stance.ATTACK)


def near(place, dx, dy=0):
    return Point(place.x + dx, place.y + dy)


def attack(army, **fields):
    return Player().play(own=base() + army, plan=ATTACK, **fields)


def test_a_probe_scouts_and_economics_leaves_it_alone():
    player = Player().play(loops(45), own=base(), plan=Plan())
    (order,) = player.commands
    assert player.claimed == (order.unit,)
    assert order.target.distance(ENEMY_HOME) < 35


def test_an_order_is_repeated_neither_while_it_is_on_its_way_nor_once_it_shows():
    zealot = unit("ZEALOT", MIDFIELD)
    player = attack([zealot])
    assert player.to(zealot).target == ENEMY_HOME
    assert player.play(4, own=[zealot], plan=ATTACK).to(zealot) is None
    obeying = unit("ZEALOT", MIDFIELD, tag=zealot.tag, orders=(Order("ATTACK", ENEMY_HOME),))
    assert player.play(50, own=[obeying], plan=ATTACK).to(zealot) is None
    assert player.play(99, own=[zealot], plan=ATTACK).to(zealot).target == ENEMY_HOME


def test_fire_is_focused_on_the_weakest_without_overkill():
    weak, strong = unit("ROACH", near(MIDFIELD, 6), health=30), unit("ROACH", near(MIDFIELD, 5))
    army = units(4, "STALKER", MIDFIELD)
    player = attack(army, enemy=[strong, weak])
    assert [player.to(each).target for each in army] == [weak.tag] * 2 + [strong.tag] * 2


def test_a_stalker_steps_back_from_a_zealot_only_while_it_reloads():
    zealot = unit("ZEALOT", near(MIDFIELD, 2))
    loaded, reloading = unit("STALKER", MIDFIELD), unit("STALKER", MIDFIELD, cooldown=25)
    player = attack([loaded, reloading], enemy=[zealot])
    assert player.to(loaded).target == zealot.tag
    assert player.to(reloading).ability == "MOVE"
    assert player.to(reloading).target.x < MIDFIELD.x


def test_a_stalker_without_shields_blinks_once_blink_is_researched():
    army = [unit("STALKER", MIDFIELD, shields=0), *units(3, "STALKER", MIDFIELD)]
    enemy = [unit("MARAUDER", near(MIDFIELD, 5))]
    assert attack(army, enemy=enemy).using("EFFECT_BLINK_STALKER") == []
    (blink,) = attack(army, enemy=enemy, upgrades=["BLINKTECH"]).using("EFFECT_BLINK_STALKER")
    assert blink.unit == army[0].tag


def test_the_army_walks_away_from_a_lost_fight():
    army = units(4, "STALKER", MIDFIELD)
    order = attack(army, enemy=units(30, "MARAUDER", near(MIDFIELD, 6))).to(army[0])
    assert order.ability == "MOVE"
    assert order.target.distance(HOME) < 12


def test_units_that_run_ahead_or_lag_behind_join_the_rest():
    ahead, behind = unit("STALKER", near(MIDFIELD, 8, 8)), unit("ZEALOT", HOME)
    body = units(5, "IMMORTAL", MIDFIELD)
    player = attack([ahead, behind, *body])
    assert player.to(ahead).target == player.to(behind).target == MIDFIELD
    assert player.to(body[0]).target == ENEMY_HOME


def test_the_army_meets_a_raid():
    army, raid = units(4, "ZEALOT", near(HOME, 6, 6)), units(2, "ZERGLING", near(HOME, -9))
    player = Player().play(own=base() + army, enemy=raid, plan=Plan())
    assert {player.to(each).target for each in army} == {raid[0].pos}


def test_probes_outnumber_a_worker_rush_and_go_back_to_work_after_it():
    own, player = base(), Player()
    player.play(own=own, enemy=units(6, "DRONE", near(HOME, -4)), plan=Plan())
    assert 6 < len(player.claimed) < 16
    assert {each.unit for each in player.using("ATTACK")} == set(player.claimed)
    assert player.play(50, own=own, plan=Plan()).claimed == ()


def test_probes_ignore_a_lone_scout():
    assert Player().play(own=base(), enemy=[unit("DRONE", HOME)], plan=Plan()).claimed == ()


def test_an_observer_goes_to_a_hidden_attacker():
    observer, templar = unit("OBSERVER", MIDFIELD), unit("DARKTEMPLAR", HOME, hidden=True)
    player = Player().play(own=[*base(), observer], enemy=[templar], plan=Plan())
    assert player.to(observer).target == HOME


def test_the_hunt_looks_in_every_corner_of_the_map():
    player, army, looked = Player(), units(12, "STALKER", ENEMY_HOME), []
    for turn in range(60):
        player.play(100 * turn, own=army, plan=ATTACK)
        army = [unit("STALKER", player.to(each).target, tag=each.tag) for each in army]
        looked += [each.pos for each in army]
    everywhere = [Point(x, y) for x in range(0, 176, 25) for y in range(0, 176, 25)]
    assert all(min(map(place.distance, looked)) < 9 for place in everywhere)


def test_a_flying_structure_is_left_to_those_that_can_hit_it():
    stalker, zealot = unit("STALKER", ENEMY_HOME), unit("ZEALOT", ENEMY_HOME)
    barracks = unit("BARRACKSFLYING", Point(170, 100))
    player = attack([stalker, zealot], enemy=[barracks])
    assert player.to(stalker).target == barracks.pos != player.to(zealot).target


def test_high_templar_merge_in_pairs():
    assert len(attack(units(3, "HIGHTEMPLAR")).using("MORPH_ARCHON")) == 2


def test_a_storm_goes_on_their_clump_once_and_never_on_our_own():
    def storms(own):
        templar = units(2, "HIGHTEMPLAR", MIDFIELD, energy=100)
        enemy = [*units(8, "MARINE", near(MIDFIELD, 8)), unit("MARINE", near(MIDFIELD, 0, 6))]
        player = attack(templar + own, enemy=enemy, upgrades=["PSISTORMTECH"])
        return [order.target for order in player.using("PSISTORM_PSISTORM")]

    assert storms([]) == [near(MIDFIELD, 8)]
    assert storms(units(4, "ZEALOT", near(MIDFIELD, 7.5))) == []


def test_templar_merge_when_they_have_no_storm_to_cast():
    def merging(energy, *upgrades):
        templar = units(2, "HIGHTEMPLAR", MIDFIELD, energy=energy)
        return len(attack(templar, upgrades=upgrades).using("MORPH_ARCHON"))

    assert [merging(100), merging(100, "PSISTORMTECH"), merging(10, "PSISTORMTECH")] == [2, 0, 2]


def test_void_rays_align_only_against_armour():
    def aligns(kind):
        player = attack([unit("VOIDRAY", MIDFIELD)], enemy=[unit(kind, near(MIDFIELD, 5))])
        return bool(player.using("EFFECT_VOIDRAYPRISMATICALIGNMENT"))

    assert aligns("ROACH")
    assert not aligns("HYDRALISK")


def test_a_losing_army_walks_away_from_roaches_but_stands_against_zerglings():
    def orders(enemy):
        return {
            order.ability for order in attack(units(3, "ZEALOT", MIDFIELD), enemy=enemy).commands
        }

    assert "ATTACK" not in orders(units(12, "ROACH", near(MIDFIELD, 4)))
    assert "MOVE" not in orders(units(40, "ZERGLING", near(MIDFIELD, 4)))
