import json
from pathlib import Path

import pytest

from actors.testing.model_server import advises, refuses, says
from bot.league.job import play_job
from tests.bot.league.fakes import threads

SHORT = ("--max-minutes", 1.4, "--opponent", "zerg:rush", "--json")


@pytest.fixture
def league(warroom, monkeypatch, parse_once):
    """Real games, but on a thread: a new process would take longer than they do."""
    monkeypatch.setattr("bot.cli.league.run.local_workers", lambda jobs: threads(play_job))
    return lambda *arguments: warroom("league", *arguments)


@pytest.fixture
def paid(model_server, monkeypatch, tmp_path):
    """The options for a model whose every call costs a cent."""
    entry = {"model": "m", "endpoint": model_server.url, "key_env": "LEAGUE_KEY"}
    entry["prices"] = {"input": 0, "output": 500}
    entry["max_reply_tokens"] = 20
    (tmp_path / "config").mkdir()
    (tmp_path / "config/models.yaml").write_text(json.dumps({"models": {"paid": entry}}))
    monkeypatch.setenv("LEAGUE_KEY", "dummy-key")
    return "--config", "config", "--llm", "paid", "--out", "out", *SHORT


def games(arm="main"):
    paths = sorted(Path("out/arms", arm, "games").iterdir())
    return [json.loads(path.read_bytes()) for path in paths]


def test_a_comparison_on_real_processes_keeps_to_its_own_ledgers(warroom, tmp_path):
    report = warroom("league", "--games", 1, "--jobs", 1, "--compare", "none", *SHORT).json

    assert (report["games"], report["baseline"]["games"], report["difference"]) == (1, 1, 0)
    assert sum(each["requests"] for each in report["advisors"]) > 0
    assert (Path(report["out"]) / "report.html").is_file()
    assert not (tmp_path / "user-data/warroom/ledger.sqlite").exists()
    trust = warroom("trust", "--data", Path(report["out"]) / "arms/main", "--json").json
    assert sum(each["observations"] for each in trust) > 0


def test_a_replay_needs_no_key_and_notices_a_changed_reply(league, paid, model_server, monkeypatch):
    model_server.usually = advises(workers=0, delay_s=0.05)
    played = league("--games", 1, *paid).json
    asked = len(model_server.requests)
    monkeypatch.delenv("LEAGUE_KEY")

    again = league("--replay", "out", "--json").json

    assert (played["model_share"], again["differed"]) == (1, [])
    assert again["arms"] == played["arms"]
    assert len(model_server.requests) == asked
    assert not any(b"dummy-key" in p.read_bytes() for p in Path("out").rglob("*") if p.is_file())

    calls = Path("out/arms/main/calls/00000.json")
    calls.write_bytes(calls.read_bytes().replace(rb"\"workers\": 0", rb"\"workers\": 70"))
    assert "1 of 1 games were not reproduced" in league("--replay", "out").code

    calls.write_bytes(calls.read_bytes().replace(b"You advise", b"You counsel"))
    assert "earlier version of Warroom, whose prompts" in league("--replay", "out").code


def test_no_call_is_made_that_the_budget_cannot_cover(league, paid, model_server):
    report = league("--games", 3, "--budget-usd", 0.015, *paid).json

    assert len(model_server.requests) == 1
    assert (report["games"], report["spent_usd"]) == (0, 0.01)
    assert report["stopped"] == "the league's budget is spent"


def test_an_experiments_arms_differ_as_their_entries_say(league, paid, model_server):
    model_server.usually = says("Attack!")  # Prose, so no reply can be used.
    Path("trial.yaml").write_text(
        "arms:\n"
        "  - {name: helped, latency_s: 3}\n"
        "  - {name: alone, fallback: false, learning: false, routing: uniform}\n"
    )
    helped, alone = league("--games", 1, "--experiment", "trial.yaml", *paid).json["arms"]

    assert (helped["model_share"], alone["model_share"]) == (0, None)
    assert ["Rules answer" in str(arm["notices"]) for arm in (helped, alone)] == [True, False]
    assert {each["latency_s"] for each in helped["advisors"]} == {3, None}
    assert {each["quality"] for each in alone["advisors"]} == {None}
    advice = games("alone")[0]["report"]["advice"]
    assert {(each["status"], *each["chosen_because"]) for each in advice} == {("failed", "by lot")}


def test_a_refused_key_stops_the_league_and_counts_no_game(league, paid, model_server):
    model_server.usually = refuses(401)

    run = league("--games", 5, *paid)

    assert "HTTP 401" in run.code
    assert (json.loads(run.out)["games"], len(model_server.requests)) == (0, 1)


def test_a_dry_run_asks_no_model_and_writes_nothing(league, paid, model_server, monkeypatch):
    monkeypatch.delenv("LEAGUE_KEY")
    monkeypatch.setattr("bot.league.forecast.TRIALS", 1)

    expected = league("--games", 200, "--dry-run", *paid).json

    assert 0 < expected["cost_usd"] <= expected["arms"][0]["most_usd"] == 200
    assert expected["smallest_detectable_difference"] == 0.14
    assert (model_server.requests, Path("out").exists()) == ([], False)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["--opponent", "zerg:rush,elves"], "'elves' is not RACE"),
        (["--compare", "nowhere"], "Cannot read the folder nowhere"),
        (["--compare", "none", "--experiment", "x"], "not both"),
        (["--llm", "claude"], "no credentials"),
        (["--latency", 1, "--runtime", "pykka"], "needs --runtime inline"),
        (["--replay", "."], "holds no league"),
        (["--games", 1, "--map", "Atlantis"], "there is no map 'Atlantis'"),
    ],
)
def test_a_mistake_gets_one_message(league, arguments, complaint):
    assert complaint in league(*arguments).code


@pytest.mark.parametrize(
    ("arms", "complaint"),
    [
        ("[{name: a}, {name: A}]", "two are named 'a'"),
        ("[{name: a, routin: uniform}]", "routing"),
        ("[{name: a, routing: best}]", "uniform"),
        ("[{name: ../a}]", "name"),
    ],
)
def test_a_mistake_in_an_experiment_names_its_line(league, arms, complaint):
    Path("trial.yaml").write_text(f"arms: {arms}\n")

    message = league("--experiment", "trial.yaml").code

    assert "trial.yaml, line 1" in message
    assert complaint in message
