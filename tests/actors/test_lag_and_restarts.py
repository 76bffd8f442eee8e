"""Nothing is lost when an actor is slow, restarts or is switched off."""

import threading

import pytest

from actors.analysis.moments import MomentDetector
from actors.config.folder import locate
from actors.plugins.scouting import Scouting
from actors.plugins.strategy.schema import load_strategies
from actors.runtime import InlineHost, ThreadHost
from actors.runtime.cell import FAILURES_BEFORE_RESTART
from actors.strategy_memory.memory import StrategyMemory
from actors.testing import GAME, moment, situation, snapshot, started, unit
from actors.tick.tick import BUDGET_S, Tick
from actors.trust.keeper import TrustKeeper
from actors.trust.overview import recorded
from protocol.cases import Case, Cases, StrategyChosen
from protocol.clock import loops
from protocol.game import GameEnded, Result
from protocol.intel import Intel
from protocol.message import ActorFailed
from protocol.moments import Moment, MomentKind
from protocol.plan import Plan
from protocol.snapshot import Refusal
from protocol.tick import Orders, Stage, Turn, TurnPlayed
from protocol.trust import Dimension, Evidence, Standings, Subject
from tests.actors.runtime.puppets import PATIENCE_S, Do, Heard, Note, Puppet

REFUSAL = Refusal(1, "ATTACK", None, "Error")


@pytest.fixture(params=[InlineHost, ThreadHost])
def host(request):
    host = request.param()
    yield host
    host.stop()


def heard_late(host, *messages):
    gate = threading.Event()
    host.subscribe(Heard)
    host.spawn("ann", Puppet)
    for message in (Do(lambda _: gate.wait()), *messages, Note("report")):
        host.send(message)
    gate.set()
    return host.take(PATIENCE_S).log


def all_sent(host, *messages):
    for message in messages:
        host.send(message)
        host.settle(PATIENCE_S)
    return list(iter(lambda: host.take(0), None))


def restart(host, name, poison):
    for _ in range(FAILURES_BEFORE_RESTART):
        host.send(poison, to=name)
        host.settle(PATIENCE_S)
    assert host.vitals()[name][1] == 1


@pytest.mark.parametrize("make", [snapshot, situation])
def test_the_deaths_and_refusals_of_a_replaced_message_pass_to_the_next(host, make):
    (got,) = heard_late(host, make(0, dead=[1], refused=[REFUSAL]), make(1, dead=[2]), make(2))

    state = getattr(got, "snapshot", got)
    assert (state.loop, state.dead, state.refused) == (2, (1, 2), (REFUSAL,))


def test_a_moment_never_overtakes_its_situation(host):
    news = moment(MomentKind.FIRST_CONTACT, 1)

    heard = heard_late(host, situation(0), situation(1), news, situation(2), situation(3))

    assert heard == [situation(1), news, situation(3)]


@pytest.mark.parametrize("why", ["late", "failed", "the tick lags"])
def test_scouting_counts_the_deaths_of_the_ticks_that_it_missed(spawn, why):
    tick, scouting = spawn(Tick([Stage.SCOUTING])), Scouting(started())
    probe, zergling = unit("PROBE"), unit("ZERGLING")
    tick.receive(snapshot(0, own=[probe]))
    scouting.play(tick.only(Turn))
    played = TurnPlayed(Stage.SCOUTING, 0, Intel(), game=GAME)

    if why == "failed":
        tick.receive(played)
    for missed in (
        snapshot(1, enemy=[zergling], dead=[probe.tag]),
        snapshot(2, dead=[zergling.tag]),
    ):
        tick.advance(BUDGET_S if why == "late" else 0)
        tick.receive(missed, *[ActorFailed("scouting", "oops")] * (why == "failed"))
    tick.receive(*{"late": [played, snapshot(3)], "failed": [snapshot(3)]}.get(why, [played]))

    intel = scouting.play(tick.sent(Turn)[-1])
    assert {(each.kind, each.ours) for each in intel.casualties} == {
        ("PROBE", True),
        ("ZERGLING", False),
    }


def test_a_plugin_hears_of_each_death_once(spawn):
    tick = spawn(Tick([Stage.SCOUTING]))

    for loop in range(3):
        tick.receive(
            snapshot(loop, dead=[loop]), TurnPlayed(Stage.SCOUTING, loop, Intel(), game=GAME)
        )

    assert [turn.snapshot.dead for turn in tick.sent(Turn)] == [(0,), (1,), (2,)]


def test_a_quarantined_plugin_gives_up_its_workers(spawn):
    tick = spawn(Tick([Stage.TACTICS, Stage.ECONOMICS]))
    tick.receive(snapshot(0), TurnPlayed(Stage.TACTICS, 0, Orders(claimed=(7,)), game=GAME))
    tick.receive(TurnPlayed(Stage.ECONOMICS, 0, Orders(), game=GAME))

    tick.receive(ActorFailed("tactics", "it keeps failing", quarantined=True), snapshot(1))

    assert [turn.claimed for turn in tick.sent(Turn, to=Stage.ECONOMICS)] == [(7,), ()]


@pytest.mark.parametrize("has_ledger", [True, False])
def test_the_trust_keeper_loses_nothing_when_it_restarts(host, tmp_path, has_ledger):
    ledger = tmp_path / "ledger.sqlite" if has_ledger else None
    good = Evidence(Subject("sage", "crisis", "rules", ""), Dimension.QUALITY, 1, game=GAME)
    host.subscribe(Standings)
    host.spawn("trust", TrustKeeper, ledger)
    all_sent(host, started(), good)

    restart(host, "trust", Evidence(good.subject, Dimension.QUALITY, None, game=GAME))

    (standing,) = all_sent(host, good)[-1].standings
    assert standing.quality.count == 2
    if ledger:
        assert [each.quality.count for each in recorded(ledger, "test")] == [2]


def test_memory_keeps_its_choice_when_it_restarts_and_files_the_game(host):
    host.subscribe(StrategyChosen, Case)
    host.spawn("memory", StrategyMemory, list(load_strategies(locate("strategies")).values()))
    (chosen,) = all_sent(host, started(), Standings((), game=GAME), Cases((), game=GAME))
    all_sent(host, situation(plan=Plan(chosen.strategy.name)))

    restart(host, "memory", situation(plan="no plan"))

    (case,) = all_sent(host, GameEnded(Result.VICTORY, 100, game=GAME))
    assert case.played.name == chosen.strategy.name


def test_a_restarted_detector_does_not_begin_the_mid_game_again(host):
    host.subscribe(Moment)
    host.spawn("moments", MomentDetector)
    (news,) = all_sent(host, started(), situation(loops(400)))

    restart(host, "moments", situation(loops(401), intel="no intel"))

    assert (news.kind, all_sent(host, situation(loops(402)))) == (MomentKind.PHASE_CHANGE, [])
