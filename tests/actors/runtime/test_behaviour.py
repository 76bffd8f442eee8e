"""What an actor can count on, on either host and in the test harness."""

from concurrent.futures import Future
from typing import Any

import pytest

from actors.runtime import ActorSignatureError, InlineHost, ThreadHost
from actors.runtime.cell import FAILURES_BEFORE_RESTART
from actors.runtime.storms import STORM_MESSAGES
from actors.testing import GAME, started
from protocol.cases import Cases, StrategyChosen
from protocol.trust import Baselines, Standings
from tests.actors.runtime.puppets import Do, Heard, InHarness, Note, OnHost, Puppet, fail

REPORT = Note("report")
ENOUGH = 3 * STORM_MESSAGES  # So that a storm that is missed fails its test, and does not hang.


@pytest.fixture(params=[InlineHost, ThreadHost, None], ids=["inline", "threads", "harness"])
def run(request):
    running = []

    def start(actor):
        running.append(OnHost(request.param(), actor) if request.param else InHarness(actor))
        return running[-1]

    yield start
    for each in running:
        each.close()


def finished(result=None, error=None):
    work = Future()
    work.set_exception(error) if error else work.set_result(result)
    return work


def test_an_actor_does_not_hear_its_own_broadcast_but_can_write_to_itself(run):
    ann = run(Puppet())

    ann.tell(Do(lambda ctx: (ctx.send(Note("all")), ctx.send(Note("me"), to="ann"))), REPORT)

    assert ann.heard == [[Note("me")]]


@pytest.mark.parametrize(
    "again",
    [
        lambda ctx, message: ctx.send(message, to="ann"),
        lambda ctx, message: ctx.later(0, message),
        lambda ctx, message: ctx.later(1e-9, message),
        lambda ctx, message: (ctx.send(message, to="ann"), ctx.send(message, to="ann")),
    ],
    ids=["sending", "timers", "tiny timers", "doubling"],
)
def test_an_actor_that_keeps_itself_busy_is_quarantined(run, again):
    ann, laps = run(Puppet()), iter(range(ENOUGH))
    loop = Do(lambda ctx: next(laps, None) is None or again(ctx, loop))

    ann.tell(loop)

    assert "storm of messages" in ann.wait_for_a_problem()


def test_many_messages_over_many_events_are_no_storm(run):
    ann = run(Puppet())

    ann.tell(*[Do(lambda ctx: [ctx.send(Note(n)) for n in range(STORM_MESSAGES)])] * 3, REPORT)

    assert (ann.problems, ann.heard) == ([], [[]])


def test_an_actor_that_would_hear_nothing_is_refused(run):
    class Deaf:
        def receive(self, message: Any, ctx): ...

    with pytest.raises(ActorSignatureError, match=r"Deaf \(test_behaviour.py, line"):
        run(Deaf())


@pytest.mark.parametrize(
    ("mistake", "said"),
    [
        (lambda ctx: ctx.send("hello"), "ann actor sent str, which is not a Message"),
        (lambda ctx: ctx.send(Note), "the class Note, which is not a Message"),
        (lambda ctx: ctx.later(0, None), "NoneType, which is not a Message"),
        (lambda ctx: ctx.when_done(finished(3)), "int, which is not a Message"),
        (lambda ctx: ctx.send(Heard([]), to="ann"), "Heard to 'ann', which does not hear it"),
    ],
)
def test_a_dead_letter_is_logged_and_told_and_raises_nothing(run, caplog, mistake, said):
    ann, went_on = run(Puppet()), []

    ann.tell(Do(lambda ctx: went_on.append(mistake(ctx))))

    assert said in ann.wait_for_a_problem()
    assert said in caplog.text
    assert went_on


def test_a_failure_is_logged_with_its_traceback_and_nothing_is_printed(run, caplog, capsys):
    ann = run(Puppet())

    ann.tell(fail(ValueError("oops")))

    assert "ValueError: oops (puppets.py, line" in ann.wait_for_a_problem()
    assert "Traceback" in caplog.text
    assert "raise error" in caplog.text
    assert capsys.readouterr() == ("", "")


def test_a_restarted_actor_is_told_again_how_the_game_stands(run):
    puppet = Puppet()
    ann, old, new = run(puppet), Standings((), game="old"), Standings((), game=GAME)
    rest = [Baselines({}, game=GAME), Cases((), game=GAME), StrategyChosen(0, None, "", game=GAME)]
    ann.tell(started(), old, *rest, new, Note("passing"))
    puppet.log.clear()

    ann.tell(*[fail(ValueError())] * FAILURES_BEFORE_RESTART, REPORT)

    assert ann.heard == [[started(), new, *rest]]


def test_work_that_fails_is_reported_once_the_handler_has_run_to_its_end(run):
    ann, went_on = run(Puppet()), []

    ann.tell(Do(lambda ctx: went_on.append(ctx.when_done(finished(error=OSError("no disk"))))))

    assert "OSError: no disk" in ann.wait_for_a_problem()
    assert went_on


def test_work_that_is_cancelled_is_no_failure(run):
    ann, work = run(Puppet()), Future()
    work.cancel()

    ann.tell(Do(lambda ctx: ctx.when_done(work)), REPORT)

    assert (ann.problems, ann.heard) == ([], [[]])


def test_a_replaced_actor_finishes_its_mailbox_and_is_closed_once(run):
    ann, closed = run(Puppet()), []
    first, second = Puppet(lambda: closed.append(list(first.log))), Puppet()

    def replace_bob(ctx):
        ctx.spawn("bob", lambda: first)
        ctx.send(Note("for the first"), to="bob")
        ctx.spawn("bob", lambda: second)

    ann.tell(started(), Do(replace_bob))
    at_once = list(closed)
    ann.close()

    assert at_once == closed == [[started(), Note("for the first")]]
    assert second.log == [started()]
