import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from actors.trust.database import LedgerError
from actors.trust.ledger import Ledger, check, set_aside
from actors.trust.overview import recorded
from tests.actors.trust.test_ledger import WORLD, evidence, record, rows


@pytest.fixture
def path(tmp_path):
    return tmp_path / "ledger.sqlite"


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@pytest.mark.parametrize("size", [0, 1, 100])
def test_a_ledger_cut_to_nothing_is_named_and_left_with_its_journal(path, size):
    record(path, evidence())
    path.write_bytes(path.read_bytes()[:size])
    path.with_name("ledger.sqlite-wal").write_bytes(b"the last game")
    before = contents(path.parent)

    with pytest.raises(LedgerError, match=f"has {size} bytes: it is damaged"):
        check(path, WORLD)

    assert contents(path.parent) == before


def test_a_process_killed_while_it_creates_the_ledger_leaves_none(path):
    script = """
import os, pathlib, sqlite3, sys
from actors.trust.ledger import Ledger
connect = sqlite3.connect
sqlite3.connect = lambda *arguments, **options: connect(*arguments, **options) and os._exit(9)
Ledger(pathlib.Path(sys.argv[1]), "test")
"""
    assert subprocess.run([sys.executable, "-c", script, path]).returncode == 9
    assert not path.exists()

    record(path, evidence())

    assert rows(path) == 1


def test_a_new_ledger_takes_nothing_from_the_journal_of_one_that_was_moved_away(path):
    summary = path.with_name("ledger.sqlite-wal")
    with closing(Ledger(path, WORLD)) as ledger:
        ledger.record([evidence()])
        left_by_a_crash = summary.read_bytes()
    path.unlink()
    summary.write_bytes(left_by_a_crash)

    check(path, WORLD)

    assert rows(path) == 0


def test_another_programs_empty_database_is_not_taken_over(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute("VACUUM")

    with pytest.raises(LedgerError, match="not a Warroom ledger"):
        check(path, WORLD)


@pytest.mark.parametrize(
    ("harm", "complaint"),
    [
        (lambda whole: b"", "is damaged"),
        (lambda whole: whole[:-20], "is damaged"),
        (lambda whole: whole.replace(b"greedy", b"gr\xffedy"), "is damaged"),
        (lambda whole: whole.replace(b'"format":1', b'"format":2'), "newer Warroom"),
    ],
)
def test_unsaved_evidence_that_cannot_be_read_is_named_and_kept(path, harm, complaint):
    for batch in "ab":
        set_aside(path, WORLD, batch, [evidence()])
    file = path.with_name("ledger-unsaved-a.json")
    file.write_bytes(harmed := harm(file.read_bytes()))

    with pytest.raises(LedgerError, match=f"ledger-unsaved-a.json .*{complaint}"):
        check(path, WORLD)

    assert file.read_bytes() == harmed
    assert rows(path) == 1


def test_unsaved_evidence_is_shown_even_if_no_ledger_was_ever_made(path):
    set_aside(path, WORLD, "a", [evidence()])

    assert len(recorded(path, WORLD)) == 1
