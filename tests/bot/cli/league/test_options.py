"""Options that would fail late, or be left out in silence."""

import csv
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.league.design import EVERY_OPPONENT, Fixtures
from tests.bot.league.fakes import threads

pytestmark = pytest.mark.usefixtures("parse_once")

THREE = ("--map", "Highlands", "--map", "crossing", "--map", "Lowlands")


@pytest.fixture
def crews(monkeypatch):
    """The size of each crew that was hired. Its games are fakes."""
    sizes = []
    monkeypatch.setattr("os.cpu_count", lambda: 8)
    monkeypatch.setattr("bot.cli.league.run.local_workers", lambda n: sizes.append(n) or threads())
    monkeypatch.setattr("bot.cli.league.run.cluster_workers", lambda address: threads())
    return sizes


@pytest.fixture
def starcraft(tmp_path, monkeypatch):
    (tmp_path / "Maps").mkdir()
    (tmp_path / "Maps/AcropolisLE.SC2Map").touch()
    monkeypatch.setattr("bot.game.launchers.maps_folder", lambda: tmp_path / "Maps")


def test_three_maps_over_three_games_are_all_played(warroom, crews):
    warroom("league", "--games", 3, "--out", "out", *THREE)

    with Path("out/games.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [row["map"] for row in csv.DictReader(file)] == [*THREE[1::2]]


@given(st.integers(1, 15), st.integers(1, 7))
def test_maps_take_turns_and_every_opponent_meets_every_map(opponents, maps):
    fixtures = Fixtures(opponents=EVERY_OPPONENT[:opponents], maps=tuple("abcdefg"[:maps]))
    matches = [fixtures.match(number) for number in range(opponents * maps)]

    assert len({(match.opponent, match.map) for match in matches}) == opponents * maps
    for first in range(0, len(matches), maps):
        assert len({match.map for match in matches[first : first + maps]}) == maps


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ([*THREE, "--map", "Lowlnds"], "Did you mean 'Lowlands'?"),
        ([*THREE, "--map", "CROSING", "--dry-run"], "Did you mean 'Crossing'?"),
        ([*THREE, "--map", "lost.sc2rec"], "lost.sc2rec"),
        ([*THREE, "--map", "torn.sc2rec"], "torn.sc2rec"),
        (["--game", "sc2", "--map", "acropolisle", "--map", "Acropolis"], "mean 'AcropolisLE'?"),
        (["--game", "sc2", "--cluster", "unused"], "plays only simulated games"),
        (["--compare", "none", "--compare", "none"], "--experiment"),
    ],
)
def test_a_mistake_is_found_before_anything_is_played_or_written(
    warroom, crews, starcraft, arguments, complaint
):
    Path("torn.sc2rec").write_text("Not a recording.")

    run = warroom("league", "--games", 1, "--out", "out", *arguments)

    assert complaint in str(run.code)
    assert not Path("out").exists()


@pytest.mark.parametrize(
    ("arguments", "size"), [([], 8), (["--game", "sc2"], 1), (["--game", "sc2", "--jobs", 2], 2)]
)
def test_the_real_game_is_played_one_at_a_time_unless_told(
    warroom, crews, starcraft, arguments, size
):
    assert not warroom("league", "--games", 1, *arguments).code
    assert crews == [size]
