import importlib.util
import sys

import pytest

from actors.runtime import ActorSignatureError, InlineHost, hears
from protocol.message import ActorFailed, Notice

HEAD = "from typing import *; from protocol.message import *; from actors.runtime import Context"


@pytest.fixture
def actor_with(tmp_path, monkeypatch):
    def load(method):
        (tmp_path / "mine.py").write_text(f"{HEAD}\nclass Mine:\n    {method}\n")
        spec = importlib.util.spec_from_file_location("mine", tmp_path / "mine.py")
        monkeypatch.setitem(sys.modules, "mine", importlib.util.module_from_spec(spec))
        spec.loader.exec_module(sys.modules["mine"])
        return sys.modules["mine"].Mine

    return load


@pytest.mark.parametrize(
    ("method", "mistake"),
    [
        ("def recieve(self, message: Notice, ctx): ...", r"line 2\).*no `receive`"),
        ("def receive(self, message: Any, ctx): ...", r"line 3\).*Any, which is not a Message"),
        ("def receive(self, message, ctx): ...", "no annotation"),
        ("def receive(self, message, ctx: Context): ...", "no annotation"),
        ("def receive(self, ctx: Context, message: Notice): ...", "not a Message"),
        ("def receive(self, message: Notice | None, ctx): ...", "not a Message"),
        ("def receive(self, message: list[Notice], ctx): ...", "not a Message"),
        ("def receive(self, message: Notice): ...", "a message and a context"),
        ("def receive(self, message: Notice, ctx, more): ...", "a message and a context"),
        ("def receive(*anything): ...", "a message and a context"),
        ("async def receive(self, message: Notice, ctx): ...", "async"),
        ("def receive(self, message: Notice, ctx): yield message", "not yield"),
        ("def receive(self, message: 'Notise', ctx): ...", "cannot be resolved.*Notise"),
    ],
)
@pytest.mark.parametrize("spawn", [InlineHost.spawn, InlineHost.spawn_foreign])
def test_a_wrong_signature_is_refused_at_spawn_with_its_place(actor_with, spawn, method, mistake):
    with pytest.raises(ActorSignatureError, match=rf"Mine \(mine.py, .*{mistake}"):
        spawn(InlineHost(), "mine", actor_with(method))


@pytest.mark.parametrize(
    "method",
    [
        "def receive(self, message: Notice | ActorFailed, ctx, extra=1): ...",
        "def receive(self, message: Union['Notice', ActorFailed], ctx: 'Unimported'): ...",
        "def receive(self: 'Mine', message: Annotated[Notice, 1] | ActorFailed, ctx): ...",
        "receive = staticmethod(lambda message, ctx: 0); "
        "receive.__func__.__annotations__['message'] = Notice | ActorFailed",
    ],
)
def test_any_sound_way_to_write_the_signature_is_understood(actor_with, method):
    assert hears(actor_with(method)) == (Notice, ActorFailed)
