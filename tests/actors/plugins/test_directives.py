"""The finer points of advice, from the strategy to the commands."""

from actors.testing import ENEMY_HOME, HOME, MIDFIELD, advice, units
from protocol.advice import Role, Stance
from protocol.geometry import Point
from protocol.roles import ROLES
from tests.actors.plugins.player import NATURAL, Player, base, built

TECH = ("GATEWAY", "CYBERNETICSCORE")


def test_attack_is_obeyed_even_when_outnumbered():
    army = units(2, "ZEALOT", MIDFIELD)
    scene = {"own": base() + army, "enemy": units(20, "ROACH", Point(85, 85))}
    assert Player().play(**scene).to(army[0]).ability == "MOVE"
    order = Player().play(**scene, advice=(advice(stance=Stance.ATTACK),)).to(army[0])
    assert (order.ability, order.target) == ("ATTACK", Point(85, 85))


def test_attack_first_deals_with_an_army_in_our_main():
    army, roaches = units(8, "STALKER", NATURAL), units(6, "ROACH", HOME)
    player = Player().play(own=base() + army, enemy=roaches, advice=(advice(stance=Stance.ATTACK),))
    assert {player.to(each).target for each in army} == {HOME}
    player.play(50, own=base() + army, dead=[each.tag for each in roaches])
    assert {player.to(each).target for each in army} == {ENEMY_HOME}


def test_attack_leaves_a_few_units_to_a_small_raid():
    army, raid = units(12, "STALKER", NATURAL), units(1, "ROACH", HOME)
    player = Player().play(own=base() + army, enemy=raid, advice=(advice(stance=Stance.ATTACK),))
    targets = [player.to(each).target for each in army]
    assert (targets.count(HOME), targets.count(ENEMY_HOME)) == (2, 10)


def test_attack_goes_on_when_the_army_is_too_far_away_to_save_the_base():
    army, roaches = units(8, "STALKER", Point(115, 115)), units(6, "ROACH", HOME)
    player = Player().play(own=base() + army, enemy=roaches, advice=(advice(stance=Stance.ATTACK),))
    assert {player.to(each).target for each in army} == {ENEMY_HOME}


def test_build_makes_one_more_and_only_one():
    scene = {"own": base(*TECH, "FORGE"), "minerals": 3000}
    assert "FORGE" not in built(**scene)
    assert "FORGE" in built(**scene, advice=(advice(build="FORGE"),))
    player = Player().play(**scene, advice=(advice(build="FORGE"),))
    assert player.plan.urgent == (("FORGE", 2),)
    assert player.play(50, own=base(*TECH, "FORGE", "FORGE")).plan.urgent == ()


def test_workers_stop_at_the_advised_number_until_the_advice_expires():
    scene = {"own": base(probes=12), "minerals": 50}
    player = Player()
    assert player.play(**scene, advice=(advice(Role.ECONOMIC, workers=12),)).made == []
    assert player.play(ROLES[Role.ECONOMIC].lifetime_loops, **scene).made == ["PROBE"]
