import json
import threading
from concurrent.futures import Future

import pytest
from distributed import Client, Event, LocalCluster

from bot.league.config_bundle import pack
from bot.league.dask_worker import play_on_worker
from bot.league.design import Arm, LeagueError
from bot.league.folder import Folder
from bot.league.job import GameJob
from bot.league.run import LeagueRun
from bot.league.workers import GameWorkers, cluster_workers
from tests.bot.league.fakes import FIXTURES, fake, league_run

LOOPBACK = {"host": "127.0.0.1", "protocol": "tcp://", "dashboard_address": "127.0.0.1:0"}
BEGAN, LET_GO = threading.Event(), threading.Event()


@pytest.fixture(scope="module")
def address():
    with LocalCluster(n_workers=1, threads_per_worker=1, processes=False, **LOOPBACK) as cluster:
        yield cluster.scheduler_address


@pytest.fixture(scope="module")
def paid(tmp_path_factory):
    config = tmp_path_factory.mktemp("config")
    entry = {"model": "m", "endpoint": "http://127.0.0.1:9", "key_env": "NO_SUCH_KEY"}
    entry["prices"] = {"input": 10, "output": 50}
    (config / "models.yaml").write_text(json.dumps({"models": {"paid": entry}}))
    return pack(Arm(config=str(config), llm="paid"))


def test_a_worker_without_the_key_is_charged_nothing_and_says_why(address, paid, tmp_path):
    _, results = league_run(
        tmp_path, 2, bundles=[paid], workers=cluster_workers(address), budget_usd=10
    )

    assert (results.spent_usd, results.stopped, len(results.crashed)) == (0, None, 2)
    assert "on the worker 0: --llm paid has no credentials" in results.crashed[0].error


def test_a_game_that_never_returns_is_charged_in_full_and_said_to_be_unknown(paid, tmp_path):
    lost = Future()
    lost.cancel()
    lost.set_running_or_notify_cancel()

    with Folder.open(tmp_path, FIXTURES, [paid], budget_usd=1) as folder:
        run = LeagueRun(folder, 1)
        run.play(GameWorkers(lambda _: lost, 1, local=False))

    assert (run.budget.spent, run.budget.unknown_games) == (1, 1)


def test_a_paid_game_is_not_played_again_when_dask_retries_it(address, paid):
    job = GameJob(paid, 0, FIXTURES.match(0), None)
    with Client(address) as client:
        Event("ticket").set()  # As the first try left it.

        with pytest.raises(LeagueError, match="its worker died"):
            client.submit(play_on_worker, fake, "ticket", job).result()


def until_unwanted(job):
    assert job.wanted()
    BEGAN.set()
    for _ in range(600):
        if not job.wanted():
            return LET_GO.set()
        LET_GO.wait(0.05)
    return None


def test_a_worker_learns_that_its_league_has_gone(address, paid):
    with cluster_workers(address, until_unwanted) as workers:
        workers.submit(GameJob(paid, 0, FIXTURES.match(0), None))
        assert BEGAN.wait(30)

    assert LET_GO.wait(30)
