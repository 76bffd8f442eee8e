from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from random import Random

import pytest

from actors.storage.cache import Cache


def noise(seed):
    return Random(seed).randbytes(3000).hex()


def test_a_value_is_found_by_a_later_run_in_its_own_shape_alone(tmp_path):
    with closing(Cache(tmp_path / "new/cache", pytest.fail)) as cache:
        cache.put("a", [1, 2])
    with closing(Cache(tmp_path / "new/cache", pytest.fail)) as cache:
        found = cache.get("a", list[int]), cache.get("a", str), cache.get("b", list[int])
    assert found == ([1, 2], None, None)


def test_it_stops_growing_and_keeps_the_newest(tmp_path):
    with closing(Cache(tmp_path / "cache", pytest.fail, most_bytes=100_000)) as cache:
        for number in range(200):
            cache.put(str(number), noise(number))
        assert (cache.get("0", str), cache.get("199", str)) == (None, noise(199))
    assert (tmp_path / "cache").stat().st_size < 120_000


def test_damage_anywhere_gives_the_right_value_or_none(tmp_path):
    values = {str(number): noise(number) for number in range(4)}
    with closing(Cache(tmp_path / "cache", pytest.fail)) as cache:
        for key, value in values.items():
            cache.put(key, value)
    whole, random, lost = (tmp_path / "cache").read_bytes(), Random(1), 0
    for trial in range(60):
        damaged = bytearray(whole)
        for _ in range(3):
            damaged[random.randrange(4096 if trial % 2 else len(whole))] ^= 0xFF
        (path := tmp_path / str(trial)).write_bytes(damaged)
        with closing(Cache(path, lambda _: None)) as cache:
            found = {key: cache.get(key, str) for key in values}
        assert all(value in (None, values[key]) for key, value in found.items())
        lost += found != values
    assert lost > 10


def test_several_may_write_at_once(tmp_path):
    def fill(name):
        with closing(Cache(tmp_path / "cache", pytest.fail)) as cache:
            for number in range(30):
                cache.put(f"{name}{number}", number)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(fill, "abcd"))

    with closing(Cache(tmp_path / "cache", pytest.fail)) as cache:
        assert [cache.get(f"{name}29", int) for name in "abcd"] == [29] * 4
