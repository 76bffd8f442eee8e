"""A league goes on after an upgrade. The stored one was written by release 0.1.0 (3a85da5)."""

import json
import shlex
import shutil
from pathlib import Path

import pytest

from actors.config import folder
from bot.league.job import play_job
from tests.bot.league.fakes import contents, fake, threads

pytestmark = pytest.mark.usefixtures("parse_once")

RELEASED = Path(__file__).parents[3] / "fixtures/released/league"
COMMAND = shlex.split(
    "league --wave 2 --max-minutes 1.4 --opponent zerg:rush --opponent terran:timing "
    "--map Crossing --map Lowlands --llm claude --latency 1 --compare none --out league --json"
)


@pytest.fixture
def jobs(monkeypatch):
    """Those that were played, as fakes."""
    played = []
    workers = lambda _: threads(lambda job: played.append(job) or fake(job))  # noqa: E731
    monkeypatch.setattr("bot.cli.league.run.local_workers", workers)
    return played


@pytest.fixture
def packaged(tmp_path, monkeypatch):
    """Packaged configs that a test can change, as an upgrade would."""
    copy = shutil.copytree(folder.PACKAGED, tmp_path / "packaged")
    for module in ("actors.config.folder", "bot.league.config_bundle"):
        monkeypatch.setattr(f"{module}.PACKAGED", copy)
    return copy


@pytest.fixture
def under_other_rules(tmp_path, monkeypatch, model_server):
    monkeypatch.setenv("ANTHROPIC_BASE_URL", model_server.url)
    monkeypatch.setenv("ANTHROPIC_API_KEY", "dummy-key")
    return shutil.copytree(RELEASED, tmp_path / "league")


@pytest.fixture
def released(under_other_rules, monkeypatch):
    """As it would be had the simulator's rules stayed the same."""
    monkeypatch.setattr("bot.game.room_config.RULES_VERSION", 1)
    return under_other_rules


def upgrade(packaged):
    (packaged / "advisors/crisis-aggressive.yaml").unlink()
    (packaged / "models.yaml").write_text("models: {claude: {model: newer}}")


def test_a_released_league_is_reported_again(warroom, under_other_rules, jobs, packaged):
    upgrade(packaged)
    before = json.loads((RELEASED / "report.json").read_bytes())

    report = warroom(*COMMAND, "--games", 3).json

    assert jobs == []
    for key in ("games", "ties", "opponents", "strategies", "model_share", "differences"):
        assert report[key] == before[key]
    assert report["llm"].items() >= before["llm"].items()
    for key in ("name", "source", "requests", "share", "latency_s"):
        assert [row[key] for row in report["advisors"]] == [row[key] for row in before["advisors"]]
    assert contents(under_other_rules) == contents(RELEASED)
    (page := under_other_rules / "report.html").unlink()
    assert not warroom(*COMMAND, "--games", 3).code
    assert "An earlier Warroom began" in page.read_text("utf-8")
    trust = warroom("trust", "--data", "league/arms/main", "--rules", 1, "--json").json
    assert sum(each["observations"] for each in trust) > 0


def test_a_report_needs_no_options_or_key_and_only_reads_the_folder(
    warroom, under_other_rules, monkeypatch
):
    monkeypatch.delenv("ANTHROPIC_API_KEY")
    before = json.loads((RELEASED / "report.json").read_bytes())

    report = warroom("league", "--report", "league", "--json", "--out", "shown").json
    shown = warroom("league", "--report", "league")

    for key in ("games", "opponents", "strategies", "differences", "spent_usd"):
        assert report[key] == before[key]
    assert "zerg:rush" in shown.out
    assert "other rules (sim-1)" in shown.err
    for name in ("games.csv", "opponents.csv", "advisors.csv"):
        old, new = (Path(folder, name).read_bytes().splitlines() for folder in (RELEASED, "shown"))
        assert [row.split(b",")[:4] for row in new] == [row.split(b",")[:4] for row in old]
    assert "zerg:rush" in Path("shown/report.html").read_text("utf-8")
    assert contents(under_other_rules) == contents(RELEASED)


def test_a_league_that_was_cut_short_is_reported_as_far_as_it_got(warroom, under_other_rules):
    (under_other_rules / "arms/main/games/00001.json").unlink()
    shutil.rmtree(under_other_rules / "arms/baseline/games")

    report = warroom("league", "--report", "league", "--json", "--out", "shown").json

    assert [arm["games"] for arm in report["arms"]] == [2, 0]
    assert "cannot be resumed" in warroom(*COMMAND, "--games", 3).code


@pytest.mark.parametrize(
    "arguments",
    [
        [*COMMAND, "--games", 4],
        [*COMMAND, "--games", 4, "--budget-usd", 9],
        [*COMMAND, "--games", 3, "--seed", 7],
        ["league", "--out", "league"],
        ["league", "--replay", "league", "--out", "again"],
    ],
)
def test_a_league_is_not_played_under_other_rules(warroom, under_other_rules, jobs, arguments):
    run = warroom(*arguments)

    assert "played under other rules (sim-1)" in run.code
    assert jobs == []
    assert contents(under_other_rules) == contents(RELEASED)
    assert not Path("again").exists()


def test_a_released_league_goes_on_with_its_own_configs_and_order_of_maps(
    warroom, released, jobs, packaged
):
    upgrade(packaged)

    assert warroom(*COMMAND, "--games", 4).json["games"] == 4
    assert warroom(*COMMAND, "--games", 5).json["games"] == 5

    main = [job for job in jobs if job.bundle.arm.name == "main"]
    assert [job.match.map for job in main] == ["Lowlands", "Crossing"]
    assert {(len(j.bundle.advisors), j.bundle.model.entry.model) for j in main} == {
        (6, "claude-haiku-5-5")
    }
    assert contents(released / "arms/main/config") == contents(RELEASED / "arms/main/config")


def test_a_released_league_refuses_advisors_that_the_user_has_edited(warroom, released, jobs):
    mine = shutil.copytree(released / "arms/main/config/advisors", Path("mine"))
    assert not warroom(*COMMAND, "--games", 3, "--advisors", "mine").code
    (mine / "crisis-aggressive.yaml").unlink()

    assert "holds another league" in warroom(*COMMAND, "--games", 4, "--advisors", "mine").code


def test_a_released_league_is_replayed_on_its_own_maps(warroom, released, jobs):
    run = warroom("league", "--replay", "league")

    assert [job.match.map for job in jobs] == ["Crossing", "Crossing", "Lowlands"] * 2
    assert "played by an earlier version" in run.code  # No fake game is the one that was played.


def test_a_released_game_with_recorded_calls_is_played_again_with_no_model(
    warroom, released, monkeypatch, model_server
):
    monkeypatch.setattr("bot.cli.league.run.local_workers", lambda _: threads(play_job))
    for path in released.glob("arms/*/games/*.json"):
        if path != released / "arms/main/games/00001.json":
            path.unlink()

    report = json.loads(warroom("league", "--replay", "league", "--json").out)

    assert (report["games"], model_server.requests) == (1, [])


def test_a_league_goes_on_when_the_packaged_configs_change(warroom, jobs, packaged):
    warroom("league", "--games", 1, "--out", "a")
    upgrade(packaged)

    run = warroom("league", "--games", 2, "--out", "a")

    assert [len(job.bundle.advisors) for job in jobs] == [6, 6]
    assert "own copies" in run.err


def test_a_league_of_the_users_advisors_does_not_go_on_without_them(warroom, jobs, packaged):
    shutil.copytree(packaged / "advisors", "mine")
    upgrade(packaged)
    warroom("league", "--games", 1, "--out", "a", "--advisors", "mine")

    assert "holds another league" in warroom("league", "--games", 2, "--out", "a").code


def test_a_league_does_not_go_on_with_copies_that_were_edited(warroom, released, jobs):
    (released / "arms/main/config/advisors/crisis-aggressive.yaml").unlink()

    run = warroom(*COMMAND, "--games", 4, "--advisors", "league/arms/main/config/advisors")

    assert jobs == []
    assert "changed since" in run.code
