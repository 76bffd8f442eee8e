import pytest

from bot.review.goals_file import FILE, GoalsFile
from protocol.errors import WarroomError


def test_goals_from_a_newer_warroom_are_not_called_damaged(tmp_path):
    (tmp_path / FILE).write_text('{"format": 3, "habits": []}')

    with pytest.raises(WarroomError, match="written by a newer Warroom"):
        GoalsFile.read(tmp_path)
