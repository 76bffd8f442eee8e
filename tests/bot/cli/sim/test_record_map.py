"""The simulator, on Lowlands, stands in for the installed game."""

import lzma
import os
import pickle

import pytest
from s2clientprotocol import sc2api_pb2 as api

from sc2sim.maps import load_map
from sc2sim.maps.recording import read_recording


@pytest.mark.skipif(os.name != "posix", reason="needs a shell script")
@pytest.mark.filterwarnings("ignore:parameter 'timeout'")  # burnysc2's own use of aiohttp.
def test_a_map_is_recorded_and_can_be_played_in_either_form(warroom, install, tmp_path):
    (install / "Maps" / "Acropolis.SC2Map").touch()

    run = warroom("sim", "record-map", "acropolis")

    assert run.out == "Recorded 2 starts and 14 bases in acropolis.sc2rec\n"
    copy, original = load_map("acropolis.sc2rec"), load_map("Lowlands")
    assert (copy.walkable == original.walkable).all()
    assert {f.pos: f for f in copy.fixtures} == {f.pos: f for f in original.fixtures}

    data, info, frame = read_recording(tmp_path / "acropolis.sc2rec")
    messages = [api.Response(data=data), api.Response(game_info=info)]
    messages.append(api.ResponseObservation(observation=frame))
    (tmp_path / "copy.xz").write_bytes(lzma.compress(pickle.dumps(messages), preset=0))
    league = warroom(
        "league", "--map", "copy.xz", "--games", 1, "--jobs", 1, "--max-minutes", 0.1, "--json"
    )
    assert league.json["games"] == 1


def test_no_game_is_explained(warroom, install, monkeypatch):
    monkeypatch.setenv("SC2PATH", str(install / "nowhere"))

    message = warroom("sim", "record-map", "Acropolis").code

    assert "StarCraft II is not installed here" in message
    assert "--game" not in message


def test_no_such_map_is_explained(warroom, install, tmp_path):
    (install / "Maps" / "Acropolis.SC2Map").touch()

    assert "It holds: Acropolis" in warroom("sim", "record-map", "Atlantis").code
    assert not list(tmp_path.glob("*.sc2rec"))


def test_a_file_that_is_no_recording_is_left_as_it_is(warroom, install, tmp_path):
    notes = tmp_path / "Acropolis.sc2rec"
    notes.write_bytes(b"My notes")

    assert "is not a recorded map" in warroom("sim", "record-map", "Acropolis").code
    assert "must end in .sc2rec" in warroom("sim", "record-map", "Acropolis", "--out", "a.xz").code
    assert notes.read_bytes() == b"My notes"
