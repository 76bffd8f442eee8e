"""Slow-moving jobs are not redone on every turn, but news never waits for them."""

from msgspec.structs import replace

from actors.plugins.economics.mining import REVIEW_EVERY
from actors.plugins.strategy.plugin import PLAN_LASTS
from actors.plugins.tactics.battlefield import LEADS_FOR, Leader
from actors.testing import ENEMY_HOME, MIDFIELD, unit, units
from protocol.clock import TICK_LOOPS
from protocol.plan import Goal, Plan
from tests.actors.plugins.player import GEYSERS, Player, base


def test_a_new_threat_changes_the_plan_on_the_next_tick():
    own = base()
    player = Player().play(0, own=own)
    player.play(TICK_LOOPS, own=own, enemy=[unit("DARKSHRINE", ENEMY_HOME)])
    assert Goal("OBSERVER", 2) in player.plan.urgent


def test_a_plan_is_made_again_in_time_without_any_news():
    own = base("GATEWAY")
    player = Player().play(0, own=own)
    assert "GATEWAY" not in dict(player.plan.goals)
    assert "GATEWAY" in dict(player.play(PLAN_LASTS, own=own, minerals=900).plan.goals)


def test_an_idle_probe_is_sent_to_work_on_the_next_tick():
    *others, probe = base(probes=12)
    player = Player().play(0, own=[*others, probe], plan=Plan())
    player.play(TICK_LOOPS, own=[*others, replace(probe, orders=())], plan=Plan())
    assert [each.unit for each in player.using("HARVEST_GATHER")] == [probe.tag]


def test_a_new_assimilator_is_manned_at_the_next_review():
    own, well = base(), unit("ASSIMILATOR", GEYSERS[0].pos)
    player = Player().play(0, own=own, plan=Plan())
    player.play(REVIEW_EVERY, own=[*own, well], plan=Plan())
    assert [each.target for each in player.commands] == [well.tag] * 3


def test_a_leader_is_followed_until_it_falls_or_its_time_is_up():
    leader, first, crowd = Leader(), unit("ZEALOT"), units(3, "STALKER", MIDFIELD)
    assert leader.among([first], 0) is first
    assert leader.among([first, *crowd], TICK_LOOPS) is first
    assert leader.among([first, *crowd], LEADS_FOR) is crowd[0]
    assert leader.among([first], LEADS_FOR + TICK_LOOPS) is first
