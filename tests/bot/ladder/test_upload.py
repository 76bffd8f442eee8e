import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from bot.ladder import upload
from bot.ladder.entrant import folder_for
from protocol.errors import WarroomError
from sc2sim.launch import RULES_VERSION, House, ladder_flags, simulator


@pytest.fixture
def unpacked(tmp_path, monkeypatch):
    """Without the wheels, which need the network: benchmarks/ladder_upload.py covers those."""
    monkeypatch.setattr(upload, "vendor", lambda folder: None)
    upload.build_upload(tmp_path / "bot.zip")
    with zipfile.ZipFile(tmp_path / "bot.zip") as archive:
        archive.extractall(tmp_path / "bot")
    return tmp_path / "bot"


def test_an_upload_plays_and_keeps_a_ledger_for_its_opponent(unpacked):
    with simulator(House(players=1, max_minutes=1.5)) as address:
        command = [sys.executable, "run.py", *ladder_flags(address)]
        run = subprocess.run(command, cwd=unpacked, capture_output=True, text=True)

    assert run.stdout.endswith("Result: tie\n"), run.stderr
    with closing(sqlite3.connect(unpacked / "data" / "sim" / "ledger.sqlite")) as ledger:
        assert ledger.execute("SELECT world FROM cases").fetchall() == [(f"sim-{RULES_VERSION}",)]


def test_an_upload_holds_nothing_that_can_call_a_model(unpacked):
    sources = [path.read_text("utf-8") for path in unpacked.rglob("*.py")]

    assert not any("import anthropic" in source for source in sources)
    assert not list(unpacked.rglob("models.yaml"))


def test_a_failed_upload_leaves_the_old_one_alone(tmp_path, monkeypatch):
    monkeypatch.setattr(upload, "vendor", lambda folder: None)
    monkeypatch.setattr(upload, "LARGEST_UPLOAD", 1000)
    (tmp_path / "bot.zip").write_text("the old one")

    with pytest.raises(WarroomError, match="the ladder takes 50"):
        upload.build_upload(tmp_path / "bot.zip")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["the old one"]


@pytest.mark.parametrize("opponent", ["../../etc", "C:\\x", "", "Ünï", "a" * 300])
def test_no_opponents_id_leads_out_of_the_data_folder(opponent):
    folder = folder_for(opponent)

    assert folder.parent == Path("data")
    assert folder.name.isalnum()
