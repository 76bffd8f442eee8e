import gzip
import json

import pytest

from bot.workbench.attended import follow_guests
from bot.workbench.bench import Bench
from sc2sim.launch import ServerSettings
from tests.sc2sim.api.wire import joining, running_server


def test_a_guests_game_is_logged_and_has_no_winner_if_ctrl_c_ends_it(tmp_path):
    def press_ctrl_c(_):
        raise KeyboardInterrupt

    settings, reports = ServerSettings(players=1, spectated=True), []
    with Bench(settings, tmp_path, on_log=press_ctrl_c) as bench, running_server() as clients:
        clients.address = bench.address
        bot = clients.connect()
        bot.ask(join_game=joining())
        bot.look()
        with pytest.raises(KeyboardInterrupt):
            follow_guests(bench, reports.append)

    (report,) = reports
    assert {(side.result, side.outcome) for side in report.sides} == {("unknown", "was stopped")}
    with gzip.open(report.log) as log:
        entries = [json.loads(line)[1] for line in list(log)[1:]]
    assert any(len(each.get("own", ())) == 13 for each in entries)
    assert (entries[-1]["type"], entries[-1]["result"]) == ("GameEnded", "unknown")
