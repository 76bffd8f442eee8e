import gzip
import os

import pytest

from actors.plugins.scouting import Scouting
from actors.recording import files
from actors.recording.files import LogError, check_log
from actors.room import Room
from actors.runtime import InlineHost, ThreadHost
from actors.testing import advises, refuses, snapshot, started
from actors.testing.model_server import KEY
from actors.wiring import RoomConfig
from protocol.game import Result
from protocol.message import Notice
from protocol.tick import Situation, Stage
from tests.actors.recording.logs import entries, read
from tests.actors.test_room import NO_WORKERS, OWN, PLUGINS, give_a_baseline, play


def room_for(logs, host=InlineHost, **options):
    usual = {"plugins": PLUGINS, "advisors": (NO_WORKERS,), "logs": logs, "tick_budget_s": 10}
    return Room(host(), RoomConfig(**usual | options))


@pytest.mark.parametrize("host", [InlineHost, ThreadHost])
def test_a_log_holds_a_requests_whole_life_in_order(tmp_path, host):
    with room_for(tmp_path, host) as room:
        give_a_baseline(room)
        play(room, 300)
        room.result = Result.VICTORY

    header, lines = read(room.log)
    (question,) = entries(room.log, "Question")
    assert gzip.decompress(room.log.read_bytes()).count(b"\n") == len(lines) + 1
    assert (header["format"], header["game"]) == (1, room.game)
    assert [loop for loop, _ in lines] == sorted(loop for loop, _ in lines)
    assert entries(room.log, "Ruling")[0]["advice"]["id"] == question["id"]
    judged = {e["dimension"] for e in entries(room.log, "Evidence") if e["about"] == question["id"]}
    assert judged == {"latency", "quality"}
    assert entries(room.log, "Trust")[0]["row"]["phase"] == "BOOTSTRAP"
    assert entries(room.log, "Frame")[0]["own"][0] == [OWN[0].tag, "NEXUS", 122, 122, 10, 0]
    assert entries(room.log, "GameEnded")[0]["result"] == "victory"


@pytest.mark.parametrize("reply", [advises(why=f"It is {KEY}."), refuses(401, f"Bad: {KEY}")])
def test_a_log_never_holds_the_key_even_when_the_server_repeats_it(tmp_path, model_server, reply):
    model_server.usually = reply
    with room_for(tmp_path, model=model_server.model()) as room:
        play(room, 100)

    assert "[key]" in entries(room.log, "Completion")[0]["text"]
    assert KEY.encode() not in gzip.decompress(room.log.read_bytes())


def test_the_pulse_shows_a_backlog_restarts_and_every_tick(tmp_path):
    class Clumsy:
        def receive(self, message: Situation | Notice, ctx):
            if isinstance(message, Situation):
                raise RuntimeError

    host = InlineHost()
    with room_for(tmp_path, lambda: host, plugins={Stage.SCOUTING: Scouting}) as room:
        host.spawn("clumsy", Clumsy)
        for _ in range(7):
            room.send(Notice("Hello."))
        play(room, 154)

    pulses = entries(room.log, "Pulse")
    assert pulses[0]["actors"]["clumsy"][0] >= 7
    assert pulses[-1]["actors"]["clumsy"] == [0, 3, True]
    assert sum(len(pulse["tick_ms"]) for pulse in pulses) == len(room.summary.tick_ms)


def test_a_log_can_be_read_while_it_is_written_and_after_a_crash(tmp_path, monkeypatch):
    monkeypatch.setattr("actors.recording.recorder.FLUSH_S", 0)
    with room_for(tmp_path) as room:
        play(room, 100)
        so_far = len(entries(room.log, "Frame"))
    room.log.write_bytes(room.log.read_bytes()[:-40])

    check_log(room.log)
    assert so_far == len(entries(room.log, "Frame")) == 5


def test_a_log_stops_at_its_cap_and_the_game_goes_on(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "GAME_CAP", cap := 400_000)
    with room_for(tmp_path, advisors=()) as room:
        room.start(started())
        for loop in range(0, 1100, 11):
            room.send(Notice(os.urandom(8000).hex()))
            room.tick(snapshot(loop, own=OWN))
            room.pace()

    assert cap / 4 < room.log.stat().st_size <= cap
    assert sum("log stops here" in notice for notice in room.summary.notices) == 1
    assert len(room.summary.tick_ms) == 100


def test_a_folder_that_cannot_be_written_costs_only_the_log(tmp_path):
    (tmp_path / "file").touch()
    with room_for(tmp_path / "file" / "games") as room:
        play(room, 50)

    assert room.log is None
    assert room.summary.notices[0].startswith("This game has no log")
    assert room.summary.advice


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b"", "neither a game log"),
        (b"plain text", "neither a game log"),
        (gzip.compress(b"[1]\n", mtime=0), "neither a game log"),
        (gzip.compress(b'{"a": "\xff"}\n', mtime=0), "neither a game log"),
        (gzip.compress(b'{"type": "WarroomLog", "format": 2}\n', mtime=0), "of format 2"),
    ],
)
def test_a_file_that_is_no_log_of_ours_is_refused(tmp_path, content, complaint):
    (tmp_path / "log").write_bytes(content)
    with pytest.raises(LogError, match=complaint):
        check_log(tmp_path / "log")
