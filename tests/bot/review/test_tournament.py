import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.review.tournament import MEASURES, pace_note, peers
from protocol.catalogue import UNITS
from protocol.pace import MINED_A_MINUTE, Pace
from tests.bot.replay.games import at

PROBE = UNITS["PROBE"]


def wealth(workers, loop):
    """Added up a loop at a time, as a check on the closed form."""
    worked = sum(workers + now / PROBE.build_loops for now in range(loop))
    return workers * PROBE.minerals + worked * MINED_A_MINUTE / at(1)


@pytest.mark.parametrize("workers", [6, 8])
@pytest.mark.parametrize("loop", [at(0, 30), at(2), at(6)])
def test_matching_moments_are_as_rich(workers, loop):
    assert wealth(workers, Pace(workers).actual(loop)) == pytest.approx(wealth(12, loop), rel=0.005)


@settings(deadline=None, derandomize=True)
@given(st.integers(1, 12), st.integers(0, 80_000))
def test_the_clock_keeps_order_and_converts_back(workers, loop):
    pace = Pace(workers)
    assert pace.usual(loop) <= min(loop, pace.usual(loop + 1))
    assert abs(pace.usual(pace.actual(loop)) - loop) <= 1


@pytest.mark.parametrize("measure", MEASURES)
def test_an_eight_worker_game_meets_each_benchmark_later(measure):
    usual, slower = peers("PvT", 12), peers("PvT", 8)
    assert slower.band(measure, at(5, 41)) == pytest.approx(usual.band(measure, at(5)), rel=0.02)


def test_only_a_paced_game_is_told_that_the_data_is_thin():
    assert "your 5:41 is their 5:00" in pace_note(8)
    assert pace_note(12) == ""
