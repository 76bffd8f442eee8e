import subprocess
import sys

from actors.recording.in_play import is_being_written, writing

WRITER = """
import pathlib, sys
from actors.recording.in_play import writing
with writing(pathlib.Path(sys.argv[1])):
    print(flush=True)
    sys.stdin.read()
"""


def test_a_log_is_in_play_until_its_writer_is_killed_and_the_next_game_tidies_up(tmp_path):
    log, pipe = tmp_path / "a.jsonl.gz", subprocess.PIPE
    with subprocess.Popen([sys.executable, "-c", WRITER, log], stdin=pipe, stdout=pipe) as writer:
        writer.stdout.readline()
        with writing(tmp_path / "b.jsonl.gz"):
            pass
        assert is_being_written(log)
        writer.kill()

    with writing(tmp_path / "c.jsonl.gz"):
        pass
    assert list(tmp_path.iterdir()) == []
    assert not is_being_written(log)
