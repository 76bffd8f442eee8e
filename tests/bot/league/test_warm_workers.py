"""A worker keeps what it has read, and yet plays each game as if it were its first."""

import pytest

from actors.trust.ledger import Learned
from actors.wiring import RoomConfig
from bot.game.options import Match, Runtime
from bot.league.config_bundle import pack
from bot.league.design import Arm
from bot.league.job import GameJob, play_job

# It stops giving orders once its module has seen 20 ticks.
TIRING = """
from actors.plugins.economics import Economics
from protocol.tick import Orders

ticks = []

class Tiring(Economics):
    def play(self, turn):
        ticks.append(turn)
        return super().play(turn) if len(ticks) < 20 else Orders()
"""


def orders(bundle, seed=0):
    match = Match(seed=seed, max_minutes=0.3, runtime=Runtime.INLINE)
    played = play_job(GameJob(bundle, 0, match, Learned())).played
    assert not played.report.notices
    return played.orders


def test_configs_are_read_once_and_leave_nothing_of_a_game_behind(monkeypatch):
    bundle = pack(Arm())
    first = orders(bundle)
    monkeypatch.delattr(RoomConfig, "load")
    assert orders(bundle, seed=1) != first
    assert orders(bundle) == first


@pytest.mark.parametrize("place", ["config", "installed"])
def test_a_plugins_module_keeps_no_state_from_game_to_game(tmp_path, monkeypatch, place):
    for name in ("config", "installed"):
        (tmp_path / name).mkdir()
    (tmp_path / place / "tiring.py").write_text(TIRING)
    (tmp_path / "config/plugins.yaml").write_text("economics: tiring:Tiring\n")
    monkeypatch.syspath_prepend(tmp_path / "installed")
    bundle = pack(Arm(config=str(tmp_path / "config")))
    assert orders(bundle) == orders(bundle)
