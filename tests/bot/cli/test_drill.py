import gzip
import json
import re
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest
from distributed import LocalCluster

from actors.testing.model_server import advises, refuses
from tests.bot.drill.samples import write_advisors
from tests.bot.league.fakes import threads
from tests.bot.league.test_cluster_spending import LOOPBACK

BRIEF = ("--race", "zerg", "--max-minutes", 1, "--repeats", 1, "--rollout-minutes", 0.4)


@pytest.fixture
def drill(warroom, monkeypatch, parse_once):
    """Real games, but on a thread: a new process would take longer than they do."""
    monkeypatch.setattr("bot.cli.drill.run.local_workers", lambda _, play: threads(play))
    return lambda *arguments: warroom("drill", *arguments)


@pytest.fixture
def two(tmp_path):
    folder = write_advisors(tmp_path / "two", lazy={"workers": 0}, mute=None)
    return "--advisors", folder, "--out", "out", *BRIEF


@pytest.fixture
def paid(two, model_server, monkeypatch, tmp_path):
    """The options for a model whose every call costs a cent. It harms only as `mute`."""
    entry = {"model": "m", "endpoint": model_server.url, "key_env": "DRILL_KEY"}
    entry |= {"prices": {"input": 0, "output": 500}, "max_reply_tokens": 20}
    (tmp_path / "config").mkdir()
    (tmp_path / "config/models.yaml").write_text(json.dumps({"models": {"paid": entry}}))
    monkeypatch.setenv("DRILL_KEY", "dummy-key")
    model_server.usually = lambda r: advises(workers=0) if "You are mute" in r.system else advises()
    return *two, "--config", "config", "--llm", "paid", "--json"


def gains(report):
    return {each["name"]: each["gain"] for each in report["advisors"]}


def test_a_drill_on_a_real_process_finds_the_harmful_advisor(warroom, two):
    report = warroom(
        "drill", *two, "--positions", 2, "--jobs", 1, "--compare", "none", "--json"
    ).json

    lazy, mute = report["advisors"]
    assert (report["positions"], report["llm"]["calls"]) == (2, 0)
    assert (lazy["name"], lazy["role"], lazy["positions"]) == ("lazy", "economic", 2)
    assert lazy["gain_ci"][0] < lazy["gain"] < 0 == mute["gain"]
    assert report["difference"] == lazy["gain"] == lazy["by"]["race"]["zerg"]["gain"]
    assert json.loads(Path("out/report.json").read_bytes()) == report
    assert json.loads(Path("out/league.json").read_bytes())["format"] == 5
    assert not list(Path().rglob("*.sqlite"))


def test_a_position_that_was_not_played_out_cannot_be_watched(drill, tmp_path):
    folder = write_advisors(tmp_path / "one", mute=None)
    drill("--advisors", folder, "--out", "out", "--positions", 1, *BRIEF)

    assert "nothing was played out" in drill("--report", "out", "--watch", "0.0.0").code


def test_the_worst_answer_can_be_watched_with_and_without(drill, two, monkeypatch):
    logs = []

    @contextmanager
    def server():
        yield SimpleNamespace(url="there", show=lambda log: logs.append(log.read_bytes()))

    monkeypatch.setattr("bot.web.server.PageServer", server)
    monkeypatch.setattr("bot.cli.browser.stay", lambda: None)
    assert "warroom drill --report out --watch 0.0.0" in drill(*two, "--positions", 1).out

    watched = drill("--report", "out", "--watch", "0.0.0")

    assert not watched.code
    assert watched.err.count("Watch at there") == 2
    workers = []
    for log, directive in zip(logs, ({"workers": 0}, {}), strict=True):
        header, *lines = map(json.loads, gzip.decompress(log).splitlines())
        last = {entry["type"]: entry for _, entry in lines}
        assert lines[0][0] == header["from_loop"] > 0
        assert "GameStarted" in last
        assert last["Ruling"]["advice"]["directive"] == directive
        workers.append(last["Frame"]["supply"])
    assert workers[0] < workers[1]
    assert "has no answer '7'" in drill("--report", "out", "--watch", 7).code


def test_each_advisor_makes_one_call_a_position_and_a_replay_makes_none(
    drill, paid, model_server, monkeypatch
):
    played = drill(*paid, "--positions", 1, "--latency", 2, "--compare", paid[1]).json
    monkeypatch.delenv("DRILL_KEY")

    again = drill("--replay", "out", "--json").json

    assert len(model_server.requests) == played["llm"]["calls"] == 2
    assert gains(played)["mute"] < 0 == gains(played)["lazy"] == played["difference"]
    assert [(each["latency_s"], each["cost_usd"]) for each in played["advisors"]] == [(2, 0.01)] * 2
    assert again == played | {"differed": [], "spent_usd": 0}
    assert drill("--report", "out", "--json").json == played
    calls = Path("out/arms/main/calls/00000.json")
    calls.write_text(re.sub(r'(workers\\": ?)0', r"\g<1>80", calls.read_text()))
    assert "1 of 1 games were not reproduced" in drill("--replay", "out").code


@pytest.mark.parametrize(("options", "harm"), [((), True), (("--no-fallback",), False)])
def test_rules_stand_in_for_a_failed_call(drill, paid, model_server, options, harm):
    model_server.script = [refuses(529)]

    lazy, mute = drill(*paid, "--positions", 1, *options).json["advisors"]

    assert (lazy["failures"], lazy["gain"] < 0) == (1, harm)
    assert (mute["failures"], len(model_server.requests)) == (0, 2)


def test_a_budget_stops_it_and_a_larger_one_lets_it_go_on(drill, paid, model_server):
    short = drill(*paid, "--positions", 1, "--budget-usd", 0.015).json
    more = drill(*paid, "--positions", 1, "--budget-usd", 0.035).json
    again = drill(*paid, "--positions", 1).json

    assert (short["positions"], short["gain"], short["spent_usd"]) == (0, None, 0.01)
    assert "budget" in short["stopped"]
    assert (more["positions"], more["stopped"], more["spent_usd"]) == (1, None, 0.03)
    assert (again, len(model_server.requests)) == (more, 3)


def test_a_refused_key_stops_it(drill, paid, model_server):
    model_server.usually = refuses(401)

    assert "stopped early: model 'paid' cannot be used" in drill(*paid, "--positions", 9).code
    assert len(model_server.requests) == 1


def test_a_dry_run_needs_no_key_and_keeps_nothing(drill, paid, model_server, monkeypatch):
    monkeypatch.delenv("DRILL_KEY")

    expected = drill(*paid, "--positions", 200, "--dry-run").json

    assert (expected["positions"], expected["games"], expected["calls"]) == (200, 50, 400)
    assert 0 < expected["cost_usd"] <= expected["most_usd"]
    assert not model_server.requests
    assert not Path("out").exists()


def test_a_cluster_gives_the_same_gains(drill, two):
    options = (*two, "--positions", 1, "--json")
    with LocalCluster(n_workers=1, threads_per_worker=1, processes=False, **LOOPBACK) as cluster:
        far = drill(*options, "--out", "far", "--cluster", cluster.scheduler_address).json

    assert far["advisors"] == drill(*options).json["advisors"]
    assert gains(far)["lazy"] < 0


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        (["--positions", 0], "--positions"),
        (["--rollout-minutes", "nan"], "--rollout-minutes"),
        (["--advisors", "none"], "no advisor to drill"),
        (["--advisors", "nowhere"], "nowhere"),
        (["--compare", "none", "--compare", "none"], "Give one --compare"),
        (["--opponent", "elves"], "is not RACE"),
        (["--map", "Atlantis"], "there is no map"),
        (["--llm", "nobody"], "nobody"),
        (["--jobs", 2, "--cluster", "there"], "not both"),
        (["--watch", "0.0.0"], "give --report"),
        (["--report", "."], "holds no drill"),
    ],
)
def test_a_mistake_is_named_before_anything_is_kept(drill, options, complaint):
    run = drill(*options, "--out", "out")

    assert run.code
    assert complaint in f"{run.code}{run.err}"
    assert not Path("out").exists()
