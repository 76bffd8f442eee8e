"""Every field of a directive, from advice through the strategy to the commands."""

from actors.testing import ENEMY_HOME, HOME, MIDFIELD, advice, unit, units
from protocol.advice import Expansion, Role, Stance
from protocol.geometry import Point
from protocol.roles import ROLES
from tests.actors.plugins.player import NATURAL, Player, base, built

TECH = ("GATEWAY", "CYBERNETICSCORE")


def test_attack_sends_an_army_that_would_have_stayed_home():
    army = units(2, "ZEALOT", Point(36, 36))
    own = base() + army
    assert Player().play(own=own).to(army[0]) is None
    order = Player().play(own=own, advice=(advice(stance=Stance.ATTACK),)).to(army[0])
    assert (order.ability, order.target) == ("ATTACK", ENEMY_HOME)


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


def test_hold_and_defend_call_off_an_attack():
    army = units(50, "STALKER", MIDFIELD)
    own = base() + army
    assert Player().play(own=own).to(army[0]).target == ENEMY_HOME
    for stance, ability in ((Stance.HOLD, "ATTACK"), (Stance.DEFEND, "MOVE")):
        order = Player().play(own=own, advice=(advice(stance=stance),)).to(army[0])
        assert order.ability == ability
        assert order.target.distance(own[0].pos) < 12


def test_units_change_what_a_gateway_makes():
    own = base(*TECH) + units(3, "STALKER") + units(1, "ADEPT")
    scene = {"own": own, "minerals": 3000, "gas": 1000}
    assert "ADEPT" not in Player().play(**scene).made
    assert "ADEPT" in Player().play(**scene, advice=(advice(units=("ADEPT",)),)).made


def test_units_bring_the_tech_that_they_need():
    scene = {"own": base(*TECH), "minerals": 3000, "gas": 1000}
    assert "STARGATE" not in built(**scene)
    assert "STARGATE" in built(**scene, advice=(advice(units=("CARRIER",)),))


def test_build_makes_one_more_and_only_one():
    scene = {"own": base(*TECH, "FORGE"), "minerals": 3000}
    assert "FORGE" not in built(**scene)
    assert "FORGE" in built(**scene, advice=(advice(build="FORGE"),))
    player = Player().play(**scene, advice=(advice(build="FORGE"),))
    assert player.plan.urgent == (("FORGE", 2),)
    assert player.play(50, own=base(*TECH, "FORGE", "FORGE")).plan.urgent == ()


def test_upgrade_is_researched():
    scene = {"own": base(*TECH, "TWILIGHTCOUNCIL"), "minerals": 3000, "gas": 1000}
    assert "BLINKTECH" not in Player().play(**scene).made
    assert "BLINKTECH" in Player().play(**scene, advice=(advice(upgrade="BLINKTECH"),)).made


def test_expand_now_takes_a_base_ahead_of_the_build():
    scene = {"own": base(probes=12), "minerals": 450}
    assert "NEXUS" not in built(**scene)
    assert built(**scene, advice=(advice(expand=Expansion.NOW),))["NEXUS"] == NATURAL


def test_expand_hold_keeps_us_from_a_base_that_the_build_wants():
    scene = {"own": base(*TECH, probes=21), "minerals": 1000}
    assert "NEXUS" in built(**scene)
    assert "NEXUS" not in built(**scene, advice=(advice(expand=Expansion.HOLD),))


def test_workers_stop_at_the_advised_number_until_the_advice_expires():
    scene = {"own": base(probes=12), "minerals": 50}
    player = Player()
    assert player.play(**scene, advice=(advice(Role.ECONOMIC, workers=12),)).made == []
    assert player.play(ROLES[Role.ECONOMIC].lifetime_loops, **scene).made == ["PROBE"]


def test_workers_go_on_past_the_strategys_own_limit():
    scene = {"own": [*base(probes=30), unit("PYLON", Point(20, 50))], "minerals": 3000}
    assert "PROBE" not in Player().play(**scene).made
    assert "PROBE" in Player().play(**scene, advice=(advice(workers=60),)).made
