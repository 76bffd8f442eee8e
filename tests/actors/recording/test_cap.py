from contextlib import closing
from datetime import UTC, datetime

import pytest

from actors.recording import files
from actors.recording.entries import FORMAT, Header


def write_log(folder, day, format=FORMAT):
    began = datetime(2020, 1, day, 12, tzinfo=UTC)
    header = Header(format, f"{day:012x}", began, "sim-1", 1, None, False, 40.0)
    with closing(files.LogWriter(folder, header)) as writer:
        return writer.path


def leave_room_for(monkeypatch, size):
    monkeypatch.setattr(files, "FOLDER_CAP", files.GAME_CAP + size)


def test_the_oldest_logs_make_way_and_a_renamed_one_takes_none_of_their_room(tmp_path, monkeypatch):
    logs = [write_log(tmp_path, day) for day in range(1, 5)]
    kept = tmp_path / "2020-01-04-130000-best.jsonl.gz"
    kept.write_bytes(bytes(10_000))
    leave_room_for(monkeypatch, sum(log.stat().st_size for log in logs[2:]))

    new = write_log(tmp_path, 5)

    assert set(tmp_path.iterdir()) == {*logs[2:], kept, new}


@pytest.mark.parametrize(
    "name",
    [
        "{}-KEEP",
        "{} - Copy",
        "{} (1)",
        "best game",
        "2020-01-01-120000-decade000001",
        "1999-01-01-120000-000000000001",
    ],
)
def test_a_log_under_any_other_name_is_kept(tmp_path, monkeypatch, name):
    log = write_log(tmp_path, 1)
    copy = tmp_path / f"{name.format(log.name.removesuffix(files.SUFFIX))}{files.SUFFIX}"
    copy.write_bytes(log.read_bytes())
    leave_room_for(monkeypatch, 0)

    new = write_log(tmp_path, 2)

    assert set(tmp_path.iterdir()) == {copy, new}


def test_a_later_releases_log_is_kept(tmp_path, monkeypatch):
    later = write_log(tmp_path, 1, FORMAT + 1)
    leave_room_for(monkeypatch, 0)

    write_log(tmp_path, 2)

    assert later.exists()
