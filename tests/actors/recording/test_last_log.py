from datetime import UTC, datetime

import pytest

from actors.recording.entries import FORMAT, Header
from actors.recording.files import LogWriter, last_log


def write(folder, second, *, visitor):
    began = datetime(2026, 1, 1, 0, 0, second, tzinfo=UTC)
    writer = LogWriter(folder, Header(FORMAT, "a", began, "sim-2", 0, None, False, 1, (), visitor))
    writer.close()
    return writer.path


@pytest.mark.parametrize(("second", "rooms_is_last"), [(9, True), (11, True), (30, False)])
def test_a_rooms_log_is_preferred_to_the_simulators_of_the_same_game(
    tmp_path, second, rooms_is_last
):
    assert last_log(tmp_path) is None
    rooms = write(tmp_path, 10, visitor=False)
    assert last_log(tmp_path) == rooms
    simulators = write(tmp_path, second, visitor=True)
    assert last_log(tmp_path) == (rooms if rooms_is_last else simulators)
