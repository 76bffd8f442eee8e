import json
import sqlite3
from contextlib import closing

import pytest
from typer.testing import CliRunner

from bot.cli.main import app
from bot.review import reviewer
from protocol.errors import WarroomError
from tests.bot.replay.forge import save
from tests.bot.replay.games import blocked


@pytest.fixture
def run(tmp_path):
    save(blocked(minutes=5), tmp_path / "games/a.SC2Replay")

    def run(*arguments):
        arguments = ["review", tmp_path / "games", *arguments, "--data", tmp_path]
        return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)

    return run


def goals(tmp_path):
    return json.loads((tmp_path / "reviews.json").read_text())["goals"]


def test_a_page_is_never_written_over_the_ledger(run, tmp_path):
    with closing(sqlite3.connect(tmp_path / "ledger.sqlite")) as db:
        db.execute("CREATE TABLE evidence (value)")
    before = (tmp_path / "ledger.sqlite").read_bytes()

    with pytest.raises(WarroomError, match="is not a Warroom review"):
        run("--player", 1, "--html", tmp_path / "ledger.sqlite")
    assert (tmp_path / "ledger.sqlite").read_bytes() == before


def test_a_page_replaces_an_earlier_review_and_nobody_elses_page(run, tmp_path):
    (tmp_path / "homework.html").write_text("<!doctype html><title>My homework</title>")

    with pytest.raises(WarroomError, match="is not a Warroom review"):
        run("--player", 1, "--html", tmp_path / "homework.html")
    assert [run("--player", n, "--html", tmp_path / "a.html").exit_code for n in (1, 2)] == [0, 0]


def test_a_page_that_fails_half_way_leaves_the_old_one(run, tmp_path, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    run("--player", 1, "--html", tmp_path / "page.html")
    before = (tmp_path / "page.html").read_bytes()
    monkeypatch.setattr("os.fsync", disk_full)

    with pytest.raises(WarroomError, match="No space left"):
        run("--player", 1, "--html", tmp_path / "page.html")
    assert (tmp_path / "page.html").read_bytes() == before


def test_two_reviews_at_once_keep_both_their_goals(run, tmp_path, monkeypatch):
    real = reviewer.review_file

    def meanwhile(*arguments, **options):
        monkeypatch.undo()
        run("--player", 2)
        return real(*arguments, **options)

    monkeypatch.setattr(reviewer, "review_file", meanwhile)
    run("--player", 1)

    assert len(goals(tmp_path)) == 2


def test_ctrl_c_in_a_folder_keeps_the_goals_so_far(run, tmp_path, monkeypatch):
    save(blocked(minutes=6), tmp_path / "games/b.SC2Replay")
    real, seen = reviewer.review_file, []

    def then_stop(path, **options):
        seen.append(path)
        if seen[1:]:
            raise KeyboardInterrupt
        return real(path, **options)

    monkeypatch.setattr(reviewer, "review_file", then_stop)

    assert run("--player", 1).exit_code == 130
    assert len(goals(tmp_path)) == 1
