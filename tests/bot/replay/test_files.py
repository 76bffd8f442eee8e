from operator import attrgetter

import pytest

from bot.replay import files, find_replays, load, map_replays
from protocol.errors import WarroomError
from tests.bot.replay.forge import save
from tests.bot.replay.games import MadeUp


def test_a_folder_gives_each_replay_once_whatever_the_case_of_its_name(tmp_path):
    for name in ("a.SC2Replay", "deep/b.sc2replay", "._a.SC2Replay", "notes.txt"):
        save(MadeUp(minutes=1), tmp_path / name)
    found = find_replays([tmp_path, tmp_path / "deep/../a.SC2Replay"])
    assert found == [tmp_path / "a.SC2Replay", tmp_path / "deep/b.sc2replay"]


def test_a_folder_with_no_replays_is_a_mistake(tmp_path):
    with pytest.raises(WarroomError, match=r"no \.SC2Replay files"):
        find_replays([tmp_path])


def test_a_cached_replay_is_not_decoded_again_unless_its_entry_is_damaged(tmp_path, monkeypatch):
    path, cache = save(MadeUp(minutes=1), tmp_path / "a.SC2Replay"), tmp_path / "cache"
    first = load(path, cache)
    [entry] = cache.rglob("*.msgpack")
    entry.write_bytes(entry.read_bytes()[:100])
    assert load(path, cache) == first
    monkeypatch.delattr(files, "decode")
    assert load(path, cache) == first


def test_bad_files_do_not_stop_a_pool_or_upset_its_order(tmp_path):
    paths = [save(MadeUp(minutes=1, map=str(n)), tmp_path / f"{n}.SC2Replay") for n in range(8)]
    paths[2].write_bytes(b"not a replay")
    paths[5].unlink()
    results = [str(result) for _, result in map_replays(attrgetter("map"), paths, jobs=2)]
    assert "not a readable replay" in results.pop(2)
    assert "cannot be read" in results.pop(4)
    assert results == ["0", "1", "3", "4", "6", "7"]
