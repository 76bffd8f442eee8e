import json
import sys
from dataclasses import replace

import pytest
from sc2.data import Race
from sc2.player import Bot

from actors.embedding import Advisors
from actors.room import Room
from actors.runtime import InlineHost, ThreadHost
from actors.testing import advises, says, snapshot, started, unit
from actors.wiring import RoomConfig
from protocol.errors import WarroomError
from protocol.tick import Situation
from sc2sim.testing import play
from tests.actors.setup.samples import BELL, install_package, write_config
from tests.actors.test_embedding import Idler

HOSTS = pytest.mark.parametrize("host", [InlineHost, ThreadHost])


@pytest.fixture(autouse=True)
def _forget_the_extension(monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path[:])
    yield
    for name in ("bell", "belfry"):
        sys.modules.pop(name, None)


def run(config, host=InlineHost, ticks=26, **options):
    """The room's summary, and the directive that the plugins last went by."""
    host, plans = host(**options), []
    with Room(host, replace(config, tick_budget_s=10)) as room:
        room.subscribe(Situation, lambda now: plans.append(now.plan))
        room.start(started())
        for loop in range(0, 11 * ticks, 11):
            room.tick(snapshot(loop, own=[unit("NEXUS")], supply_cap=100))
            host.settle(5)
            room.pace()
    return room.summary, plans[-1].advised


@HOSTS
def test_an_added_moment_feature_and_field_reach_the_plugins(tmp_path, host):
    summary, advised = run(RoomConfig.load(write_config(tmp_path)), host)

    [advice] = summary.advice
    assert (advice.role, advice.moment, advice.status) == ("raiding", "bell", "applied")
    assert (advised.extra, summary.notices) == ({"raid": True}, [])


def test_a_model_of_the_added_role_is_offered_the_field(tmp_path, model_server):
    entry = {"model": "m", "endpoint": model_server.url, "roles": {"raiding": "raid-model"}}
    (write_config(tmp_path) / "models.yaml").write_text(json.dumps({"models": {"own": entry}}))
    model_server.usually = advises(raid=True)

    _, advised = run(RoomConfig.load(tmp_path, llm="own"), latency=lambda _: 0)

    [request] = model_server.requests
    assert (request.body["model"], advised.extra) == ("raid-model", {"raid": True})
    assert "when to raid" in request.system
    assert "raid: send Zealots" in request.system


ASKER = """
from msgspec import Struct, json
from actors.llm.calls import Calls
from protocol.game import GameStarted
from protocol.llm import Completion, Prompt
from protocol.message import Notice

class Motto(Struct):
    words: str

class Herald:
    def __init__(self, model):
        self.calls = Calls(model)

    def receive(self, message: GameStarted | Completion, ctx):
        if isinstance(message, GameStarted):
            self.calls.ask(Prompt("1", "herald", "motto", "", "", game=message.game), None, ctx)
        elif self.calls.end(message.id, ctx):
            ctx.send(Notice(json.decode(message.text, type=Motto).words))

def herald(setup):
    setup.reply_shape("motto", Motto)
    setup.actor("herald", Herald, setup.config.model)
"""


def test_an_added_actor_can_ask_the_model(tmp_path, model_server):
    config = RoomConfig.load(write_config(tmp_path, ASKER, "bell:herald"), advisors="none")
    model_server.usually = says({"words": "For Aiur."})

    summary, _ = run(replace(config, model=model_server.model()), latency=lambda _: 0)

    assert summary.notices == ["For Aiur."]


def test_an_installed_extension_loads_only_when_it_is_listed(tmp_path):
    sys.path.append(str(install_package(tmp_path / "site")))

    assert RoomConfig.load().extensions == ()
    assert "belfry" not in sys.modules
    assert run(RoomConfig.load(write_config(tmp_path / "mine", None, "bells")))[1].extra


def test_two_config_folders_may_each_have_a_module_of_one_name(tmp_path):
    early = RoomConfig.load(write_config(tmp_path / "a", BELL.replace("Bell, 220", "Bell, 22")))
    late = RoomConfig.load(write_config(tmp_path / "b"))

    assert [run(each)[1].extra["raid"] for each in (early, late)] == [False, True]


def test_a_host_bot_is_offered_the_added_field(tmp_path):
    offered = []
    advisors = Advisors(config=write_config(tmp_path / "mine"), data=tmp_path / "data")

    play(Bot(Race.Zerg, Idler(advisors, lambda offer: offered.append(offer))), minutes=0.3)

    assert [offer.directive.extra for offer in offered] == [{"raid": True}]


@pytest.mark.parametrize(
    ("good", "bad", "line", "complaint"),
    [
        ("class Bell:", "class Bell", 7, "SyntaxError"),
        ("from protocol.moments", "from protocol.momentz", 3, "momentz"),
        ('role="raiding"', 'role="raidin"', 19, "Did you mean 'raiding'"),
        ('"raiding", duty', '"coach", duty', 18, "taken"),
        ("latency_s=3", "latency=3", 18, "latency"),
        ('"clock", int', '"minerals", int', 20, "taken"),
        ('"raid", bool', '"raid", list', 21, "bool, int, float or str"),
        ("now: Situation, ctx", "now, ctx", 11, "receive"),
        ("Bell, 220", "Bell(220)", 22, "not an instance"),
        ("Bell, 220", "Bell", 22, "missing a required argument: 'at'"),
        ('actor("bell"', 'actor("router"', 22, "also named 'router'"),
    ],
)
def test_a_broken_extension_is_named_with_its_file_and_line(tmp_path, good, bad, line, complaint):
    with pytest.raises(WarroomError) as refusal:
        RoomConfig.load(write_config(tmp_path, BELL.replace(good, bad)))

    assert f"bell.py, line {line}" in str(refusal.value)
    assert complaint in str(refusal.value)


@pytest.mark.parametrize(
    ("listed", "complaint"),
    [("bel:install", "'bel'"), ("bell:setup", "'setup'"), ("bell", "write module:function")],
)
def test_an_extension_that_cannot_be_found_is_named_with_its_line(tmp_path, listed, complaint):
    with pytest.raises(WarroomError, match=rf"plugins\.yaml, line 2: .*{complaint}"):
        RoomConfig.load(write_config(tmp_path, listed=listed))


@HOSTS
@pytest.mark.parametrize("fault", ["1 / 0", "__import__('time').sleep(5)", "2.5", "'220'"])
def test_a_broken_feature_is_quarantined_and_the_advisors_go_on(tmp_path, host, fault):
    config = RoomConfig.load(write_config(tmp_path, BELL.replace("now: now.loop", f"now: {fault}")))

    summary, advised = run(config, host, hang_checks=20)

    assert "The feature clock actor is switched off" in summary.notices[-1]
    assert advised.extra == {"raid": False}


@pytest.mark.parametrize(
    ("good", "bad"),
    [
        ('"The bell tolls."', "ValueError()"),
        ('"The bell tolls."', "42"),
        ('"bell", now.loop', '"bell", None'),
        ('"bell", now.loop', '"bell", now.loop + 22.4'),
        ("game=now.game", 'game="another"'),
    ],
)
def test_a_malformed_message_fails_its_sender_and_nobody_else(tmp_path, good, bad):
    config = RoomConfig.load(write_config(tmp_path, BELL.replace(good, bad)))

    summary, _ = run(replace(config, logs=tmp_path / "games"))

    [notice] = summary.notices
    assert notice.startswith("The bell actor failed")
    assert "bell.py, line 14" in notice
