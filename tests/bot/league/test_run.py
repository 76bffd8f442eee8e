import sqlite3
import threading
from contextlib import closing

import pytest
from msgspec.structs import replace

from actors.llm.models import Caps, Model, ModelEntry, Prices
from bot.league.budget import LeagueBudget, dearest_game
from bot.league.call_log import OUT_OF_MONEY
from bot.league.design import LeagueError
from bot.league.folder import Folder
from bot.league.workers import cluster_workers, local_workers
from protocol.errors import WarroomError
from protocol.llm import Usage
from tests.bot.league.fakes import FIXTURES, bundle, dies_in_game_1, fake, league_run, threads

ENTRY = ModelEntry("paid", prices=Prices(8, 0), per_game=Caps(tokens=20_000))
PAID = Model("paid", ENTRY, "", None)


def evidence(ledger):
    with closing(sqlite3.connect(ledger / "ledger.sqlite")) as db:
        return db.execute("SELECT name, value FROM evidence ORDER BY id").fetchall()


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    """Ten games, one at a time and unbroken."""
    folder, results = league_run(tmp_path_factory.mktemp("plain"), 10)
    return results.games, evidence(folder.path / "arms/main")


def test_games_that_end_out_of_order_give_the_same_league(tmp_path, plain):
    later_one_ended = threading.Event()

    def overtaken(job):
        if job.number == 0:
            assert later_one_ended.wait(10)
        if job.number == 3:
            later_one_ended.set()
        return fake(job)

    _, results = league_run(tmp_path, 10, workers=threads(overtaken, jobs=2))

    assert (results.games, evidence(tmp_path / "arms/main")) == plain


def test_a_wave_knows_all_of_the_waves_before_and_none_of_its_own(tmp_path):
    known = []

    def noting(job):
        known.append(max((each.quality.count for each in job.learned.standings), default=0))
        return fake(job)

    league_run(tmp_path, 10, workers=threads(noting))

    assert known == [0] * 4 + [4] * 4 + [8] * 2


def test_a_league_that_is_made_longer_is_the_long_league(tmp_path, plain):
    league_run(tmp_path, 6)
    _, results = league_run(tmp_path, 10)

    assert (results.games, evidence(tmp_path / "arms/main")) == plain


@pytest.mark.parametrize("step", ["keep", "commit"])
def test_a_resumed_league_plays_and_counts_no_game_twice(tmp_path, plain, monkeypatch, step):
    numbers, real = [], getattr(Folder, step)

    def counting(job):
        numbers.append(job.number)
        return fake(job)

    def then_stop(*arguments):
        real(*arguments)
        if len(numbers) >= 6:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(Folder, step, then_stop)
        with pytest.raises(KeyboardInterrupt):
            league_run(tmp_path, 10, workers=threads(counting))
    _, results = league_run(tmp_path, 10, workers=threads(counting))

    assert numbers == list(range(10))
    assert (results.games, evidence(tmp_path / "arms/main")) == plain


def test_a_dead_process_costs_one_game_which_a_resume_makes_up(tmp_path):
    _, results = league_run(tmp_path, 4, workers=local_workers(1, dies_in_game_1))

    assert sorted(results.games["main"]) == [0, 2, 3]
    assert [(each.seed, each.error) for each in results.crashed] == [(1, "its process died")]
    assert sorted(league_run(tmp_path, 4)[1].games["main"]) == [0, 1, 2, 3]


def test_a_league_in_which_everything_crashes_gives_up(tmp_path):
    _, results = league_run(tmp_path, 100, workers=threads(lambda job: 1 / 0))

    assert results.stopped == "8 games in a row crashed"
    assert results.crashed[0].error == "ZeroDivisionError: division by zero"


def test_a_cluster_plays_the_same_league(tmp_path, plain):
    from distributed import LocalCluster

    loopback = {"host": "127.0.0.1", "protocol": "tcp://", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, threads_per_worker=1, processes=False, **loopback) as cluster:
        _, results = league_run(
            tmp_path, 10, workers=cluster_workers(cluster.scheduler_address, fake)
        )

    assert (results.games, evidence(tmp_path / "arms/main")) == plain


def test_arms_take_turns_on_the_same_matches(tmp_path):
    order = []

    def noting(job):
        order.append((job.bundle.arm.name, job.match))
        return fake(job)

    league_run(
        tmp_path,
        2,
        bundles=[bundle(), bundle(name="bare", advisors="none")],
        workers=threads(noting),
    )

    assert order == [(arm, FIXTURES.match(n)) for n in (0, 1) for arm in ("main", "bare")]


def test_only_the_first_arm_learns_in_a_given_ledger_and_the_others_start_from_it(tmp_path):
    data = tmp_path / "data"
    league_run(tmp_path / "first", 2, data=data)
    before = evidence(data)
    bundles = [bundle(), bundle(name="frozen", learning=False), bundle(name="twin")]
    folder, _ = league_run(tmp_path / "second", 3, bundles=bundles, data=data)

    assert (len(before), len(evidence(data))) == (4, 10)
    assert evidence(folder.path / "arms/frozen") == before
    assert evidence(folder.path / "arms/twin") == evidence(data)


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"fixtures": replace(FIXTURES, seed=7)}, "it has seed: 0"),
        ({"bundles": [{"routing": "uniform"}]}, "it has routing: trust"),
        ({"bundles": [{"advisors": "none"}]}, "its configs were those in"),
        ({"bundles": [{}, {"name": "other"}]}, "its arms are main"),
    ],
)
def test_another_league_is_not_mixed_into_a_folder(tmp_path, change, complaint):
    league_run(tmp_path, 1)
    bundles = [bundle(**arm) for arm in change.get("bundles", [{}])]

    with pytest.raises(LeagueError, match=complaint):
        league_run(tmp_path, 2, **change | {"bundles": bundles})


def test_a_folder_that_is_in_use_or_holds_other_things_is_refused(tmp_path):
    with (
        Folder.open(tmp_path / "a", FIXTURES, [bundle()]),
        pytest.raises(WarroomError, match="Ano"),
    ):
        league_run(tmp_path / "a", 1)
    with pytest.raises(LeagueError, match="holds other files"):
        league_run(tmp_path, 1)


def spending(job):
    """Each game would cost 30 cents, and may reach a dollar."""
    afforded = job.game_budget.allowance >= 0.3
    halt = None if afforded else OUT_OF_MONEY
    return fake(job)._replace(
        charged=Usage(cost_usd=min(0.3, job.game_budget.allowance)), halt=halt
    )


@pytest.mark.parametrize("jobs", [1, 3])
def test_one_budget_holds_over_arms_jobs_and_resumes(tmp_path, jobs):
    bundles = [bundle(name=name)._replace(model=PAID) for name in ("a", "b")]

    def play(**budget):
        _, results = league_run(
            tmp_path, 20, bundles=bundles, workers=threads(spending, jobs), **budget
        )
        assert results.stopped == OUT_OF_MONEY
        return [len(games) for games in results.games.values()], round(results.spent_usd, 6)

    assert dearest_game(PAID) == 1
    assert play(budget_usd=3.2) == ([5, 5], 3.2)
    assert play() == ([5, 5], 3.2)
    assert play(budget_usd=3.9) == ([6, 6], 3.9)


def test_what_a_killed_game_had_spent_still_counts(tmp_path):
    LeagueBudget(tmp_path, 5).open(PAID).note(Usage(cost_usd=0.4))

    assert LeagueBudget(tmp_path, 5).spent == 0.4


def test_a_budget_needs_prices(tmp_path):
    unpriced = Model("mystery", ModelEntry("m", key_env="KEY"), "", None)

    with pytest.raises(WarroomError, match="give 'mystery' its prices"):
        league_run(tmp_path, 1, bundles=[bundle()._replace(model=unpriced)], budget_usd=1)
