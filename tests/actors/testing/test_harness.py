import pytest

from actors.runtime import Context
from actors.testing import Harness, snapshot, started
from protocol.message import Notice
from protocol.snapshot import Snapshot


class Miser:
    """Tells a rich player to spend, after a delay."""

    def receive(self, message: Snapshot | Notice, ctx: Context) -> None:
        if isinstance(message, Notice):
            ctx.send(message)
        elif message.minerals / message.workers > 50:
            ctx.later(5, Notice("Spend your money."))


def test_a_rich_player_is_told_so_five_seconds_later():
    with Harness(Miser()) as miser:
        miser.receive(snapshot(minerals=900, workers=12))
        assert miser.sent(Notice) == []

        miser.advance(5)

        assert miser.only(Notice).text == "Spend your money."


def test_a_handler_that_raises_fails_the_test(spawn):
    with pytest.raises(AssertionError, match="ZeroDivisionError"):
        spawn(Miser()).receive(snapshot(workers=0))


def test_a_message_that_the_actor_would_never_hear_fails_the_test(spawn):
    with pytest.raises(TypeError, match="does not hear GameStarted"):
        spawn(Miser()).receive(started())


def test_only_means_exactly_one(spawn):
    with pytest.raises(AssertionError, match="expected one Notice"):
        spawn(Miser()).only(Notice)
