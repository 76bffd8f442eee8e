"""From a cue to words: a persona's lines, and the check on a model's."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from actors.commentary.cues import Cue
from actors.commentary.figures import unheld_figures
from actors.commentary.personas import Panel
from actors.commentary.schema import CommentatorFile
from protocol.commentary import Beat, Seat

NAMES = {"home": "Agent 47", "away": "P2", "who": "P2", "other": "Agent 47", "time": "6:05"}
RAID = Cue(Beat.WORKERS_LOST, 0, NAMES | {"workers": "12 Probes", "killed": "1,550"})


def worded(line, nth="second"):
    persona = CommentatorFile("dry", Seat.CASTER, "lulls", "", {Beat.EXPANSION: (line,)})
    return (
        Panel([persona], None, 0).line(persona, Cue(Beat.EXPANSION, 0, NAMES | {"nth": nth})).text
    )


@pytest.mark.parametrize(
    ("line", "nth", "text"),
    [
        ("A $nth base for $who.", "eighth", "An eighth base for P2."),
        ("$who takes a ${nth} base", "eighth", "P2 takes an eighth base"),
        ("$who takes an $nth base", "third", "P2 takes a third base"),
        ("{$who} pays $$400 {nth}", "third", "{P2} pays $400 {nth}"),
    ],
)
def test_a_users_line_is_filled_in_with_the_right_article(line, nth, text):
    assert worded(line, nth) == text


@given(st.text())
def test_a_line_without_slots_is_said_as_written(text):
    assert worded(text.replace("$", "$$").replace(" $", "$")) == text.replace(" $", "$")


@pytest.mark.parametrize(
    ("text", "unheld"),
    [
        ("Twelve Probes fall to Agent 47 at 6:05, and one more may. That is 1550!", set()),
        ("P2 has lost 13 Probes", {"13"}),
        ("P2 has lost two Nexuses and 47 Probes", {"2", "47"}),
        ("Dozens die at the third base by 6:12", {"dozen", "third", "6:12"}),
        ("12k is gone, or 12% of it", {"12k", "12%"}),
    ],
)
def test_a_model_may_give_only_the_figures_of_its_cue(text, unheld):
    assert unheld_figures(text, RAID) == unheld


@given(st.integers(0, 10**6))
def test_any_other_number_is_noticed(number):
    assert bool(unheld_figures(f"It is {number:,}.", RAID)) == (number not in (12, 1550))
