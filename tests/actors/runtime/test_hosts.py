"""Whatever one host promises, the other does too."""

import asyncio
import threading
from concurrent.futures import Future

import pytest

from actors.runtime import InlineHost, ThreadHost
from actors.runtime.cell import FAILURES_BEFORE_RESTART, RESTARTS_BEFORE_QUARANTINE
from actors.runtime.mailbox import CAPACITY
from actors.runtime.storms import STORM_MESSAGES
from actors.testing import snapshot, started
from protocol.message import ActorFailed, Notice
from tests.actors.runtime.puppets import PATIENCE_S, Do, Heard, Note, Puppet, Stranger, fail


@pytest.fixture(params=[InlineHost, ThreadHost])
def new_host(request):
    hosts = []

    def make(**options):
        hosts.append(request.param(**options))
        hosts[-1].subscribe(Heard, ActorFailed)
        return hosts[-1]

    yield make
    for host in hosts:
        host.stop()


@pytest.fixture
def host(new_host):
    return new_host()


@pytest.fixture
def gate():
    event = threading.Event()
    yield event
    event.set()


def until(host, wanted):
    while message := host.take(PATIENCE_S):
        if wanted(message):
            return message
    pytest.fail("it never came")


def heard_by(host, name):
    host.send(Note("report"), to=name)
    return until(host, lambda message: isinstance(message, Heard)).log


def test_a_message_reaches_all_who_hear_its_type_or_only_the_one_named(host):
    host.spawn("ann", Puppet)
    host.spawn("bob", Puppet)

    host.send(Note("both"))
    host.send(Note("bob alone"), to="bob")

    assert heard_by(host, "ann") == [Note("both")]
    assert heard_by(host, "bob") == [Note("both"), Note("bob alone")]


def test_two_hosts_in_one_process_do_not_hear_each_other(new_host):
    ours, theirs = new_host(), new_host()
    ours.spawn("ann", Puppet)
    theirs.spawn("ann", Puppet)

    ours.send(Note("secret"))

    assert heard_by(ours, "ann") == [Note("secret")]
    assert heard_by(theirs, "ann") == []


def test_timers_fire_in_order_unless_cancelled(host):
    def set_timers(ctx):
        ctx.later(1, Note("cancelled")).cancel()
        ctx.later(0.001, Note("first"))
        ctx.later(0.02, Note("report"))

    host.spawn("ann", Puppet)
    host.send(Do(set_timers))

    assert host.take(PATIENCE_S) == Heard([Note("first")])


def test_finished_work_comes_back_as_a_message(host):
    work = Future()
    work.set_result(Note("report"))
    host.spawn("ann", Puppet)

    host.send(Do(lambda ctx: ctx.when_done(work)))

    assert host.take(PATIENCE_S) == Heard([])


@pytest.mark.parametrize("error", [ValueError("oops"), SystemExit(1), asyncio.CancelledError()])
def test_a_handler_that_raises_is_reported_and_carries_on(host, error):
    host.spawn("ann", Puppet)
    host.send(Note("before"))

    host.send(fail(error))

    failure = host.take(PATIENCE_S)
    assert (failure.actor, failure.quarantined) == ("ann", False)
    assert failure.error.startswith(type(error).__name__)
    assert "puppets.py, line" in failure.error
    assert heard_by(host, "ann") == [Note("before")]


def test_an_actor_that_fails_again_and_again_restarts_with_the_games_start(host):
    host.spawn("ann", Puppet)
    host.send(started())
    host.send(Note("forgotten"))

    for _ in range(FAILURES_BEFORE_RESTART):
        host.send(fail(ValueError()))

    assert heard_by(host, "ann") == [started()]


def test_an_actor_that_restarts_do_not_cure_is_quarantined_and_the_rest_go_on(host):
    host.spawn("ann", Puppet)
    host.spawn("bob", Puppet)

    for _ in range(FAILURES_BEFORE_RESTART * (RESTARTS_BEFORE_QUARANTINE + 1)):
        host.send(fail(ValueError()), to="ann")
    verdict = until(host, lambda failure: failure.quarantined)
    host.send(Note("report"), to="ann")

    assert verdict == ActorFailed("ann", "it keeps failing", quarantined=True)
    assert heard_by(host, "bob") == []
    assert host.take(0) is None


def test_an_actor_that_hangs_is_quarantined_and_not_heard_when_it_wakes(new_host, gate):
    woke = threading.Event()
    host = new_host(hang_checks=2)
    host.spawn("ann", Stranger)

    host.send(Do(lambda ctx: (gate.wait(), ctx.send(Heard(["too late"])), woke.set())))

    assert host.take(PATIENCE_S) == ActorFailed("ann", "it does not return", quarantined=True)
    gate.set()
    assert woke.wait(PATIENCE_S)
    assert host.take(0) is None


def test_a_hang_is_logged_with_the_stack_of_the_stuck_thread(new_host, gate, caplog):
    def stuck_here(_):
        gate.wait()

    host = new_host(hang_checks=4)
    host.spawn_foreign("ann", Puppet)

    host.send(Do(stuck_here))

    assert host.take(PATIENCE_S).quarantined
    assert "in stuck_here" in caplog.text


def test_a_users_actor_that_hangs_as_it_is_built_or_closed_is_left_behind(new_host, gate):
    host, closed = new_host(hang_checks=1), []
    host.spawn("ledger", Puppet, lambda: closed.append("ledger"))
    host.spawn_foreign("ann", gate.wait)
    host.spawn("bob", Stranger, gate.wait)

    assert host.take(0) == ActorFailed("ann", "it does not return", quarantined=True)
    host.stop()
    assert closed == ["ledger"]


def test_a_message_to_a_name_that_nobody_has_is_logged_each_time_and_told_once(host, caplog):
    host.subscribe(Notice)
    host.spawn("ann", Puppet)

    host.send(Do(lambda ctx: [ctx.send(Note(n), to="typo") for n in range(3)]))
    host.settle(PATIENCE_S)

    assert host.take(0).text == "The ann actor sent Note to 'typo', but no actor has that name."
    assert host.take(0) is None
    assert len(caplog.messages) == 3


class Echo:
    """It answers each note of one text with some of another."""

    def __init__(self, asked, answer, times=1):
        self.asked, self.answers = Note(asked), [Note(answer)] * times
        self.left = 3 * STORM_MESSAGES

    def receive(self, message: Note, ctx):
        if message == self.asked and self.left:
            self.left -= 1
            for answer in self.answers:
                ctx.send(answer)


def quarantined(host):
    host.settle(PATIENCE_S)
    return [name for name, (*_, off) in host.vitals().items() if off]


def test_in_a_ping_pong_the_one_who_began_is_blamed_and_not_a_louder_listener(host):
    host.spawn("listener", Echo, "ping", "chatter", 3)
    host.spawn("answerer", Echo, "ping", "pong")
    host.spawn("beginner", Echo, "pong", "ping")

    host.send(Note("pong"))

    assert quarantined(host) == ["beginner"]


def test_in_a_ping_pong_a_users_actor_is_blamed_before_a_built_in_one(host):
    host.spawn("ours", Echo, "pong", "ping")
    host.spawn_foreign("theirs", lambda: Echo("ping", "pong"))

    host.send(Note("pong"))

    assert quarantined(host) == ["theirs"]


def test_a_flood_is_blamed_on_its_sender_and_not_on_those_before_or_after(host):
    host.spawn_foreign("before", lambda: Echo("go", "ping"))
    host.spawn("flood", Echo, "ping", "pong", CAPACITY + 1)
    host.spawn("after", Echo, "pong", "chatter", 2)

    host.send(Note("go"))

    assert quarantined(host) == ["flood"]


def test_a_busy_actor_gets_only_the_latest_snapshot_but_every_other_message(host, gate):
    host.spawn("ann", Puppet)
    host.send(Do(lambda _: gate.wait()))

    for loop in range(3):
        host.send(snapshot(loop))
        host.send(Note(loop))
    gate.set()

    assert heard_by(host, "ann") == [Note(0), Note(1), snapshot(2), Note(2)]


def test_a_mailbox_that_overflows_quarantines_its_actor(host, gate):
    host.spawn("ann", Puppet)
    host.send(Do(lambda _: gate.wait()))

    for number in range(CAPACITY + 1):
        host.send(Note(number))
    gate.set()

    assert "cannot keep up" in host.take(PATIENCE_S).error


@pytest.mark.parametrize("kind", [InlineHost, ThreadHost])
def test_stopping_closes_last_first_and_leaves_behind_one_that_hangs(kind, gate):
    closed = []
    host = kind(hang_checks=2)
    host.subscribe(ActorFailed)
    host.spawn("ledger", Puppet, lambda: closed.append("ledger"))
    host.spawn("plugin", Stranger)
    host.spawn("tick", Puppet, lambda: closed.append("tick"))
    host.send(Do(lambda _: gate.wait()), to="plugin")
    host.take(PATIENCE_S)

    host.wind_down()
    host.stop()

    assert closed == ["tick", "ledger"]


def test_on_the_inline_host_real_work_takes_the_time_that_it_is_given():
    work, times = Future(), []
    work.set_result(Do(lambda ctx: times.append(ctx.now())))
    host = InlineHost(latency=lambda _measured: 3)
    host.spawn("ann", Puppet)
    host.skip(10)

    host.send(Do(lambda ctx: ctx.when_done(work)))
    host.skip(60)

    assert times == [13]


def test_the_inline_host_does_not_wait_for_work_once_it_winds_down():
    work, host = Future(), InlineHost()
    host.spawn("ann", Puppet)
    host.send(Do(lambda ctx: ctx.when_done(work)))

    host.wind_down()

    assert work.cancelled()
