import runpy
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from sc2.bot_ai import BotAI
from sc2.data import Race
from sc2.player import Bot

from actors.config.yaml_file import ConfigError
from actors.embedding import Advisors
from actors.plugins.schema import load_plugins
from actors.plugins.strategy import Strategy
from actors.recording.summary import AdviceRecord
from actors.testing import GAME, snapshot, started, units
from protocol.advice import Stance
from protocol.tick import Stage, Turn
from sc2sim.launch import RULES_VERSION
from sc2sim.testing import play

EXAMPLES = Path(__file__).parents[2] / "examples"
EXPANDER = """
name: expander
role: economic
disposition: {risk: bold, rule_following: strict}
persona: Take bases.
rules:
  - then: {expand: now}
    why: More is more.
"""


@pytest.fixture
def expander(tmp_path):
    folder = tmp_path / "advisors"
    folder.mkdir()
    (folder / "expander.yaml").write_text(EXPANDER)
    return folder


class Idler(BotAI):
    """It spends nothing, so its bank soon brings the economic advisor to it."""

    def __init__(self, advisors, respond):
        self.advisors, self.respond = advisors, respond
        self.orders_seen = 0

    async def on_step(self, iteration):
        self.client.game_step = 8
        self.orders_seen += len(self.state.actions)
        for offer in await self.advisors.offers(self):
            self.respond(offer)

    async def on_end(self, game_result):
        self.advisors.end(game_result)


def evidence_in(folder):
    with closing(sqlite3.connect(folder / "ledger.sqlite")) as ledger:
        return set(ledger.execute("SELECT world, dimension FROM evidence"))


@pytest.mark.parametrize(
    ("respond", "status", "dimensions"),
    [
        (lambda offer: offer.applied(), "applied", {"latency", "outcome"}),
        (lambda offer: offer.rejected("no"), "rejected", {"latency"}),
        (lambda offer: None, "stale", {"latency"}),
    ],
)
def test_only_advice_that_the_host_applies_is_scored(
    expander, tmp_path, respond, status, dimensions
):
    news = []
    host = Idler(Advisors(expander, data=tmp_path, listener=news.append), respond)
    play(Bot(Race.Terran, host), minutes=2)

    assert {each.status for each in news if isinstance(each, AdviceRecord)} == {status}
    assert evidence_in(tmp_path) == {(f"sim-{RULES_VERSION}", each) for each in dimensions}
    assert host.orders_seen == 0


def test_a_random_host_learns_apart_as_each_race(expander, tmp_path):
    host = Idler(Advisors(expander, data=tmp_path), lambda offer: offer.applied())
    play(Bot(Race.Random, host), minutes=1.2, seed=5)

    assert {world for world, _ in evidence_in(tmp_path)} == {f"sim-{RULES_VERSION}/zerg"}


def test_the_zerg_example_expands_because_it_is_advised_to(expander, tmp_path):
    example = runpy.run_path(EXAMPLES / "advised_zerg.py")["AdvisedZerg"]
    nobody = tmp_path / "nobody"
    nobody.mkdir()
    (nobody / "silent.yaml").write_text(EXPANDER.replace("expand: now", "expand: hold"))
    held, advised = (example(Advisors(folder, data=tmp_path)) for folder in (nobody, expander))
    for bot in (held, advised):
        play(Bot(Race.Zerg, bot), minutes=3.5)

    assert held.townhalls.amount == 1
    assert advised.townhalls.amount > 1


def test_a_mistake_in_a_file_is_raised_before_any_game(expander):
    (expander / "expander.yaml").write_text(EXPANDER.replace("economic", "economy"))

    with pytest.raises(ConfigError, match=r"expander\.yaml.*economic"):
        Advisors(expander)


@pytest.mark.parametrize("regular", [True, False])
def test_a_hosts_own_bot_package_and_the_embedding_both_import(tmp_path, regular):
    (tmp_path / "bot").mkdir()
    (tmp_path / "bot" / "main.py").write_text(
        "from actors.embedding import Advisors\nSTAFF = Advisors()\n"
    )
    if regular:
        (tmp_path / "bot" / "__init__.py").touch()
    (tmp_path / "run.py").write_text("import bot.main\nprint(bot.main.STAFF.opponent)\n")
    run = subprocess.run([sys.executable, "run.py"], cwd=tmp_path, capture_output=True, text=True)

    assert (run.stdout, run.stderr) == ("Unknown: too little seen.\n", "")


def test_the_example_plugin_holds_an_attack_back(monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    patient = load_plugins(EXAMPLES / "plugin" / "plugins.yaml")[Stage.STRATEGY]
    army = snapshot(loop=14_000, own=units(50, "STALKER"), supply_used=140, supply_cap=200)
    usual, own = (each(started()).play(Turn(army, game=GAME)) for each in (Strategy, patient))

    assert (usual.stance, own.stance) == (Stance.ATTACK, Stance.HOLD)
