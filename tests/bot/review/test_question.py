from hypothesis import given, settings
from hypothesis import strategies as st

from bot.review.question import FactSection, fitted, unsupported_figures

quickly = settings(max_examples=40, derandomize=True, deadline=None, database=None)
line = st.text("ab é星", min_size=1, max_size=30)
sections = st.builds(FactSection, line, st.lists(line, max_size=5), st.floats(0.1, 1))


@quickly
@given(st.lists(sections, max_size=4), st.integers(0, 400))
def test_facts_fit_their_room_and_none_goes_missing_unannounced(sections, room):
    text, left_out = fitted(sections, room)

    assert len(text.encode()) <= room
    assert (text == fitted(sections, 10**6)[0]) == (not left_out)


@quickly
@given(st.integers(0, 10**6), st.integers(0, 10**6))
def test_a_figure_is_supported_only_by_itself_however_it_is_written(held, used):
    flagged = unsupported_figures(f"It was {used:,}, or {held}.", f"{held:,} | map_{used}")

    assert flagged == ([] if used == held else [f"{used:,}"])


def test_times_are_whole_figures_and_labels_and_list_numbers_are_none():
    answer = "1. At 4:30, against opponent_7.\n2) At 04:10, for 30 s."

    assert unsupported_figures(answer, "4:10 | 4 | 10") == ["4:30", "30"]
