"""A room in mid game is copied and played on, and its original never notices."""

import copy
import gc
import threading
from dataclasses import replace

import pytest

from actors.llm.meter import Meter
from actors.room import Room
from actors.runtime import Context, InlineHost, ThreadHost
from actors.testing import advises, snapshot, started
from actors.wiring import RoomConfig
from bot.league.call_log import CallRecorder
from protocol.copying import CopyError
from protocol.game import Result
from protocol.message import Message, Notice
from protocol.tick import Orders, Situation, Stage
from protocol.trust import Evidence
from tests.actors.test_room import NO_WORKERS, OWN, PLUGINS, VISITOR, give_a_baseline

CONFIG = RoomConfig(plugins=PLUGINS, advisors=(NO_WORKERS,), tick_budget_s=10, warm_up=False)


def play_on(room, ticks, loop=None):
    """Each tick's orders."""
    loop, orders = room.loop + 4 if loop is None else loop, []
    for _ in range(ticks):
        orders.append(room.tick(snapshot(loop, own=OWN, enemy=VISITOR, minerals=60)))
        loop += room.pace()
    return orders


def begin(room, ticks):
    room.start(started())
    return play_on(room, ticks, 0)


def with_actor(build):
    return replace(CONFIG, extensions=(lambda setup: setup.actor("mine", build),))


def test_a_reply_in_flight_lands_in_both_and_is_paid_for_once(model_server):
    model_server.usually = advises(workers=0)
    meter = Meter(model_server.model())

    with Room(InlineHost(latency=lambda _: 3), CONFIG.asking(meter)) as room:
        begin(room, 5)
        assert (room.summary.advice, meter.usage.calls) == ([], 1)
        with copy.deepcopy(room) as twin:
            orders = play_on(twin, 30)
        assert play_on(room, 30) == orders

    assert [each.source for each in room.summary.advice] == ["scripted"]
    assert twin.summary.advice == room.summary.advice
    assert twin.summary.usage == room.summary.usage == meter.usage
    assert len(model_server.requests) == 1


def test_a_copy_asks_the_model_on_the_same_meter_even_once_its_original_has_ended(model_server):
    meter = Meter(model_server.model())
    calls = CallRecorder(meter, 1)
    config = replace(CONFIG.asking(meter), connect=calls.connect)
    with Room(InlineHost(latency=calls.latency), config) as room:
        room.start(started())
        twin = room.copy()

    with twin:
        play_on(twin, 10)

    assert [each.source for each in twin.summary.advice] == ["scripted"]
    assert (meter.usage.calls, len(model_server.requests), calls.calls) == (1, 1, [])


@pytest.mark.parametrize("restarts", [False, True])
def test_a_copy_learns_but_writes_nothing_and_tells_no_subscriber(tmp_path, restarts):
    def on_disk():
        return {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}

    config = replace(CONFIG, ledger=tmp_path / "ledger.sqlite", logs=tmp_path / "logs")
    heard, learned = [], []
    with Room(InlineHost(), config) as room:
        room.subscribe(Message, heard.append)
        room.start(started())
        room.pace()
        before = on_disk(), len(heard)

        with room.copy() as twin:
            twin.subscribe(Evidence, learned.append)
            for _ in range(3 * restarts):
                twin.send(Evidence(*[[]] * 4, game=twin.game))
            give_a_baseline(twin)
            play_on(twin, 40)
            twin.result = Result.VICTORY

        assert len(learned) >= 3
        assert any("trust actor failed" in each for each in twin.summary.notices) == restarts
        assert (on_disk(), len(heard), twin.log) == (*before, None)


def test_an_extension_that_counts_in_a_closure_counts_apart_in_the_copy():
    seen = []

    class Counter:
        def receive(self, message: Situation, ctx: Context):
            seen.append(message.loop)
            ctx.send(Notice(f"Tick {len(seen)}"))

    with Room(InlineHost(), with_actor(Counter)) as room:
        begin(room, 2)
        with room.copy() as twin:
            play_on(twin, 3)

    assert (twin.summary.notices[-1], len(seen)) == ("Tick 5", 2)


def test_an_actor_that_cannot_be_copied_is_named_and_plays_on():
    class Guarded:
        def __init__(self):
            self.lock = threading.Lock()

        def receive(self, message: Situation, ctx: Context):
            ctx.send(Notice("Still here"))

    with Room(InlineHost(), with_actor(Guarded)) as room:
        room.start(started())
        with pytest.raises(CopyError, match=r"^The mine actor .* a lock in a Guarded"):
            room.copy()
        play_on(room, 1)

    assert room.summary.notices == ["Still here"]


def test_a_plugin_that_hangs_in_a_copy_is_abandoned_there_and_left_out_of_later_copies():
    class Hangs:
        def __init__(self, start):
            self.gate = None

        def play(self, turn):
            if turn.snapshot.loop > 4:
                self.gate = threading.Event()
                self.gate.wait(2)
            return Orders()

    config = replace(CONFIG, plugins={Stage.TACTICS: Hangs}, advisors=())
    with Room(InlineHost(hang_checks=10), config) as room:
        begin(room, 1)
        with room.copy() as twin:
            play_on(twin, 3)
            assert play_on(twin.copy(), 1) == [()]

    assert twin.summary.notices == ["The tactics actor is switched off: it does not return."]
    assert room.summary.notices == []


def test_a_copy_that_is_dropped_leaves_no_thread():
    class Idle:
        def receive(self, message: Situation, ctx: Context):
            pass

    with Room(InlineHost(), with_actor(Idle)) as room:
        begin(room, 1)
        before, twin = set(threading.enumerate()), room.copy()
        play_on(twin, 1)
        added = set(threading.enumerate()) - before
        del twin
        gc.collect()

    for thread in added:
        thread.join(10)
    assert added
    assert not any(thread.is_alive() for thread in added)


def test_a_room_says_when_and_where_it_can_be_copied():
    with pytest.raises(CopyError, match="inside its `with` block"):
        Room(InlineHost(), CONFIG).copy()
    with Room(ThreadHost(), CONFIG) as room, pytest.raises(CopyError, match="use an InlineHost"):
        room.copy()
    with Room(InlineHost(), CONFIG) as room:
        room.subscribe(Situation, lambda _: room.copy())
        with pytest.raises(CopyError, match="between ticks"):
            begin(room, 1)
