from msgspec.structs import replace

from actors.testing import HOME, unit, units
from protocol.clock import loops
from protocol.geometry import Point
from protocol.plan import Goal, Plan
from protocol.snapshot import Order
from tests.actors.plugins.player import (
    FIELDS,
    GEYSERS,
    NATURAL,
    RESOURCES,
    Player,
    arrive,
    base,
    built,
    miners,
)

ZEALOTS = Plan(mix={"ZEALOT": 1})


def test_idle_probes_spread_over_the_mineral_fields():
    player = Player().play(own=base(probes=0) + units(16, "PROBE"), plan=Plan())
    targets = [each.target for each in player.using("HARVEST_GATHER")]
    assert sorted(targets) == sorted(2 * [field.tag for field in FIELDS])


def test_a_geyser_gets_three_probes_and_no_more_while_one_is_inside():
    well = unit("ASSIMILATOR", GEYSERS[0].pos)
    own, player = [*base(), well], Player()
    sent = {each.unit for each in player.play(own=own, plan=Plan()).commands}
    assert [each.target for each in player.commands] == [well.tag] * 3
    inside, gassing = min(sent), (Order("HARVEST_GATHER", well.tag),)
    own = [replace(u, orders=gassing) if u.tag in sent else u for u in own if u.tag != inside]
    assert player.play(30, own=own, workers=16, plan=Plan()).commands == ()


def test_spare_probes_move_to_a_new_base():
    own = [*base(probes=18), unit("NEXUS", NATURAL)]
    targets = [each.target for each in Player().play(own=own, plan=Plan()).commands]
    assert len(targets) == 2
    assert set(targets) <= {field.tag for field in RESOURCES[10:18]}


def test_a_pylon_is_built_before_supply_runs_out():
    assert built([unit("NEXUS"), *miners(12)], minerals=100, plan=Plan()) == {}
    assert list(built([unit("NEXUS"), *miners(14)], minerals=100, plan=Plan())) == ["PYLON"]


def test_money_is_spent_once_even_while_an_order_has_not_shown():
    scene = {"own": base("GATEWAY", "GATEWAY"), "minerals": 150, "plan": ZEALOTS}
    player = Player()
    assert player.play(0, **scene).made == ["ZEALOT"]
    assert player.play(2, **scene).made == []


def test_the_army_waits_for_a_goal_unless_it_comes_first():
    plan = replace(ZEALOTS, goals=(Goal("NEXUS", 2),))
    scene = {"own": base("GATEWAY"), "minerals": 150}
    assert Player().play(**scene, plan=plan).made == []
    assert Player().play(**scene, plan=replace(plan, army_first=True)).made == ["ZEALOT"]


def test_a_structure_stands_in_power():
    own = base()
    site = built(own, minerals=150, plan=Plan(goals=(Goal("GATEWAY"),)))["GATEWAY"]
    assert min(site.distance(each.pos) for each in own if each.kind == "PYLON") <= 6.5


def test_a_site_that_refuses_a_structure_is_given_up():
    own, player, sites = base(), Player(), []
    for loop in range(0, 200, 20):
        player.play(loop, own=own, minerals=150, plan=Plan(goals=(Goal("GATEWAY"),)))
        sites += [each.target for each in player.using("PROTOSSBUILD_GATEWAY")]
        own = arrive(own, player.commands)
    assert sites.count(sites[0]) == 2
    assert len(set(sites)) > 1


def test_a_geyser_is_ordered_by_the_tag_that_it_has_on_arrival():
    own, plan = base(), Plan(goals=(Goal("ASSIMILATOR"),))
    player = Player().play(own=own, minerals=75, plan=plan)
    retagged = [replace(each, tag=each.tag + 50) for each in RESOURCES]
    own = arrive(own, player.commands)
    player.play(50, own=own, minerals=75, resources=retagged, plan=plan)
    assert player.using("PROTOSSBUILD_ASSIMILATOR")[0].target == GEYSERS[0].tag + 50


def test_a_warp_gate_waits_for_its_cooldown():
    own, player = base("WARPGATE"), Player()
    (warp,) = player.play(own=own, minerals=100, plan=ZEALOTS).using("WARPGATETRAIN_ZEALOT")
    scene = {"own": [*own, unit("ZEALOT", warp.target)], "minerals": 100, "plan": ZEALOTS}
    assert player.play(loops(19), **scene).made == []
    assert player.play(loops(21), **scene).made == ["ZEALOT"]


def test_a_warp_in_that_does_not_take_is_tried_elsewhere():
    scene, player = {"own": base("WARPGATE"), "minerals": 100, "plan": ZEALOTS}, Player()
    (first,) = player.play(0, **scene).using("WARPGATETRAIN_ZEALOT")
    (second,) = player.play(30, **scene).using("WARPGATETRAIN_ZEALOT")
    assert first.target != second.target


def test_chrono_boost_goes_to_a_busy_structure_that_has_none():
    work = (Order("ROBOTICSFACILITYTRAIN_IMMORTAL"),)
    boosted = unit("ROBOTICSFACILITY", orders=work, buffs=("CHRONOBOOSTENERGYCOST",))
    plain = unit("ROBOTICSFACILITY", orders=work)
    own = [unit("NEXUS", HOME, energy=50), unit("PYLON", Point(38, 38)), boosted, plain]
    (boost,) = Player().play(own=own, plan=Plan()).commands
    assert (boost.ability, boost.target) == ("EFFECT_CHRONOBOOSTENERGYCOST", plain.tag)
