"""Which call goes when, with calls that end only when the test says so."""

from concurrent.futures import Future

import pytest

from actors.llm.calls import Calls
from actors.llm.gateway import Gateway
from actors.llm.models import Caps, Model, ModelEntry, Prices
from actors.llm.outcome import CallEnded
from actors.runtime import Context, InlineHost
from actors.testing import GAME
from protocol.game import GameEnded, Result
from protocol.llm import COMMENTARY, Completion, Fault, Prompt, Spent
from protocol.message import Message

SHAPES = dict.fromkeys(("crisis", "strategic", "economic", "coach", COMMENTARY), dict)


class Ask(Message, frozen=True):
    role: str
    limit_s: float = 60
    urgent: bool = False


class Abandon(Message, frozen=True):
    pass


class Asker:
    def __init__(self, model, heard):
        self.calls, self.heard = Calls(model), heard

    def receive(self, message: Ask | Abandon | Completion, ctx: Context):
        match message:
            case Ask(role):
                prompt = Prompt(role, "asker", role, "", "", message.urgent, game=GAME)
                self.calls.ask(prompt, role, ctx, limit_s=message.limit_s)
            case Abandon():
                self.calls.abandon(ctx)
            case Completion() if self.calls.end(message.id, ctx):
                self.heard[message.id] = message


class Room(InlineHost):
    """A host, and also the gateway's client."""

    def __init__(self, **entry):
        super().__init__()
        model = Model("m", ModelEntry("m", **{"concurrency": 1} | entry), "", None)
        self.started, self.heard = {}, {}
        self.subscribe(Spent)
        self.spawn("gateway", Gateway, model, SHAPES, lambda _: self)
        self.spawn("asker", Asker, model, self.heard)

    def call(self, prompt, shape):
        self.started[prompt.role] = prompt, Future()
        return self.started[prompt.role][1]

    def close(self):
        pass

    def await_work(self, cell, work):
        work.add_done_callback(lambda _: work.cancelled() or self.schedule(0, cell, work.result()))

    def tell(self, *messages, then_s=0):
        for message in messages:
            self.send(message)
            self.settle()
        self.skip(then_s)

    def answer(self, role, fault=None):
        prompt, future = self.started[role]
        future.set_result(CallEnded(prompt, "{}", fault))
        self.settle()

    def cancelled(self):
        return [role for role, (_, future) in self.started.items() if future.cancelled()]


def test_an_abandoned_call_is_cancelled_and_gives_up_its_place():
    room = Room()

    room.tell(Ask("coach"), Abandon(), Ask("strategic"))

    assert (list(room.started), room.cancelled()) == (["coach", "strategic"], ["coach"])


def test_a_call_is_cancelled_at_its_limit():
    room = Room()

    room.tell(Ask("coach", limit_s=2), then_s=2)

    assert (room.cancelled(), room.heard["coach"].fault) == (["coach"], Fault.TIMEOUT)


@pytest.mark.parametrize("crisis", [Ask("crisis"), Ask("coach", urgent=True)])
def test_a_crisis_waits_for_nobody(crisis):
    room = Room()

    room.tell(Ask("strategic"), Ask("economic"), crisis)

    assert (list(room.started), room.cancelled()) == (["strategic", crisis.role], ["strategic"])
    assert room.heard["strategic"].fault is Fault.CANCELLED
    room.answer(crisis.role)
    assert "economic" in room.started


def test_the_wait_for_a_turn_is_told_apart_from_the_models_time():
    room = Room()
    room.tell(Ask("strategic"), Ask("economic"), then_s=5)

    room.answer("strategic")
    room.skip(1)
    room.answer("economic")

    assert [each.queued_s for each in room.heard.values()] == [0, 5]


@pytest.mark.parametrize("wait_s", [1, 9])
def test_a_call_made_late_by_our_own_queue_is_no_timeout(wait_s):
    room = Room()
    room.tell(Ask("strategic"), Ask("coach", limit_s=6), then_s=wait_s)

    room.answer("strategic")
    room.skip(10)

    assert room.heard["coach"].fault is Fault.CANCELLED
    assert ("coach" in room.started) is (wait_s < 6)


@pytest.mark.parametrize("fault", [Fault.TIMEOUT, Fault.PROVIDER])
def test_slow_or_failing_commentary_never_holds_up_advice(fault):
    room = Room()
    for _ in range(3):
        room.skip(100)
        room.tell(Ask(COMMENTARY), Ask("economic"))
        assert "economic" in room.started
        room.answer("economic")
        del room.started["economic"]
        room.answer(COMMENTARY, fault)

    room.tell(Ask(COMMENTARY), Ask("strategic"))

    assert room.heard[COMMENTARY].text == "it is being left to cool down"
    assert "strategic" in room.started


def test_a_restarted_gateway_keeps_its_caps():
    room = Room(per_game=Caps(calls=1))
    room.tell(Ask("crisis"))
    room.answer("crisis")

    room.tell(*[Prompt("p", "", "no such role", "", "", game=GAME)] * 3, Ask("strategic"))

    assert room.vitals()["gateway"][1] == 1
    assert room.heard["strategic"].fault is Fault.CAP


def test_a_call_cut_off_by_the_end_of_the_game_is_counted_at_its_dearest():
    room = Room(prices=Prices(0, 1000), max_reply_tokens=10)

    room.tell(Ask("crisis"), GameEnded(Result.TIE, 0, game=GAME))

    assert (room.cancelled(), room.take(0).usage.cost_usd) == (["crisis"], 0.01)
