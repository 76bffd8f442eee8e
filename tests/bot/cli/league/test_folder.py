"""What a league writes, what it leaves alone, and what it makes of a damaged folder."""

import shutil
from pathlib import Path

import pytest

from actors.config.folder import PACKAGED
from tests.bot.league.fakes import contents, threads

pytestmark = pytest.mark.usefixtures("parse_once")

SECRET = "correct-horse-battery"
MODELS = f"""\
# My key is {SECRET}
models:
  near: {{model: m, endpoint: "http://127.0.0.1:1"}}  # {SECRET}
  far: {{model: m, endpoint: "http://me:{SECRET}@127.0.0.1:1"}}
"""


@pytest.fixture
def league(warroom, monkeypatch):
    monkeypatch.setattr("bot.cli.league.run.local_workers", lambda jobs: threads())
    return lambda *arguments: warroom("league", *arguments)


@pytest.fixture
def play(league):
    return lambda *arguments, games=2, out="a": league("--games", games, "--out", out, *arguments)


@pytest.mark.parametrize("out", ["a", "b", "notes"])
def test_a_replay_overwrites_nothing(league, play, out):
    play()
    play("--seed", 9, out="b")
    Path("notes").mkdir()
    Path("notes/games.csv").write_text("My own.")
    before = contents(out)

    run = league("--replay", "a", "--out", out)

    assert contents(out) == before
    assert "give a new or empty folder" in run.code
    assert "Played" not in run.err


def test_a_replay_writes_its_reports_in_a_new_folder(league, play):
    play()

    assert not league("--replay", "a", "--out", "new/b").code
    assert Path("new/b/games.csv").read_bytes() == Path("a/games.csv").read_bytes()


@pytest.mark.parametrize("name", ["report.html", "report.json", "games.csv", "advisors.csv"])
@pytest.mark.parametrize("mine", ["<!doctype html><title>Mine</title>", '{"name": "mine"}'])
def test_no_report_is_written_over_a_file_of_another_kind(play, name, mine):
    play()
    Path("a", name).write_text(mine)

    run = play(games=3)

    assert Path("a", name).read_text() == mine
    assert name in run.code
    assert not Path("a/arms/main/games/00002.json").exists()


def test_a_replay_of_no_games_says_so(league, play):
    play()
    shutil.rmtree("a/arms/main/games")

    assert "holds no games" in str(league("--replay", "a").code)


def test_garbage_in_the_lock_does_no_harm(play):
    play()
    Path("a/.lock").write_bytes(b"garbage" * 100)

    assert play("--json", games=3).json["games"] == 3


@pytest.mark.parametrize("again", [[], ["--seed", 5]])
def test_a_league_with_no_games_starts_again_and_loses_nothing(play, again):
    play()
    shutil.rmtree("a/arms/main/games")
    Path("a/arms/main/notes.txt").write_text("Mine.")
    Path("a/spending").mkdir(exist_ok=True)
    Path("a/spending/killed.json").write_text("0.25")

    report = play("--json", *again).json

    assert [path.read_text() for path in Path("a").rglob("notes.txt")] == ["Mine."]
    assert (report["games"], report["spent_usd"]) == (2, 0.25)


def test_configs_that_are_given_from_inside_the_folder_stay_where_they_are(play):
    play()
    shutil.rmtree("a/arms/main/games")
    shutil.copytree(PACKAGED / "advisors", "a/arms/main/mine")

    run = play("--advisors", "a/arms/main/mine", "--seed", 5)

    assert contents("a/arms/main/mine") == contents(PACKAGED / "advisors")
    assert "holds another league" in run.code


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("league.json", b"{", b"\xff"),
        ("league.json", b'"wave":8', b'"wave":0'),
        ("league.json", b'"configs":[', b'"configs":["extra",'),
        ("league.json", b'"opponents":[', b'"opponents":[],"was":['),
        ("arms/main/games/00001.json", b'"number":1', b'"number":0'),
        ("arms/main/games/00001.json", b'"arm":"main"', b'"arm":"other"'),
        ("arms/main/games/00001.json", b"{", b'{"x":' + b"[" * 50_000),
        ("arms/main/learned/00000.json", b"}", b""),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_damaged_file_gets_one_message(league, play, name, old, new):
    play()
    path = Path("a", name)
    path.write_bytes(path.read_bytes().replace(old, new, 1))

    for run in (play(games=3), league("--replay", "a")):
        assert f"{path} is damaged" in str(run.code)


def test_a_lost_ledger_is_not_replaced_by_another_arms(warroom, play):
    play("--compare", "none")
    Path("a/arms/baseline/ledger.sqlite").unlink()

    assert not play("--compare", "none").code
    assert "crisis-aggressive" not in Path("a/arms/baseline/ledger.sqlite").read_text("latin-1")


@pytest.mark.parametrize("llm", ["off", "near"])
def test_a_folder_holds_only_the_configs_that_are_used(league, play, llm):
    for name in ("classifier", "playbook"):
        shutil.copytree(PACKAGED / name, Path("mine", name))
        Path("mine", name, "diary.txt").write_text(SECRET)
    Path("mine/models.yaml").write_text(MODELS)
    Path("mine/plugins.yaml").write_text("tactics: wary:Tactics\n")
    Path("mine/wary.py").write_text("from wary_parts import Tactics\n")
    Path("mine/wary_parts.py").write_text("from actors.plugins.tactics import Tactics\n")
    Path("mine/credentials.py").write_text(f"KEY = '{SECRET}'\n")

    assert not play("--config", "mine", "--llm", llm, "--strategy", "skytoss").code

    kept = contents("a/arms/main/config")
    assert [name for name, content in contents("a").items() if SECRET.encode() in content] == []
    assert [name for name in kept if name.endswith(".py")] == ["wary.py", "wary_parts.py"]
    assert [name for name in kept if name.startswith("strat")] == ["strategies/skytoss.yaml"]
    assert not league("--replay", "a").code


def test_a_password_in_an_endpoint_is_not_kept(play):
    Path("mine").mkdir()
    Path("mine/models.yaml").write_text(MODELS)

    run = play("--config", "mine", "--llm", "far")

    assert not Path("a").exists()
    assert "endpoint_env" in run.code
    assert SECRET not in run.code
