"""However advice, ticks, verdicts, failures and the game's end interleave."""

import threading
from collections import Counter
from random import Random

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from actors.coach.commitments import JUDGE_PATIENCE_S, VERDICTS, Commitments
from actors.evaluators.compliance import ComplianceEvaluator
from actors.runtime import InlineHost, ThreadHost
from actors.testing import GAME, situation, started, unit
from protocol.coaching import (
    COMPLIANCE,
    CountDelta,
    Declined,
    Domain,
    Judged,
    JudgeRequest,
    Outcome,
    Resolution,
    Verdict,
)
from protocol.game import GameEnded, Result
from protocol.message import ActorFailed
from protocol.trust import Evidence, Subject
from tests.actors.coach.samples import command

GAME_OVER = GameEnded(Result.DEFEAT, 0, game=GAME)
NEXUS = unit("NEXUS")


def staffed(host):
    host.subscribe(Resolution, Evidence, JudgeRequest, ActorFailed)
    host.spawn("compliance", ComplianceEvaluator)
    host.spawn("commitments", Commitments)
    host.send(started())
    return host


def drain(host):
    return list(iter(lambda: host.take(0), None))


class Lifecycle(RuleBasedStateMachine):
    """The model is two maps. Each step says which commitments may end, and how."""

    def __init__(self):
        super().__init__()
        self.host = staffed(InlineHost())
        self.loop, self.own, self.over = 0, [NEXUS], False
        self.given, self.referred = [], []
        self.live, self.in_flight = {}, set()
        self.endings = Counter()
        self.tick(1, 0)

    def step(self, message=None):
        if message:
            self.host.send(message)
        heard = drain(self.host)
        assert not [each for each in heard if isinstance(each, ActorFailed)]
        ended = {e.command.id: e.outcome for e in heard if isinstance(e, Resolution)}
        self.endings.update(e.command.id for e in heard if isinstance(e, Resolution))
        scored = [each.subject.name for each in heard if isinstance(each, Evidence)]
        assert sorted(scored) == sorted(id for id, how in ended.items() if how in COMPLIANCE)
        for id in (each.correlation_id for each in heard if isinstance(each, JudgeRequest)):
            assert id in self.live
            assert id not in self.referred
            self.referred.append(id)
            self.in_flight.add(id)
        for id in ended:
            del self.live[id]
            self.in_flight.discard(id)
        return ended

    @rule(domain=st.sampled_from([Domain.BUILD, Domain.MILITARY]), pylons=st.integers(0, 2))
    def advise(self, domain, pylons):
        advice = named(f"advice {len(self.given)}", pylons, self.loop, domain)
        expected = {id: Outcome.SUPERSEDED for id, old in self.live.items() if old.domain is domain}
        self.given.append(advice.id)
        self.live[advice.id] = advice
        assert self.step(advice) == ({advice.id: Outcome.WITHDRAWN} if self.over else expected)

    @rule(loops=st.sampled_from([11, 449, 450]), pylons=st.integers(0, 1))
    def tick(self, loops, pylons):
        self.loop += loops
        self.own += [unit("PYLON")] * pylons
        checkable = {id for id, each in self.live.items() if each.predicate}
        assert self.step(situation(self.loop, own=self.own)).keys() <= checkable

    @precondition(lambda self: self.referred)
    @rule(data=st.data(), verdict=st.sampled_from([*Verdict, None]))
    def verdict_or_failure(self, data, verdict):
        id = data.draw(st.sampled_from(self.referred))
        expected = {id: VERDICTS[verdict]} if id in self.in_flight else {}
        assert self.step(Judged(id, verdict, game=GAME)) == expected

    @precondition(lambda self: self.referred)
    @rule()
    def the_judge_dies(self):
        expected = dict.fromkeys(self.in_flight, Outcome.NEUTRAL)
        self.host.skip(JUDGE_PATIENCE_S)
        assert self.step() == expected

    @precondition(lambda self: self.given)
    @rule(data=st.data())
    def decline(self, data):
        id = data.draw(st.sampled_from(self.given))
        expected = {id: Outcome.DECLINED} if id in self.live else {}
        assert self.step(Declined(id, game=GAME)) == expected

    @precondition(lambda self: self.referred)
    @rule()
    def end_the_game(self):
        self.over, expected = True, dict.fromkeys(self.live, Outcome.WITHDRAWN)
        assert self.step(GAME_OVER) == expected

    @invariant()
    def nothing_outlives_its_window(self):
        waiting = [each for id, each in self.live.items() if id not in self.in_flight]
        assert all(self.loop < each.loop + each.window for each in waiting)

    def teardown(self):
        self.step(GAME_OVER)
        self.host.stop()
        assert self.endings == Counter(self.given)


def named(id, pylons, loop, domain):
    """Its voice bears its id, so that evidence can be traced to it."""
    predicate = CountDelta(("PYLON",), pylons) if pylons else None
    return command(predicate, at=loop, domain=domain, id=id, voice=Subject(id, "coach", "", ""))


TestLifecycle = Lifecycle.TestCase
TestLifecycle.settings = settings(
    max_examples=120, stateful_step_count=40, deadline=None, derandomize=True, database=None
)


def race(seed):
    """A verdict, newer advice, a refusal and the game's end, let go at once from four threads."""
    host = staffed(ThreadHost())
    try:
        host.send(situation(0, own=[NEXUS]))
        host.settle(5)
        host.send(named("old", 0, 0, Domain.BUILD))
        host.send(situation(450, own=[NEXUS]))
        assert isinstance(host.take(5), JudgeRequest)
        rivals = [
            Judged("old", Verdict.COMPLIED if seed % 2 else None, game=GAME),
            named("new", 1, 450, Domain.BUILD),
            Declined("old", game=GAME),
            GAME_OVER,
        ]
        Random(seed).shuffle(rivals)
        gate = threading.Barrier(len(rivals))
        threads = [
            threading.Thread(target=lambda each=each: (gate.wait(), host.send(each)))
            for each in rivals
        ]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
        host.settle(5)
        return drain(host)
    finally:
        host.stop()


def test_on_real_threads_each_commitment_ends_once_and_only_the_winner_is_recorded():
    winners = set()
    for seed in range(100):
        heard = race(seed)
        ended = [each for each in heard if isinstance(each, Resolution)]
        assert sorted(each.command.id for each in ended) == ["new", "old"]
        outcomes = {each.command.id: each.outcome for each in ended}
        recorded = [each.subject.name for each in heard if isinstance(each, Evidence)]
        assert outcomes["new"] is Outcome.WITHDRAWN
        assert recorded == (["old"] if outcomes["old"] in COMPLIANCE else [])
        winners.add(outcomes["old"])

    assert winners == {"ENDORSED", "NEUTRAL", "SUPERSEDED", "DECLINED", "WITHDRAWN"}
