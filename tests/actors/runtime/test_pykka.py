import threading

import pykka
import pytest

from actors.runtime import Context, ThreadHost
from protocol.game import GameEnded, Result
from protocol.tick import Intents
from tests.actors.runtime.puppets import PATIENCE_S, Heard, Note, Puppet


@pytest.fixture
def host():
    host = ThreadHost()
    host.subscribe(Heard)
    host.spawn("ann", Puppet)
    yield host
    host.stop()


def test_the_registry_knows_an_actor_by_its_class_and_name_until_the_host_stops(host):
    (ref,) = pykka.ActorRegistry.get_by_class_name("Puppet")
    assert ref.actor_urn.endswith(":ann")

    host.stop()

    assert pykka.ActorRegistry.get_by_class_name("Puppet") == []


def test_the_messages_themselves_go_through_pykka(host, monkeypatch):
    told, tell = [], pykka.ActorRef.tell
    monkeypatch.setattr(pykka.ActorRef, "tell", lambda ref, m: (told.append(m), tell(ref, m)))

    host.send(Note("hello"))

    assert told == [Note("hello")]


def test_an_actor_can_be_told_and_asked_through_pykka(host, caplog):
    (ref,) = pykka.ActorRegistry.get_by_class_name("Puppet")

    ref.tell("no message")
    ref.tell(Note("told"))
    ref.ask(Note("report"), timeout=PATIENCE_S)

    assert host.take(0) == Heard([Note("told")])
    assert "ann does not hear str" in caplog.text


def test_an_actor_that_is_stopped_through_pykka_breaks_no_sender(host, caplog):
    pykka.ActorRegistry.get_by_class_name("Puppet")[0].stop()

    host.send(Note("too late"))

    assert "Dead letter: ann was stopped" in caplog.text


def test_the_sender_of_orders_goes_on_only_once_the_driver_has_them(host, monkeypatch):
    monkeypatch.setattr("actors.runtime.threads.HANDOVER_S", PATIENCE_S)
    went_on = threading.Event()

    class Ticking:
        def receive(self, message: GameEnded, ctx: Context) -> None:
            ctx.send(Intents(0, (), game="a"))
            went_on.set()

    host.subscribe(Intents)
    host.spawn("tick", Ticking)
    host.send(GameEnded(Result.TIE, 0, game="a"))

    assert not went_on.wait(0.05)
    assert host.take(PATIENCE_S) == Intents(0, (), game="a")
    assert went_on.wait(PATIENCE_S / 2)
