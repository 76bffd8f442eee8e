import pytest

from actors.plugins.plugin import PluginActor
from actors.testing import GAME, HOME, advice, snapshot, started
from actors.tick.tick import BUDGET_S, Tick
from protocol.advice import HostRuled, Ruling, Status
from protocol.catalogue import Race
from protocol.game import GameEnded, Result
from protocol.intel import Intel
from protocol.message import ActorFailed, GameMessage, Notice
from protocol.plan import Plan
from protocol.playbook import OpponentRead, Read
from protocol.tick import Command, Intents, Orders, Situation, Stage, Turn, TurnPlayed

SHARE_S = BUDGET_S / 5
ATTACK, MINE = Command(1, "ATTACK", HOME), Command(2, "HARVEST_GATHER", 9)
USUAL = {
    Stage.SCOUTING: Intel(Race.ZERG),
    Stage.STRATEGY: Plan("macro"),
    Stage.TACTICS: Orders((ATTACK,), claimed=(7,)),
    Stage.ECONOMICS: Orders((MINE,)),
}


@pytest.fixture
def tick(spawn):
    return spawn(Tick())


def played(stage, loop, output=None):
    return TurnPlayed(stage, loop, output or USUAL[stage], game=GAME)


def run(tick, loop, **outputs):
    """One tick. A stage whose output is None stays silent past its deadline."""
    tick.forget()
    tick.receive(snapshot(loop))
    for shares, stage in enumerate(Stage, 1):
        if not tick.sent(Turn, to=stage):
            continue
        if output := outputs.get(stage, USUAL[stage]):
            tick.receive(played(stage, loop, output))
        else:
            tick.advance((shares + 0.1) * SHARE_S)


def turn_of(tick, stage):
    (turn,) = tick.sent(Turn, to=stage)
    return turn


def test_each_plugin_sees_what_those_before_it_made(tick):
    run(tick, 0)

    last = turn_of(tick, Stage.ECONOMICS)
    assert (last.intel.enemy_race, last.plan.name, last.claimed) == (Race.ZERG, "macro", (7,))
    assert tick.only(Intents).commands == (ATTACK, MINE)


def test_advisors_hear_of_a_tick_only_after_its_intents_are_sent(tick):
    run(tick, 0)

    assert [type(each) for each in tick.sent(GameMessage)] == [Turn] * 4 + [Intents, Situation]


def test_after_a_late_plugin_the_rest_use_its_last_good_output(tick):
    run(tick, 0, strategy=Plan("old"))

    run(tick, 11, strategy=None)

    assert turn_of(tick, Stage.TACTICS).plan.name == "old"
    assert tick.only(Intents).commands == (ATTACK, MINE)
    assert "strategy plugin took over 100 ms" in tick.only(Notice).text


@pytest.mark.parametrize(("shares", "commands"), [(2.4, (ATTACK, MINE)), (2.6, (MINE,))])
def test_a_plugin_may_use_the_time_that_earlier_ones_left_but_no_later_ones(tick, shares, commands):
    tick.receive(snapshot(0), played(Stage.SCOUTING, 0))
    tick.advance(0.5 * SHARE_S)
    tick.receive(played(Stage.STRATEGY, 0))

    tick.advance(shares * SHARE_S)
    tick.receive(played(Stage.TACTICS, 0), played(Stage.ECONOMICS, 0))

    assert tick.only(Intents).commands == commands


def test_a_plugin_that_is_still_busy_is_skipped_until_it_answers(tick):
    run(tick, 0, strategy=None)

    run(tick, 11)
    assert tick.sent(Turn, to=Stage.STRATEGY) == []

    tick.receive(played(Stage.STRATEGY, 0, Plan("at last")))
    run(tick, 22)
    assert turn_of(tick, Stage.STRATEGY).plan.name == "at last"


def test_orders_that_come_late_are_never_given(tick):
    run(tick, 0, tactics=None)
    tick.receive(played(Stage.TACTICS, 0))

    run(tick, 11, tactics=Orders())

    assert tick.only(Intents).commands == (MINE,)


def test_with_every_plugin_silent_the_tick_still_keeps_its_budget(tick):
    tick.receive(snapshot(0))

    tick.advance(BUDGET_S * 0.99)

    assert tick.only(Intents).commands == ()


def test_a_plugin_that_raises_is_passed_at_once_and_one_in_quarantine_for_good(tick):
    tick.receive(snapshot(0), ActorFailed("scouting", "oops"))
    assert turn_of(tick, Stage.STRATEGY)

    tick.receive(ActorFailed("strategy", "it keeps failing", quarantined=True))
    tick.receive(played(Stage.TACTICS, 0), played(Stage.ECONOMICS, 0))
    run(tick, 11)

    assert [len(tick.sent(Turn, to=stage)) for stage in Stage] == [1, 0, 1, 1]


def test_a_plugin_that_is_quarantined_before_its_turn_is_not_waited_for(tick):
    tick.receive(snapshot(0), ActorFailed("strategy", "it keeps failing", quarantined=True))
    tick.receive(played(Stage.SCOUTING, 0))

    assert [len(tick.sent(Turn, to=stage)) for stage in Stage] == [1, 0, 1, 0]


def test_of_the_snapshots_that_arrive_during_a_tick_only_the_last_is_played(spawn):
    tick = spawn(Tick([Stage.SCOUTING]))

    tick.receive(snapshot(0), snapshot(11), snapshot(22), played(Stage.SCOUTING, 0))

    assert [turn.snapshot.loop for turn in tick.sent(Turn)] == [0, 22]


def test_advice_is_offered_until_it_is_ruled_on_and_the_ruling_is_announced_once(tick):
    counsel = advice(workers=30)
    ruled = Plan(rulings=(Ruling(counsel, Status.APPLIED, 0, game=GAME),))
    tick.receive(counsel)

    run(tick, 0, strategy=ruled)
    assert turn_of(tick, Stage.STRATEGY).advice == (counsel,)
    assert tick.only(Ruling).status is Status.APPLIED

    run(tick, 11, strategy=ruled)
    assert turn_of(tick, Stage.STRATEGY).advice == ()
    assert tick.sent(Ruling) == []


def test_a_host_bot_can_rule_on_advice_but_only_once(tick):
    counsel = advice(workers=30)
    ruled = HostRuled(Ruling(counsel, Status.REJECTED, 0, game=GAME), game=GAME)

    tick.receive(counsel, ruled, ruled, GameEnded(Result.TIE, 0, game=GAME))

    assert tick.only(Ruling).status is Status.REJECTED


def test_advice_that_no_strategy_reads_goes_stale_after_400_loops(tick):
    tick.receive(advice(asked=100, workers=30))

    run(tick, 500)
    assert tick.sent(Ruling) == []

    run(tick, 501)
    assert tick.only(Ruling).status is Status.STALE


def test_advice_left_at_the_end_of_the_game_still_gets_its_ruling(tick):
    tick.receive(advice(asked=100, workers=30), GameEnded(Result.VICTORY, 100, game=GAME))

    assert tick.only(Ruling).reason == "the game ended first"


def test_the_playbooks_read_reaches_the_plugins_beside_the_scouting(tick):
    tick.receive(OpponentRead(0, Read("zerg_roach_rush", confidence=0.9), game=GAME))

    run(tick, 11)

    intel = turn_of(tick, Stage.STRATEGY).intel
    assert (intel.read.archetype, intel.enemy_race) == ("zerg_roach_rush", Race.ZERG)


def plugin_that_returns(output):
    class Plugin:
        def __init__(self, start):
            pass

        def play(self, turn):
            return output

    return PluginActor(Stage.TACTICS, Plugin)


def test_a_plugins_output_goes_back_with_its_stage_and_loop(spawn):
    plugin = spawn(plugin_that_returns(Orders((ATTACK,))))

    plugin.receive(started(), Turn(snapshot(44), game=GAME))

    assert plugin.only(TurnPlayed) == played(Stage.TACTICS, 44, Orders((ATTACK,)))


@pytest.mark.parametrize(
    ("output", "complaint"),
    [
        (None, "returned NoneType, not Orders"),
        (Orders((Command(1, "DANCE"),)), "no ability 'DANCE'"),
        (Orders((Command(1, "MOVE", "home"),)), "not a valid command"),
    ],
)
def test_a_malformed_output_is_the_plugins_own_failure(spawn, output, complaint):
    with pytest.raises(AssertionError, match=complaint):
        spawn(plugin_that_returns(output)).receive(started(), Turn(snapshot(), game=GAME))
