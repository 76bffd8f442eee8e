"""Nothing is cut off or split in a narrow terminal."""

import pytest
from rich.console import Console, Group

from bot.cli.review.parts import table_view
from bot.cli.review.view import review_view
from bot.pages.table import TextTable
from bot.review.reviewer import prepared, review
from tests.bot.replay.games import MadeUp, at


def shown(view, width):
    console = Console(width=width, color_system=None)
    with console.capture() as captured:
        console.print(view)
    return captured.get()


@pytest.mark.parametrize("width", range(24, 100, 5))
def test_a_table_splits_no_word_and_no_figure(width):
    row = ("Orbital energy unspent", "12 of 30", "~1,360", "Call a MULE as soon as you can.")
    table = TextTable("Mistakes", "", ("mistake", "games", "cost", "the latest advice"), [row])
    text = shown(Group(*table_view(table)), width)
    assert {*" ".join(row).split()} <= {*text.split()}
    assert "12 of 30" in text


@pytest.mark.parametrize("width", [40, 100])
def test_both_build_orders_keep_their_names(width):
    game = MadeUp()
    game.me.builds("ROBOTICSFACILITY", at(3), at(4))
    game.them.builds("ENGINEERINGBAY", at(3), at(4))
    text = shown(review_view(review(game.replay(), 1, None, prepared()[1])), width)
    (theirs,) = (line for line in text.splitlines() if "Engineering Bay" in line)
    assert "||" in theirs
    assert ("Robotics Facility" in theirs) == (width == 100)
