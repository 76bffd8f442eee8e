import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import pytest
from freezegun import freeze_time

from actors.testing import GAME, Harness, started
from actors.trust.database import LedgerError
from actors.trust.keeper import RETRY_AFTER_S, TrustKeeper
from actors.trust.ledger import Learned, Ledger, check, set_aside
from actors.trust.overview import recorded
from actors.trust.phases import phase_of
from protocol.message import Notice
from protocol.trust import (
    Baselines,
    BaselineSample,
    Dimension,
    Evidence,
    Standings,
    Subject,
    TrustPhase,
)

SAGE = Subject("sage'; DROP TABLE evidence; --", "strategic", "rules", "abc")
WORLD = "test"


def evidence(value=1.0, subject=SAGE):
    return Evidence(subject, Dimension.QUALITY, value, "greedy", game=GAME)


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setattr("actors.trust.keeper.PATIENCE_S", 0.01)
    return tmp_path / "déjà vu" / "ledger.sqlite"


def record(path, *entries, world=WORLD, **options):
    with closing(Ledger(path, world)) as ledger:
        ledger.record(entries, **options)


def quality(path):
    (standing,) = recorded(path, WORLD)
    return standing.quality


def sql(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement).fetchall()


def rows(path):
    return sql(path, "SELECT count(*) FROM evidence")[0][0]


@contextmanager
def locked(path):
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


def test_the_next_game_starts_with_what_the_last_one_learned(path):
    with Harness(TrustKeeper(path)) as first, Harness(TrustKeeper(path)) as second:
        first.receive(started(), evidence(1), evidence(0), BaselineSample("raid", -50, game=GAME))

        second.receive(started())

        assert second.only(Standings) == first.sent(Standings)[-1]
        assert second.only(Baselines) == first.sent(Baselines)[-1]
        assert second.only(Standings).standings[0].fit["greedy"].count == 2
        assert second.only(Baselines).usual["raid"] == (-50,)


def test_a_frozen_keeper_offers_what_it_was_given_and_learns_nothing(path, spawn):
    record(path, evidence())
    keeper = spawn(TrustKeeper(learned=Learned(recorded(path, WORLD)), frozen=True))

    keeper.receive(started(), evidence())

    assert keeper.only(Standings).standings[0].quality.count == 1


def test_one_world_knows_nothing_of_another(path):
    record(path, evidence(), world="sim-1")

    assert recorded(path, "sc2") == ()
    assert len(recorded(path, "sim-1")) == 1


def test_each_observation_fades_those_before_it(path):
    record(path, evidence(1), evidence(0), evidence(0))

    assert quality(path).total == pytest.approx(0.99**2)


def test_evidence_halves_in_ninety_days_until_an_excluded_advisor_is_on_trial_again(path):
    with freeze_time("2030-01-01 23:00") as calendar:
        record(path, *[evidence(0)] * 40)
        fresh = quality(path).weight

        calendar.move_to("2030-04-01 01:00")
        assert quality(path).weight == pytest.approx(fresh / 2)
        assert phase_of(*recorded(path, WORLD)) is TrustPhase.EXCLUDED

        record(path, evidence(0))
        assert quality(path).weight == pytest.approx(fresh / 2 * 0.99 + 1)

        calendar.move_to("2031-01-01")
        assert phase_of(*recorded(path, WORLD)) is TrustPhase.BOOTSTRAP

        calendar.move_to("2001-01-01")  # A clock that is set back invents nothing.
        assert quality(path).weight < fresh
    assert sql(path, "SELECT min(at) FROM evidence") == [("2030-01-01T23:00:00+00:00",)]


def test_a_reset_forgets_one_advisor_and_erases_no_evidence(path):
    other = Subject("other", "crisis", "rules", "")
    record(path, evidence(), evidence(subject=other))

    with closing(Ledger(path, WORLD)) as ledger:
        ledger.reset(SAGE.name)

    assert [each.subject for each in recorded(path, WORLD)] == [other]
    assert rows(path) == 2


def test_a_batch_that_is_given_again_adds_only_what_is_new(path):
    for size in (2, 2, 3, 1):
        record(path, *[evidence()] * size, batch="game 1")

    assert rows(path) == quality(path).count == 3


def test_writers_that_create_and_share_one_ledger_lose_nothing(path):
    def write(_):
        for _ in range(10):
            record(path, evidence())

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(write, range(4)))

    assert rows(path) == quality(path).count == 40


def test_a_process_killed_in_a_write_leaves_what_it_had_committed(path):
    record(path, evidence())
    script = """
import sys, pathlib
from actors.trust.ledger import Ledger
from protocol.trust import *
class Stalls(list):
    def __getitem__(self, _):
        yield entry
        print("writing", flush=True)
        input()
entry = Evidence(Subject("other", "crisis", "rules", ""), Dimension.QUALITY, 1, game="")
Ledger(pathlib.Path(sys.argv[1]), "test").record(Stalls())
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script, path], **pipes) as writer:
        assert writer.stdout.readline().strip() == b"writing"
        writer.kill()

    record(path, evidence())

    assert rows(path) == quality(path).count == 2


def overwrite(path):
    path.write_bytes(b"Dear diary" * 100)


def truncate(path):
    path.write_bytes(path.read_bytes()[:5000])


def scramble(path):
    whole = path.read_bytes()
    path.write_bytes(whole[:4096] + b"\xa5" * (len(whole) - 4096))


@pytest.mark.parametrize(
    ("harm", "message"),
    [
        (overwrite, "damaged"),
        (truncate, "damaged"),
        (scramble, "damaged"),
        (lambda path: sql(path, "UPDATE standings SET standing = '{'"), "damaged"),
        (lambda path: sql(path, "PRAGMA user_version = 99"), "newer Warroom"),
        (lambda path: sql(path, "PRAGMA application_id = 7"), "not a Warroom ledger"),
    ],
)
def test_a_ledger_that_cannot_be_read_is_explained_and_left_as_it_is(path, harm, message):
    record(path, evidence())
    harm(path)
    before = path.read_bytes()

    with pytest.raises(LedgerError, match=message):
        check(path, WORLD)

    assert path.read_bytes() == before


def test_a_data_folder_that_is_a_file_is_explained(path):
    path.parent.write_bytes(b"")

    with pytest.raises(LedgerError, match="not a folder"):
        check(path, WORLD)


def test_while_the_ledger_is_locked_learning_goes_on_and_is_saved_later(path, spawn):
    keeper = spawn(TrustKeeper(path))
    keeper.receive(started())

    with locked(path):
        keeper.receive(evidence(), evidence())
    assert "another program has it locked" in keeper.only(Notice).text
    assert keeper.sent(Standings)[-1].standings[0].quality.count == 2

    keeper.advance(RETRY_AFTER_S + 1)
    keeper.receive(evidence())
    assert rows(path) == 3


def test_evidence_from_a_game_that_ends_locked_out_is_taken_in_by_the_next_command(path):
    keeper = Harness(TrustKeeper(path))
    keeper.receive(started(), evidence())
    with locked(path):
        keeper.receive(evidence(), evidence())
        keeper.close()
        check(path, WORLD)
    assert rows(path) == 1

    check(path, WORLD)

    assert rows(path) == 3
    assert list(path.parent.iterdir()) == [path]


def test_evidence_set_aside_counts_once_even_if_its_file_comes_back(path):
    record(path)
    for _ in range(2):
        set_aside(path, WORLD, "game", [evidence()])
        check(path, WORLD)

    assert rows(path) == 1


@pytest.mark.parametrize(
    ("limit", "cause"), [("max_page_count = 1", "disk is full"), ("query_only = 1", "read-only")]
)
def test_a_write_that_the_disk_refuses_is_explained_and_none_of_it_is_kept(path, limit, cause):
    record(path, evidence())

    with closing(Ledger(path, WORLD)) as ledger:
        ledger._db.execute(f"PRAGMA {limit}")
        with pytest.raises(LedgerError, match=cause):
            ledger.record([evidence()] * 200)

    assert rows(path) == quality(path).count == 1


def test_evidence_that_can_be_kept_nowhere_is_counted_and_reported(path):
    path.parent.write_bytes(b"")
    keeper = Harness(TrustKeeper(path))
    keeper.receive(started(), evidence(), evidence())

    keeper.close()

    with pytest.raises(AssertionError, match="2 new records could not be saved"):
        keeper.advance(0)
